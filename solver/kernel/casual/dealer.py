"""Whole casual games. Only the dealer has the deal: on the player's board, unseen is UNKNOWN."""

from solver.game.cards import ALL_CARDS, UNKNOWN
from solver.game.moves import STOCK, WASTE
from solver.game.rules import MAX_REDEALS
from solver.kernel.board import (
    REDEAL,
    REDEALS_LEFT,
    Board,
    card_at,
    height,
    play,
    set_top,
    top,
    unpack_move,
)
from solver.kernel.casual.habits import GIVE_UP, Tips, choose, scramble
from solver.kernel.support import inlined

# Of each kind of move in `habits`, a game has no more than three a card. A redeal adds two:
# one back to the stock, and one more turn.
LONGEST_TRAIL = (16 + 2 * MAX_REDEALS) * ALL_CARDS


def play_out(dealt: Board, board: Board, tips: Tips, noise: int) -> int:
    """Play a game on `board`, a view of `dealt`; return its length. Noise 0 plays as usual."""
    move = GIVE_UP
    for length in range(LONGEST_TRAIL):
        if noise:
            noise = scramble(noise) | 1
        if move != REDEAL or height(board, WASTE) == 0:
            move = choose(board, tips, noise)
            board.state[REDEALS_LEFT] -= move == REDEAL
        if move == GIVE_UP:
            return length
        source = unpack_move(move)[0]
        if source == STOCK:
            _turn_up(dealt, board, STOCK)
        play(board, move)
        if source < WASTE:
            _turn_up(dealt, board, source)
    return LONGEST_TRAIL


@inlined
def _turn_up(dealt: Board, board: Board, place: int) -> None:
    if top(board, place) == UNKNOWN:
        set_top(board, place, card_at(dealt, place, height(board, place)))
