"""One pile, in the terms of terms.py."""

from solver.kernel.board import CLUBS, HOME_ONCE, Board, card_at, count_unseen, gap_of, height
from solver.kernel.forecast import Forecast, wait_of
from solver.kernel.learned import terms
from solver.kernel.learned.terms import note
from solver.kernel.support import has, inlined


@inlined
def note_pile(
    board: Board, forecast: Forecast, rows: memoryview, pile: int
) -> tuple[int, int, int]:
    """Note its rows. Return its cards, those with no break above, and its top break, as masks."""
    size, hidden = height(board, pile), count_unseen(board, pile)
    if hidden == size:
        if hidden:
            note(rows, terms.TURNED_UP, hidden - 1, 0, 0, 0)
        return 0, 0, 0

    # 1. From the bottom up: what each card lies on.
    cards = breaks = 0
    bottom = card_at(board, pile, hidden + 1)
    bottom_wait = soonest = wait_of(board, forecast, bottom)
    for level in range(hidden + 1, size + 1):
        card, beneath = card_at(board, pile, level), card_at(board, pile, level - 1)
        wait = wait_of(board, forecast, card)
        footing = int(hidden > 0) if level == hidden + 1 else 3 - has(board.accepts[beneath], card)
        breaks += footing == 3
        lower = cards & ((1 << (card & ~3)) - 1)
        over = int(lower != 0) + int(lower & (CLUBS << (card & 3)) != 0)
        soonest = min(soonest, wait)
        note(rows, terms.PILE_CARD, card >> 2, footing, over, wait - soonest)
        cards |= 1 << card
    if hidden or breaks:
        note(rows, terms.UNTIDY_PILE, card_at(board, pile, size) >> 2, breaks, hidden, 0)
    else:
        note(rows, terms.TIDY_PILE, bottom >> 2, size - 1, bottom_wait, 0)

    # 2. From the top down: what lies on each card.
    clear = loose = breaks_above = run = 0
    highest_above = -1
    for level in range(size, hidden, -1):
        card, beneath = card_at(board, pile, level), card_at(board, pile, level - 1)
        cover = 2 + breaks_above * (highest_above >= card >> 2) if breaks_above else min(run, 1)
        twin_home = has(board.state[HOME_ONCE], card)
        wait = wait_of(board, forecast, card)
        note(rows, terms.PILE_NEED, gap_of(board, card), twin_home, wait, cover)
        clear |= int(cover <= 2) << card
        highest_above = max(highest_above, card >> 2)
        run += 1
        if level > 1 and not has(board.accepts[beneath], card):
            note(rows, terms.BREAK, card >> 2, run - 1, breaks_above, 0)
            loose |= int(breaks_above == 0) << card
            breaks_above += 1
            run = 0
    return cards, clear, loose
