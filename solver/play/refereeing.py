"""What every player's game comes to, once `Position` has checked its moves."""

from collections.abc import Iterable
from typing import NamedTuple

from solver.errors import IllegalMoveError, ReplayError
from solver.game.moves import Move
from solver.game.position import Position, replay


class FairGame(NamedTuple):
    won: bool
    score: int
    line: tuple[Move, ...]


def refereed(position: Position, moves: Iterable[Move]) -> Position:
    """For the moves of our own players, where an illegal one is a bug."""
    try:
        return replay(position, moves)
    except IllegalMoveError as error:
        raise ReplayError(f"a line of our own breaks the rules: {error}") from error
