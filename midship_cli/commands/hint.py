"""`midship hint`."""

import json
from typing import Any

import click

from midship_cli import options
from midship_cli.tabletop import narration
from midship_cli.tabletop.drawing import Pen, draw
from midship_cli.tabletop.setup import set_up, setup_options
from solver import Answer, Hint, Outcome, Position, replay
from solver.game.view import has_unknown_cards

_WHOLE_PLAN = "Make all these moves before you ask again: a fresh plan may undo part of one."
_NOT_PROVED = {
    None: "To try to settle it with a SAT solver, add --prove.",
    Answer.SATISFIABLE: "The formulas cannot prove it lost. A larger --budget may win it.",
    Answer.RAN_OUT: "The proof ran out of work. A larger --conflicts may finish it.",
}


@click.command()
@setup_options
@click.option("--seconds", type=options.SECONDS, help="Stop then, with the best move so far.")
@click.option("--fair", is_flag=True, help="Go only by the cards that are in sight.")
@options.effort
@options.as_json
def hint(seconds: float | None, fair: bool, effort: int, as_json: bool, **given: Any) -> None:
    """Find a winning move, or prove that there is none.

    \b
      midship hint 24 --moves "d d w-3"
      midship hint --board board.txt

    If your moves have spoilt the game, it finds the last one after which it could still win.
    If a board has unknown cards (??), it gives the moves up to the next one, unproved.
    """
    options.at_most_one(fair=fair, prove=given["prove"])
    options.at_most_one(seconds=seconds, prove=given["prove"])
    setup, pen = set_up(**given, fair=fair), Pen.for_stdout()
    adviser = setup.adviser(effort, fair or has_unknown_cards(setup.start))
    history = setup.history()
    if fair:
        seen = adviser.fair(setup.start, setup.moves, seconds=seconds)
        words = narration.fair_advice(history[-1], seen.plan, pen)
        words += f"\n{_WHOLE_PLAN}" * bool(setup.board and seen.plan[1:])
        click.echo(json.dumps(seen.as_json()) if as_json else words)
        return
    found = adviser.hint(setup.start, setup.moves, seconds=seconds, recall=True, prove=setup.prove)
    if as_json:
        click.echo(json.dumps(found.as_json()))
        return
    click.echo(narration.advice(history[-1], found, pen))
    if found.unknown and found.plan:
        click.echo(narration.card_to_type(history[-1], found.plan))
    if found.plan[1:]:
        click.echo(_WHOLE_PLAN)
    if found.unknown and found.plan and setup.board != "-":
        click.echo(f"To be asked for each card as you play: {setup.command('play', setup.moves)}")
    elif found.outcome is Outcome.LOST:
        click.echo(f"\n{_illustration(history[-1], found, pen)}")
    elif found.outcome is Outcome.BUDGET_EXCEEDED and not found.unknown:
        click.echo(narration.best_effort(found))
        if not found.out_of_time:
            click.echo(_NOT_PROVED[found.formula])
    elif found.solution and found.positions > setup.budget:
        click.echo(narration.planned(history[-1], found.solution, pen))
        click.echo(f"It was hard to find, so keep it: {narration.folded(found.solution)}")
        return
    if found.best_line and not found.unknown and setup.board != "-":
        again = setup.command("show", setup.moves, html="line.html")
        click.echo(f"To see such a line in a browser: {again}")
    if found.review and found.review.last_winnable_move is None:
        when = "in the time" if found.out_of_time else "from the start either"
        click.echo(f"It found no {'earlier ' * found.out_of_time}win {when}.")
    elif found.review:
        click.echo(f"\n{narration.review(history, setup.moves, found.review, pen)}")


def _illustration(position: Position, found: Hint, pen: Pen) -> str:
    end = replay(position, found.best_line)
    lines = [
        "As an illustration, and not the proof, here is the furthest position found.",
        narration.best_effort(found) if found.best_line else "It is the one that you gave.",
        f"\n{draw(end, pen, reveal=True)}\n",
        "There, the foundations need these cards:",
        *(f"  {sentence}" for sentence in narration.cards_needed(end, pen)),
    ]
    return "\n".join(lines)
