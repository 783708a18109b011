"""A weight has one value for a full stock and one for an empty stock, and is blended in between."""

from solver.game.moves import STOCK
from solver.kernel.board import PER_FULL_STOCK, Board, height
from solver.kernel.support import inlined

_LATE_SHIFT = 30
_HALF = 1 << (_LATE_SHIFT - 1)
PHASES = 64


def pair(early: int, late: int) -> int:
    """Two weights in one integer, so that one sum evaluates a position for both."""
    return early + (late << _LATE_SHIFT)


@inlined
def blend(paired: int, earliness: int) -> int:
    """Mix a sum of pairs. `earliness` runs from PHASES, for a full stock, down to 0."""
    late = (paired + _HALF) >> _LATE_SHIFT
    early = paired - (late << _LATE_SHIFT)
    return (early * earliness + late * (PHASES - earliness)) >> 6


@inlined
def earliness_of(board: Board) -> int:
    return min(PHASES, height(board, STOCK) * PHASES * board.state[PER_FULL_STOCK] >> 16)
