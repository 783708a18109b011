"""Winning lines that were found earlier, looked up by any position along them.

An app that sends safe cards home, or refills its waste, strays from a line and comes back to it.
So positions are compared *at rest*: as they are once all of those moves have been made.
"""

import functools
from collections.abc import Sequence
from contextlib import suppress

from solver.errors import IllegalMoveError, InputError
from solver.game.cards import ALL_CARDS, Card, make_card
from solver.game.moves import DRAW, FOUNDATION, WASTE, Move
from solver.game.position import Position, positions_along, replay
from solver.game.rules import Build


class ListedWins:
    def __init__(self) -> None:
        # By `_key` at rest: the moves that are left, and the whole line with its start.
        self._lines: dict[int, tuple[int, Position, Sequence[Move]]] = {}

    def add(self, start: Position, line: Sequence[Move]) -> None:
        """Raises InputError unless the line wins."""
        history = [start, *positions_along(start, line)]
        if not history[-1].is_won:
            raise InputError(f"its line ends with {history[-1].score} of {ALL_CARDS} cards home")
        for step, position in enumerate(history):
            if (automatic := _automatic_moves(position)) and line[step] in automatic:
                continue  # The next position comes to the same rest.
            key, left = _key(_at_rest(position, []) if automatic else position), len(line) - step
            if key not in self._lines or left < self._lines[key][0]:  # So hints cannot circle.
                self._lines[key] = left, start, line

    def win_from(self, position: Position) -> tuple[Move, ...] | None:
        """It is replayed from this position, since keys may collide."""
        if self._lines and (found := self._lines.get(_key(_at_rest(position, [])))):
            with suppress(IllegalMoveError):
                if replay(position, rest := _rest_of(position, *found)).is_won:
                    return rest
        return None


def _rest_of(here: Position, left: int, start: Position, line: Sequence[Move]) -> tuple[Move, ...]:
    """The line as it is written, from the first position that is exactly on it."""
    history = [start, *positions_along(start, line)]
    steps = {_key(position): step for step, position in enumerate(history)}
    if _key(here) in steps:
        return tuple(line[steps[_key(here)] :])
    moves: list[Move] = []
    here = _at_rest(here, moves)
    for step in range(len(line) - left, len(line)):
        if _key(here) != _key(_at_rest(history[step + 1], [])):
            source, target, cards = line[step]
            if cards > 1:  # The top of a run may be home already.
                cards -= len(history[step].piles[source]) - len(here.piles[source])
            moves.append(Move(source, target, cards))
            here = _at_rest(here.play(moves[-1]), moves)
    return tuple(moves)


def _at_rest(position: Position, made: list[Move]) -> Position:
    while automatic := _automatic_moves(position):
        made.append(automatic[0])
        position = position.play(automatic[0])
    return position


def _automatic_moves(position: Position) -> list[Move]:
    safe = _safe_cards(position.foundations, position.rules.build)
    places = (*enumerate(position.piles), (WASTE, position.waste))
    moves = [Move(place, FOUNDATION) for place, cards in places if cards and cards[-1] in safe]
    return [*moves, DRAW] if position.stock and not position.waste else moves


@functools.lru_cache(maxsize=4096)
def _safe_cards(heights: tuple[int, ...], build: Build) -> frozenset[Card]:
    """The rule under "Safe moves" in docs/proofs.md."""
    highest = 12 if build is Build.SAME_SUIT else min(min(heights) + 1, 12)
    ranks = enumerate(heights[1::2])
    return frozenset(make_card(rank, suit) for suit, rank in ranks if rank <= highest)


def _key(position: Position) -> int:
    """A board need not give its face-down counts."""
    rules, piles, _, *rest = position
    return hash((rules, piles, *rest))
