"""Where a search stands when it hands control back."""

from solver.kernel.board import HOME_ONCE, HOME_TWICE, Board
from solver.kernel.support import count_bits, inlined

PAUSED = 0  # It passed the limit that it was given, and can go on.
WON = 1
EXHAUSTED = 2  # Nothing is left to try.
FULL = 3  # It has no room to go on.
SETTLED = 4  # It has done all that it will, and proved nothing.


@inlined
def cards_home(board: Board) -> int:
    return count_bits(board.state[HOME_ONCE]) + count_bits(board.state[HOME_TWICE])
