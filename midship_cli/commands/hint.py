"""`midship hint`."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import click

from midship_cli import options
from midship_cli.tabletop import narration
from midship_cli.tabletop.drawing import Pen, draw
from midship_cli.tabletop.endings import ending
from midship_cli.tabletop.setup import Setup, set_up, setup_options
from midship_cli.tabletop.steps import folded, rows, steps_of
from solver import WASTE, Hint, Move, Outcome, Position, replay
from solver.game.position import talon_index
from solver.game.view import has_unknown_cards, unknown_on_top

_WHOLE_PLAN = "Make all these steps before you ask again: a fresh plan may undo part of one."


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
    If a board has unknown cards (??), it gives the steps up to the next one, unproved.
    """
    options.at_most_one(fair=fair, prove=given["prove"])
    options.at_most_one(seconds=seconds, prove=given["prove"])
    setup, pen = set_up(**given, fair=fair), Pen.for_stdout()
    record = setup.record
    adviser = setup.adviser(effort, fair or has_unknown_cards(record.start))
    if fair:
        seen = adviser.fair(record.start, record.moves, seconds=seconds)
        fields, said = seen.as_json(), _fair_advice(setup, seen.plan, pen)
    else:
        found = adviser.hint(
            record.start, record.moves, seconds=seconds, recall=True, prove=setup.prove
        )
        fields, said = found.as_json(), _advice(setup, found, pen)
    click.echo(json.dumps(fields) if as_json else "\n".join([*said, setup.whose_number]).strip())


def _fair_advice(setup: Setup, plan: Sequence[Move], pen: Pen) -> Iterator[str]:
    yield narration.fair_advice(setup.record.position, plan, pen)
    if setup.board and plan[1:]:
        yield _WHOLE_PLAN
    if plan:
        yield f"To be led on: {setup.command('play', follow=True, fair=True)}"


def _advice(setup: Setup, found: Hint, pen: Pen) -> Iterator[str]:
    record, position = setup.record, setup.record.position
    yield narration.advice(position, found, pen)
    if found.plan[1:]:
        yield _WHOLE_PLAN
    if where := _where_it_is_written(record.start, [*record.moves, *found.plan]):
        yield f"On the board that you gave, the new card is {where}."
    if found.outcome is Outcome.LOST:
        yield f"\n{_illustration(position, found, pen)}"
    elif found.out_of_time and not found.unknown:
        yield narration.best_effort(found)
    elif found.outcome is Outcome.BUDGET_EXCEEDED:
        yield str(ending(setup, found, "hint"))
    elif found.solution and found.positions > setup.budget:
        yield rows(steps_of(position, found.solution), pen)
        yield f"It was hard to find, so keep it: {folded(found.solution)}"
        return
    if found.solution:
        yield f"To be led through it: {setup.command('play', follow=True)}"
    if found.best_line and not found.unknown:
        yield f"To see such a line in a browser: {setup.command('show', html='line.html')}"
    if found.review and found.review.last_winnable_move is None:
        when = "in the time" if found.out_of_time else "from the start either"
        yield f"It found no {'earlier ' * found.out_of_time}win {when}."
    elif found.review:
        yield f"\n{narration.review(record.history, record.moves, found.review, pen)}"


def _where_it_is_written(position: Position, line: Sequence[Move]) -> str | None:
    """The unknown card that a line ends on, if it does."""
    end = replay(position, line)
    if (place := unknown_on_top(end)) is None:
        return None
    if place != WASTE:
        return f"card {len(end.piles[place])} of pile {place + 1}, from the bottom"
    if (index := talon_index(position, line)) < len(position.waste):
        return f"card {index + 1} of the waste, from the bottom"
    return f"card {index + 1 - len(position.waste)} of the stock"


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
