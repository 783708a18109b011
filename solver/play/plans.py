"""Plans: the moves of a hint, up to one that cannot be undone or that turns up an unknown card.

Fresh searches can undo each other's moves between piles, but whoever makes whole plans gets on.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from solver.game.moves import FOUNDATION, Move, is_lasting
from solver.game.position import Position, refereed, without_loops
from solver.game.view import unknown_on_top
from solver.kernel.deadline import Deadline

Planner: TypeAlias = Callable[[Position], list[Move]]


def first_plan(line: Sequence[Move]) -> tuple[Move, ...]:
    return tuple(line[: next((count for count, move in enumerate(line, 1) if is_lasting(move)), 0)])


def to_an_unknown_card(start: Position, step: Planner, deadline: Deadline) -> list[Move]:
    """One step after another, since a step that stops short of one may be undone by the next."""
    moves: list[Move] = []
    end = start
    while unknown_on_top(end) is None and not end.is_won:
        more = step(end)
        moves, end = moves + more, refereed(end, more)
        if not more or deadline.has_passed:
            break
    if unknown_on_top(end) is None:
        moves = _up_to_the_last(moves, is_lasting)
    return without_loops(start, moves)


def scoring_part(line: list[Move]) -> tuple[Move, ...]:
    return tuple(_up_to_the_last(line, lambda move: move.target == FOUNDATION))


def _up_to_the_last(moves: list[Move], counts: Callable[[Move], bool]) -> list[Move]:
    numbers = (number for number, move in enumerate(moves, 1) if counts(move))
    return moves[: max(numbers, default=0)]
