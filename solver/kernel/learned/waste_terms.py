"""The waste, in the terms of terms.py. Each level has a record of the waste up to it."""

from solver.game.cards import FACES
from solver.game.moves import WASTE
from solver.kernel.board import CLUBS, EVERY_CARD, PILE_COUNT, SAME_SUIT, Board, card_at
from solver.kernel.forecast import Forecast
from solver.kernel.learned import terms
from solver.kernel.learned.terms import note
from solver.kernel.support import count_bits, has, inlined

# Fields of a record. The sets are masks.
CARDS = 0
PAIRS = 1
BLOCKS_ONE = 2  # Cards of which at most one copy can go home.
BLOCKS_BOTH = 3
PEAK_CARDS = 4  # The most that the piles must hold at any level so far.
PEAK_RUNS = 5
FIELDS = 6

_RUNS_AT_PAR = 9  # The row for as many runs as there are piles.
_EVEN_BITS = CLUBS * 5


@inlined
def note_level(
    board: Board, forecast: Forecast, rows: memoryview, levels: memoryview, level: int
) -> None:
    """Note one card's rows, and fill in its record from the one below."""
    record = level * FIELDS
    below = record - FIELDS
    card, beneath = card_at(board, WASTE, level), card_at(board, WASTE, level - 1)
    blocked_one, blocked_both = levels[below + BLOCKS_ONE], levels[below + BLOCKS_BOTH]
    twin = has(levels[below + CARDS], card)

    rise = (card >> 2) - (beneath >> 2)
    step = 2 + int(rise > -4) + int(rise >= 0) + int(rise > 0) + int(rise > 3)
    step = 1 if has(board.accepts[beneath], card) else step
    step = 0 if has(board.accepts[card], beneath) else step
    over = has(blocked_one << 4, card) + has(blocked_both << 4, card)
    note(rows, terms.WASTE_CARD, card >> 2, step, over, twin)

    from_here_up = (CLUBS << card) & EVERY_CARD
    newly_blocked = from_here_up & ~(blocked_both if twin else blocked_one)
    blocks = delay = 0
    while has(newly_blocked, card + 4 * blocks):
        delay += forecast.due[card + 4 * blocks + FACES * (1 - twin)]
        blocks += 1
    note(rows, terms.WASTE_BLOCK, blocks, delay // (8 * blocks + 1), 0, 0)

    cards, pairs = levels[below + CARDS] | 1 << card, levels[below + PAIRS] | twin << card
    blocked_one |= from_here_up
    blocked_both |= from_here_up * twin
    held_one, held_both = blocked_one & ~cards, blocked_both & ~pairs
    held = count_bits(held_one) + count_bits(held_both)
    runs = _runs(board, held_one | held_both, held_one & held_both)
    runs = max(0, runs - board.state[PILE_COUNT] + _RUNS_AT_PAR)
    note(rows, terms.WASTE_HOLD, runs, held // 6, 0, 0)

    levels[record + CARDS], levels[record + PAIRS] = cards, pairs
    levels[record + BLOCKS_ONE], levels[record + BLOCKS_BOTH] = blocked_one, blocked_both
    levels[record + PEAK_CARDS] = max(levels[below + PEAK_CARDS], held)
    levels[record + PEAK_RUNS] = max(levels[below + PEAK_RUNS], runs)


@inlined
def _runs(board: Board, once: int, twice: int) -> int:
    """The fewest runs that hold these cards: in one suit, or else in alternate colours."""
    if board.state[SAME_SUIT]:
        return count_bits(once & ~(once >> 4)) + count_bits(twice & ~(twice >> 4))
    # Two bits for each rank and colour count its cards.
    once -= (once >> 1) & _EVEN_BITS
    twice -= (twice >> 1) & _EVEN_BITS
    runs = 0
    for field in range(0, FACES, 2):
        parents = (field + 4) ^ 2
        surplus = ((once >> field) & 3) + ((twice >> field) & 3)
        runs += max(0, surplus - ((once >> parents) & 3) - ((twice >> parents) & 3))
    return runs
