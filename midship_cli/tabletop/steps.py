"""A line as steps: what a person does in one go.

A step names its cards, so it still makes sense in an app that has turned one or sent one home.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby, takewhile
from typing import NamedTuple

from midship_cli.tabletop.drawing import Pen
from solver import DRAW, FOUNDATION, UNKNOWN, WASTE, IllegalMoveError, Move, Position
from solver.game.cards import Card
from solver.game.moves import is_lasting, place_in_words
from solver.game.position import positions_along
from solver.play.aids import moved_as_one
from solver.words import plural, series

_MOST_NAMED = 4  # Cards sent home in a step, or spelled out in a run: as many as one keeps in mind.
_MOST_FOLDED = 99  # `parse_line` reads a count of up to two digits.


class Shift(NamedTuple):
    cards: tuple[Card, ...]  # Bottom first.
    source: int
    target: int


class Step(NamedTuple):
    made: int  # The moves of the line that come before it.
    moves: Sequence[Move]
    history: Sequence[Position]  # Before it, and after each of its moves.

    @property
    def end(self) -> int:
        return self.made + len(self.moves)

    @property
    def shifts(self) -> list[Shift]:
        """Where cards go, but for turns and for a run's stops on the way."""
        if run := _run_between(self.history[0], self.history[-1]):
            return [run]
        return [
            Shift(before.cards_at(move.source)[-move.cards :], move.source, move.target)
            for before, move in zip(self.history, self.moves, strict=False)
            if move != DRAW
        ]

    @property
    def turned_up(self) -> int | None:
        """The pile on which a face-down card turns up. No step turns up two."""
        pairs = zip(self.history[0].face_down, self.history[-1].face_down, strict=True)
        return next((pile for pile, (was, now) in enumerate(pairs) if was != now), None)


def steps_of(start: Position, line: Sequence[Move], made: int = 0) -> list[Step]:
    """If `made` moves came before the line, its own are numbered on from them."""
    history, steps = [start, *positions_along(start, line)], []
    while line:
        count = _moves_in_one_go(history, line)
        steps.append(Step(made, line[:count], history[: count + 1]))
        made, line, history = made + count, line[count:], history[count:]
    return steps


def _moves_in_one_go(history: Sequence[Position], line: Sequence[Move]) -> int:
    def leading(is_alike: Callable[[Move], bool]) -> int:
        return len(list(takewhile(is_alike, line)))

    start = history[0]
    if turns := min(leading(lambda move: move == DRAW), len(start.stock)):
        return turns + (turns < len(line) and line[turns].source == WASTE)
    if home := min(leading(lambda move: move.target == FOUNDATION), _MOST_NAMED):
        return next((n for n in range(1, home) if history[n].face_down != start.face_down), home)
    between_piles = range(leading(lambda move: not is_lasting(move)), 1, -1)
    return next((n for n in between_piles if _run_between(start, history[n])), 1)


def _run_between(before: Position, after: Position) -> Shift | None:
    """If all that has changed is that one face-up run, or one card, is on another pile."""
    growth = [len(now) - len(was) for was, now in zip(before.piles, after.piles, strict=True)]
    move = Move(growth.index(min(growth)), growth.index(max(growth)), max(growth))
    with suppress(IllegalMoveError):
        if move.cards > 0 and moved_as_one(before, move) == after:
            return Shift(before.piles[move.source][-move.cards :], move.source, move.target)
    return None


def in_words(step: Step, pen: Pen) -> str:
    before, after = step.history[0], step.history[-1]
    if step.moves[0] == DRAW:
        return _turning(step, pen) if before.stock else _redeal(after)
    shifts = step.shifts
    if shifts[0].target == FOUNDATION:
        sent = (
            f"{' '.join(pen.card(each.cards[0]) for each in same)} from {place_in_words(source)}"
            for source, same in groupby(shifts, key=lambda shift: shift.source)
        )
        words = f"send home {series(list(sent))}"
    else:
        words = _moving(step, shifts[0], pen)
    if (pile := step.turned_up) is None:
        return words
    card = after.piles[pile][after.face_down[pile]]
    name = "a new card" if card == UNKNOWN else pen.card(card)
    return f"{words}; {name} turns up on {place_in_words(pile)}"


def _turning(step: Step, pen: Pen) -> str:
    before, turns = step.history[0], step.moves.count(DRAW)
    card, count = before.stock[turns - 1], plural(turns, "card")
    if card == UNKNOWN:
        words = f"turn {count}, to a new one" if turns > 1 else "turn a new card"
        return words if before.waste else f"{words}, counting any that an app turned for you"
    name, passes_its_twin = pen.card(card), card in before.waste[-1:] + before.stock[: turns - 1]
    if turns == 1:
        words = f"turn {'the other ' * passes_its_twin}{name} from the stock"
    elif passes_its_twin:
        words = f"turn past one {name} until the other shows ({count})"
    else:
        words = f"turn until {name} shows ({count})"
    if (target := step.moves[-1].target) == WASTE:
        return words
    then = "send it home" if target == FOUNDATION else f"move it to {_onto(before, target, pen)}"
    return f"{words}, and {then}"


def _redeal(after: Position) -> str:
    stock, left = plural(len(after.stock), "card"), plural(after.redeals_left, "redeal")
    return f"turn the waste over, unshuffled, to make a new stock of {stock}; that leaves {left}"


def _moving(step: Step, shift: Shift, pen: Pen) -> str:
    cards, source, target = shift
    names = " ".join(map(pen.card, cards))
    if len(cards) > _MOST_NAMED:
        names = f"{pen.card(cards[0])} down to {pen.card(cards[-1])}"
    moved = f"the run {names}" if cards[1:] else names
    words = f"move {moved} from {place_in_words(source)} to {_onto(step.history[0], target, pen)}"
    stops = [str(n + 1) for n in sorted({move.target for move in step.moves} - {source, target})]
    return words + (f", by way of pile{'s' * (len(stops) > 1)} {series(stops)}" if stops else "")


def _onto(position: Position, pile: int, pen: Pen) -> str:
    cards, name = position.piles[pile], place_in_words(pile)
    return f"{pen.card(cards[-1])} on {name}" if cards else f"empty {name}"


def describe(position: Position, line: Sequence[Move], pen: Pen) -> str:
    """A move, or the moves that one command made."""
    step, *more = steps_of(position, line)
    return plural(len(line), "move") if more else in_words(step, pen)


def numbers_of(step: Step) -> str:
    return f"{step.made + 1}-{step.end}" if step.moves[1:] else str(step.end)


def rows(steps: Sequence[Step], pen: Pen) -> str:
    """Each has the numbers of a step's moves, its words, and then the moves themselves."""
    return "\n".join(
        pen.hanging(f"{numbers_of(step):>7}. ", f"{in_words(step, pen)} [{folded(step.moves)}]")
        for step in steps
    )


def folded(line: Sequence[Move]) -> str:
    """A line as --moves reads it, with runs of turns as `d x4`."""
    return " ".join(_folded_words(line))


def _folded_words(line: Sequence[Move]) -> Iterator[str]:
    for move, group in groupby(line):
        count, most = len(list(group)), _MOST_FOLDED if move == DRAW else 1
        for size in (min(most, count - done) for done in range(0, count, most)):
            yield f"{move} x{size}" if size > 1 else str(move)
