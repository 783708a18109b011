"""`midship hint`."""

import json
import logging
from dataclasses import replace
from typing import Any

import click

from midship_cli import machine, options
from midship_cli.table import narration
from midship_cli.table.drawing import Pen
from midship_cli.table.setup import Setup, set_up, setup_options
from solver import Answer, Outcome, Position, Proof
from solver.game.view import view_of
from solver.kernel.engine import EngineName
from solver.play.hints import Guide
from solver.proof import proving

log = logging.getLogger(__name__)

_NOT_PROVED = {
    None: "To try to prove it lost, add --prove.",
    Answer.SATISFIABLE: "The room formula cannot prove it lost. A larger --budget may win it.",
    Answer.RAN_OUT: "The proof ran out of work. A larger --conflicts may finish it.",
}


@click.command()
@setup_options
@options.budget
@click.option("--fair", is_flag=True, help="Advise without peeking. The board may have ## cards.")
@click.option("--prove", is_flag=True, help="If the search cannot tell, try to prove it lost.")
@options.conflicts
@options.effort
@options.engine
@options.as_json
def hint(
    budget: int,
    fair: bool,
    prove: bool,
    conflicts: int,
    effort: int,
    engine: EngineName,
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
    setup = set_up(**given, allow_unknown=fair)
    history = setup.history()
    machine.prepare_search(engine, None if fair else budget)
    guide, pen = Guide(budget, effort, engine), Pen.for_stdout()
    if fair:
        fields, words = _fair_hint(guide, setup, history, pen)
    else:
        fields, words = _solver_hint(guide, setup, history, pen, conflicts if prove else None)
    click.echo(json.dumps(fields | {"game": setup.start.rules.name}) if as_json else words)


def _fair_hint(
    guide: Guide, setup: Setup, history: list[Position], pen: Pen
) -> tuple[dict[str, Any], str]:
    plan = guide.advise_fairly_after(list(map(view_of, history)))
    moves = [str(move) for move in plan]
    fields = {"fair": True, "move": moves[0] if moves else None, "plan": moves}
    words = narration.fair_advice(history[-1], plan, pen)
    if setup.board and len(plan) > 1:
        words += "\nMake all these moves before you ask again: a fresh plan may undo part of one."
    return fields, words


def _solver_hint(
    guide: Guide, setup: Setup, history: list[Position], pen: Pen, conflicts: int | None
) -> tuple[dict[str, Any], str]:
    result, found = guide.advise_after(history), None
    if result.outcome is not Outcome.WON:
        found = guide.last_winnable(history)
        result = guide.advise(history[-1])  # Looking back may have found a line through here.
    answer = None
    if conflicts and result.outcome is Outcome.BUDGET_EXCEEDED:
        log.warning("The search cannot tell. Trying a proof, which can take two minutes.")
        answer = proving.prove(history[-1], conflicts)
        if answer is Answer.UNSATISFIABLE:
            result = replace(result, outcome=Outcome.LOST, proof=Proof.ROOM)
    move = narration.suggested_move(history[-1], result)
    fields: dict[str, Any] = {
        "outcome": result.outcome,
        "move": move and str(move),
        "solution": [str(step) for step in result.solution],
        "positions": result.positions,
    }
    words = narration.advice(history[-1], result, pen)
    if result.proof:
        fields["proof"] = result.proof
    elif result.outcome is Outcome.BUDGET_EXCEEDED:
        fields |= {"formula": answer} if answer else {}
        words += f"\n{_NOT_PROVED[answer]}"
    if result.outcome is Outcome.WON or not setup.moves:
        return fields, words

    fields["last_winnable_move"] = found and found[0]
    if found is None:
        return fields, f"{words}\nIt found no win from the start either."
    number, earlier = found
    when = f"after move {number} ({setup.moves[number - 1]})" if number else "at the start"
    better = narration.describe(history[number], earlier.solution[0], pen)
    return fields, (
        f"{words}\nIt could last be shown winnable {when}. Instead of move {number + 1} "
        f"({setup.moves[number]}), {better} ({earlier.solution[0]})."
    )
