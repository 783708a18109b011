"""Winning lines that were found earlier, looked up by any position along them.

An app that sends safe cards home, or refills its waste, strays from a line and comes back to it.
So positions are compared *at rest*: as they are once all of those moves have been made.
"""

import functools
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from solver.errors import IllegalMoveError
from solver.game.cards import FACES
from solver.game.moves import DRAW, FOUNDATION, WASTE, Move
from solver.game.position import Position, positions_along, replay
from solver.game.rules import Build
from solver.game.validate import check_won


class ListedWins:
    def __init__(self) -> None:
        # By `rest_key`: the line that ends soonest, its start, and how many of its moves are left.
        self._lines: dict[int, tuple[Position, Sequence[Move], int]] = {}

    def add(self, start: Position, line: Sequence[Move]) -> None:
        """Raises InputError unless the line wins."""
        history = [start, *positions_along(start, line)]
        check_won(history[-1])
        buries_a_safe_card = False
        for step, position in enumerate(history):
            if (automatic := _automatic_moves(position)) and line[step] in automatic:
                continue  # The next position comes to the same rest.
            key, left = rest_key(position) if automatic else _key(position), len(line) - step
            if key not in self._lines or left < self._lines[key][-1]:  # So hints cannot circle.
                self._lines[key] = start, line, left
            if automatic and line[step] == DRAW:
                buries_a_safe_card = True
        if buries_a_safe_card:  # Perhaps. If so, an app takes a while to come back to the line.
            self.add(start, _adapted(start, start, line))

    def win_from(self, position: Position) -> tuple[Move, ...] | None:
        found = self._lines.get(rest_key(position)) if self._lines else None
        return found and rejoin(position, *found)


@functools.lru_cache(maxsize=4)  # One hint asks about its position several times.
def rest_key(position: Position) -> int:
    return _key(_at_rest(position, []))


def rejoin(
    here: Position, start: Position, line: Sequence[Move], left: int
) -> tuple[Move, ...] | None:
    """A win from a position that comes to the same rest as the line does with `left` moves to go.

    It is replayed, since keys may collide.
    """
    history, joins_at = [start, *positions_along(start, line)], len(line) - left
    key, at_rest = _key(here), rest_key(here)
    alike = takewhile(lambda step: rest_key(history[step]) == at_rest, range(joins_at, -1, -1))
    as_written = (line[step:] for step in alike if _key(history[step]) == key)
    with suppress(IllegalMoveError):
        moves = next(as_written, None) or _adapted(here, history[joins_at], line[joins_at:])
        if replay(here, moves).is_won:
            return tuple(moves)
    return None


class _Physical(int):
    """A card that equals its twin, but is another object."""


def _adapted(here: Position, written: Position, line: Sequence[Move]) -> list[Move]:
    """The line with each automatic move made at once. Both positions come to the same rest."""
    moves: list[Move] = []
    _at_rest(here, moves)
    rows = (written.stock, written.waste, *written.piles)
    stock, waste, *piles = (tuple(map(_Physical, row)) for row in rows)
    written = written._replace(stock=stock, waste=waste, piles=tuple(piles))
    here = _at_rest(written, [])
    for move in line:
        if move != DRAW:
            cards, there = written.cards_at(move.source)[-move.cards :], here.cards_at(move.source)
        elif written.stock:
            cards, there = written.stock[:1], here.stock
        else:  # A redeal, which needs only some waste.
            cards = there = here.waste[:1]
        if still_there := len({*map(id, cards)} & {*map(id, there)}):
            moves.append(move._replace(cards=still_there))
            here = _at_rest(here.play(moves[-1]), moves)
        written = written.play(move)
    return moves


def _at_rest(position: Position, made: list[Move]) -> Position:
    while automatic := _automatic_moves(position):
        made.append(automatic[0])
        position = position.play(automatic[0])
    return position


def _automatic_moves(position: Position) -> list[Move]:
    """The rule under "Safe moves" in docs/proofs.md, and a turn onto an empty waste."""
    rules, piles, _, stock, waste, heights, _ = position
    _, clubs, _, spades, _, hearts, _, diamonds = heights
    ready = {4 * clubs, 4 * spades + 1, 4 * hearts + 2, 4 * diamonds + 3}
    too_high = FACES if rules.build is Build.SAME_SUIT else min(4 * min(heights) + 8, FACES)
    moves = [
        Move(WASTE if place == len(piles) else place, FOUNDATION)
        for place, cards in enumerate((*piles, waste))
        if cards and cards[-1] in ready and cards[-1] < too_high
    ]
    return [*moves, DRAW] if stock and not waste else moves


def _key(position: Position) -> int:
    """As `pack_cards`, but quicker. A face-down card can stop only a run."""
    rules, piles, face_down, *rest = position
    return hash((rules, piles, rules.runs and face_down, *rest))
