"""The steps of the layered search: which moves it tries first, and which cards it then sends home.

An eager search sends home cards that a win may need, and leaves out moves that seldom help. So it
can only find wins. No proof of a loss imports this module, and a test holds that.
"""

from solver.game.moves import FOUNDATION, STOCK, WASTE
from solver.kernel.board import (
    HOME_TWICE,
    PILE_COUNT,
    TURN,
    Board,
    card_at,
    height,
    pack_move,
    pile_or_waste,
    play,
    top,
    unpack_move,
    wanted_home,
)
from solver.kernel.movegen import safe_home
from solver.kernel.support import has, inlined, lowest_bit


@inlined
def _bound_for_home(board: Board, eagerness: int) -> int:
    """The safe cards, and any that can go home from the lowest `eagerness` ranks still out."""
    ranks = min(13, (lowest_bit(~board.state[HOME_TWICE]) >> 2) + eagerness)
    return safe_home(board) | (wanted_home(board) & ((1 << 4 * ranks) - 1))


@inlined
def send_home(board: Board, eagerness: int) -> None:
    bound = _bound_for_home(board, eagerness)
    index = 0
    while index <= board.state[PILE_COUNT]:
        source = pile_or_waste(board, index)
        index += 1
        if has(bound, top(board, source)):
            play(board, pack_move(source, FOUNDATION, 1))
            bound = _bound_for_home(board, eagerness)
            index = 0


@inlined
def play_step(board: Board, move: int, eagerness: int) -> None:
    """A turn goes on turning past cards that cannot move."""
    play(board, move)
    if move == TURN:
        playable = wanted_home(board)
        for pile in range(board.state[PILE_COUNT]):
            playable |= board.accepts[top(board, pile)] if height(board, pile) else -1
        while height(board, STOCK) and not has(playable, top(board, WASTE)):
            play(board, TURN)
    source, target, _ = unpack_move(move)
    # No such card was in view before, so a new one needs a new card in view, or one more home.
    uncovered = top(board, min(source, WASTE))
    if target == FOUNDATION or has(_bound_for_home(board, eagerness), uncovered):
        send_home(board, eagerness)


@inlined
def keep_due(
    board: Board, moves: memoryview, count: int, urgent: bool, eager: bool
) -> tuple[int, int]:
    """Keep only the urgent moves, or only the others. Return how many, and how many it left.

    The others lift a card off one that it builds on. They can be taken back, and seldom help. An
    eager search makes such a move at once if the card beneath goes home, later if that card fits a
    pile, and otherwise never. Nor does it fill an empty pile with a card that a pile would take.
    """
    kept = left = accepted = 0
    for pile in range(board.state[PILE_COUNT] * eager):
        accepted |= board.accepts[top(board, pile)]
    wanted = wanted_home(board) * eager
    for index in range(count):
        source, target, cards = unpack_move(moves[index])
        level = height(board, source) - cards + 1
        card, beneath = card_at(board, source, level), card_at(board, source, level - 1)
        to_pile = target != FOUNDATION
        waits = (
            (source < WASTE) & to_pile & has(board.accepts[beneath], card) & ~has(wanted, beneath)
        )
        fills = to_pile & (height(board, target * to_pile) == 0)
        is_idle = waits & (fills | ~has(accepted, beneath)) | fills & has(accepted, card)
        is_tried = 1 - (is_idle & eager)
        moves[kept] = moves[index]
        kept += is_tried & (waits != urgent)
        left += is_tried & (waits == urgent)
    return kept, left
