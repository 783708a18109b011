"""Plans: the moves of a hint, up to one that cannot be undone or that turns up an unknown card.

Fresh searches can undo each other's moves between piles, but whoever makes whole plans gets on.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from solver.game.moves import Move, is_lasting
from solver.game.packing import pack
from solver.game.position import Position, positions_along, refereed, without_loops
from solver.game.view import count_unknown, unknown_on_top
from solver.kernel.deadline import Deadline
from solver.play.memory import Line, Memory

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
        moves = up_to_the_last(moves, is_lasting)
    return without_loops(start, moves)


def remembered_plan(
    memory: Memory, history: Sequence[Position], planner: Planner, deadline: Deadline
) -> tuple[Move, ...]:
    """The rest of the plan that led to the last position, or else a new one."""
    here = history[-1]
    key = here.rules, pack(here)
    line = memory.recall(key) or Line.of(_kept_to(history, planner, deadline), 0, 0)
    if plan := line.moves:
        memory.note(key, line, (here.rules, pack(here.play(plan[0]))) if plan[1:] else None)
    return plan


def _kept_to(history: Sequence[Position], planner: Planner, deadline: Deadline) -> list[Move]:
    """A plan for the last position that keeps to those made since the last new card.

    A known stock makes that a long time, so it recalls only the first of those plans, and the
    ones since the last turn. No others could circle.
    """
    *earlier, last = history
    recent = [each for each in earlier if count_unknown(each) == count_unknown(last)]
    recalled = [
        each for step, each in enumerate(recent) if step == 0 or _turn_of(each) == _turn_of(last)
    ]
    plans: dict[Position, list[Move]] = {}
    for position in (*recalled, last):
        if position not in plans and (position == last or not deadline.has_passed):
            moves = planner(position)
            along = [position, *positions_along(position, moves[:-1])]
            plans = {each: moves[step:] for step, each in enumerate(along)}
    return plans[last]


def up_to_the_last(moves: list[Move], counts: Callable[[Move], bool]) -> list[Move]:
    numbers = (number for number, move in enumerate(moves, 1) if counts(move))
    return moves[: max(numbers, default=0)]


def _turn_of(position: Position) -> tuple[int, int]:
    return len(position.stock), position.redeals_used
