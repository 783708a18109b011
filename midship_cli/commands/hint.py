"""`midship hint`."""

import json
from typing import Any

import click

from midship_cli import machine, options
from midship_cli.table import narration
from midship_cli.table.drawing import Pen
from midship_cli.table.setup import Setup, set_up, settled, setup_options
from solver import Adviser, Answer, FairHint, Hint, Outcome

_NOT_PROVED = {
    None: "To try to settle it with a SAT solver, add --prove.",
    Answer.SATISFIABLE: "The formulas cannot prove it lost. A larger --budget may win it.",
    Answer.RAN_OUT: "The proof ran out of work. A larger --conflicts may finish it.",
}


@options.command()
@setup_options
@options.budget
@click.option("--seconds", type=options.SECONDS, help="Stop then, with the best move so far.")
@click.option("--fair", is_flag=True, help="Advise without peeking. The board may have ## cards.")
@options.prove
@options.conflicts
@options.effort
@options.engine
@options.as_json
def hint(
    budget: int,
    seconds: float | None,
    fair: bool,
    prove: bool,
    conflicts: int,
    effort: int,
    as_json: bool,
    **given: Any,
) -> None:
    """Find a winning move, or prove that there is none.

    \b
      midship hint 24 --moves "d d w-3"
      midship hint --board table.txt --fair

    If your moves have spoilt the game, it finds the last one after which it could still win.
    """
    options.at_most_one(fair=fair, prove=prove)
    options.at_most_one(seconds=seconds, prove=prove)
    setup = set_up(**given, allow_unknown=fair)
    machine.prepare_search(None if fair else budget)
    adviser, pen = Adviser(budget, effort), Pen.for_stdout()
    if fair:
        plan = adviser.fair(setup.start, setup.moves, seconds=seconds)
        click.echo(json.dumps(plan.as_json()) if as_json else _fair_words(setup, plan, pen))
        return
    found = adviser.hint(setup.start, setup.moves, seconds=seconds, recall=True)
    searched, position = found.outcome, setup.history()[-1]
    if prove:
        found = settled(found, position, conflicts)
    click.echo(json.dumps(found.as_json()) if as_json else _words(setup, found, pen))
    if found.solution and searched is not Outcome.WON and not as_json:
        click.echo(f"It was hard to find, so keep it: {narration.folded(found.solution)}")


def _fair_words(setup: Setup, found: FairHint, pen: Pen) -> str:
    words = narration.fair_advice(setup.history()[-1], found.plan, pen)
    if setup.board and len(found.plan) > 1:
        words += "\nMake all these moves before you ask again: a fresh plan may undo part of one."
    return words


def _words(setup: Setup, found: Hint, pen: Pen) -> str:
    history = setup.history()
    lines = [narration.advice(history[-1], found, pen)]
    if found.outcome is not Outcome.WON:
        lines.append(narration.best_effort(found))
    if found.outcome is Outcome.BUDGET_EXCEEDED and not found.out_of_time:
        lines.append(_NOT_PROVED[found.formula])
    if found.review and found.review.last_winnable_move is None:
        when = "in the time" if found.out_of_time else "from the start either"
        lines.append(f"It found no {'earlier ' * found.out_of_time}win {when}.")
    elif found.review:
        lines.append(narration.review(history, setup.moves, found.review, pen))
    return "\n".join(lines)
