"""Describing a position in the terms of terms.py: each pile, the waste, and then the whole."""

from typing import NamedTuple

from solver.game.cards import FACES
from solver.game.moves import STOCK, WASTE
from solver.kernel.board import (
    CLUBS,
    EVERY_CARD,
    HOME_ONCE,
    HOME_TWICE,
    PILE_COUNT,
    SAME_SUIT,
    Board,
    card_at,
    count_unseen,
    gap_of,
    height,
    home_height,
    reach_of,
    top,
    wanted_home,
)
from solver.kernel.forecast import FEED_ROW, FEED_UNIT, Forecast, wait_of
from solver.kernel.learned import terms
from solver.kernel.learned.terms import note
from solver.kernel.support import count_bits, has, inlined

# Fields of a level's record, which covers the waste up to it. The sets are masks.
_CARDS = 0
_PAIRS = 1
_BLOCKS_ONE = 2  # Cards of which at most one copy can go home.
_BLOCKS_BOTH = 3
_PEAK_CARDS = 4  # The most that the piles must hold at any level so far.
_PEAK_RUNS = 5
FIELDS = 6

_RUNS_AT_PAR = 9  # The row for as many runs as there are piles.
_EVEN_BITS, _LOW_PAIRS = CLUBS * 5, CLUBS * 3
_NEAR_TOP = 3


class PileCards(NamedTuple):
    """Masks of the cards on the piles."""

    all: int
    twins: int
    clear: int  # Under nothing but a run, or lower cards.
    loose: int  # The top break of each pile.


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


@inlined
def note_level(
    board: Board, forecast: Forecast, rows: memoryview, levels: memoryview, level: int
) -> None:
    """Note one waste card's rows, and fill in its record from the one below."""
    record = level * FIELDS
    below = record - FIELDS
    card, beneath = card_at(board, WASTE, level), card_at(board, WASTE, level - 1)
    blocked_one, blocked_both = levels[below + _BLOCKS_ONE], levels[below + _BLOCKS_BOTH]
    twin = has(levels[below + _CARDS], card)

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

    cards, pairs = levels[below + _CARDS] | 1 << card, levels[below + _PAIRS] | twin << card
    blocked_one |= from_here_up
    blocked_both |= from_here_up * twin
    held_one, held_both = blocked_one & ~cards, blocked_both & ~pairs
    held = count_bits(held_one) + count_bits(held_both)
    runs = _runs(board, held_one | held_both, held_one & held_both)
    runs = max(0, runs - board.state[PILE_COUNT] + _RUNS_AT_PAR)
    note(rows, terms.WASTE_HOLD, runs, held // 6, 0, 0)

    levels[record + _CARDS], levels[record + _PAIRS] = cards, pairs
    levels[record + _BLOCKS_ONE], levels[record + _BLOCKS_BOTH] = blocked_one, blocked_both
    levels[record + _PEAK_CARDS] = max(levels[below + _PEAK_CARDS], held)
    levels[record + _PEAK_RUNS] = max(levels[below + _PEAK_RUNS], runs)


@inlined
def _runs(board: Board, once: int, twice: int) -> int:
    """The fewest runs that hold these cards: in one suit, or else in alternate colours."""
    if board.state[SAME_SUIT]:
        return count_bits(once & ~(once >> 4)) + count_bits(twice & ~(twice >> 4))
    # Two bits for each rank and colour count its cards.
    once -= (once >> 1) & _EVEN_BITS
    twice -= (twice >> 1) & _EVEN_BITS
    one = (once & _LOW_PAIRS) + (twice & _LOW_PAIRS)
    other = ((once >> 2) & _LOW_PAIRS) + ((twice >> 2) & _LOW_PAIRS)
    return _surplus(one, other >> 4) + _surplus(other, one >> 4)


@inlined
def _surplus(cards: int, parents: int) -> int:
    """Each has four bits a rank, with a count up to 4. Add up by how much the first is larger."""
    spare = (cards | CLUBS << 3) - parents
    spare &= ((spare >> 3) & CLUBS) * 7
    return count_bits(spare) + count_bits(spare & CLUBS << 1) + 3 * count_bits(spare & CLUBS << 2)


@inlined
def note_whole(
    board: Board, forecast: Forecast, rows: memoryview, levels: memoryview, piled: PileCards
) -> None:
    """How the piles, the waste, the stock and the foundations bear on each other."""
    stock, waste = height(board, STOCK), height(board, WASTE)
    openings = empty_piles = bottoms = feed = 0
    for pile in range(board.state[PILE_COUNT]):
        openings |= board.accepts[top(board, pile)]
        empty_piles += height(board, pile) == 0
        bottoms |= int(height(board, pile) > 0) << card_at(board, pile, 1)
        feed += forecast.feed[stock * FEED_ROW + top(board, pile)]
    record = waste * FIELDS
    in_waste, blocked = levels[record + _CARDS], levels[record + _BLOCKS_ONE]
    stranded = levels[record + _BLOCKS_BOTH]
    soon, later, wanted = forecast.soon[stock], forecast.later[stock], wanted_home(board)

    _pair(rows, terms.STOCK_SIZE, (stock + 1) >> 1, 0)
    _pair(rows, terms.ROOM, empty_piles, max(0, board.state[PILE_COUNT] - 5))
    _pair(rows, terms.WASTE_SIZE, (waste + 1) >> 1, empty_piles)
    peak_cards = levels[record + _PEAK_CARDS]
    _pair(rows, terms.WASTE_PEAK, levels[record + _PEAK_RUNS], peak_cards // 5)
    _pair(
        rows, terms.WASTE_WANTED, count_bits(wanted & in_waste), count_bits(wanted << 4 & in_waste)
    )
    reach = reach_of(wanted, piled.all)
    _pair(rows, terms.REACH, reach, reach_of(wanted, piled.all | later) - reach)
    _pair(
        rows, terms.BLOCKED, count_bits(blocked & piled.all) >> 1, count_bits(stranded & piled.all)
    )
    _pair(rows, terms.BLOCKED_ROOM, count_bits(blocked & bottoms), count_bits(blocked & later))
    _pair(rows, terms.TWINS, count_bits(piled.twins), count_bits(openings & piled.loose))
    _pair(rows, terms.OPENINGS, (count_bits(openings) + 1) >> 1, count_bits(openings & in_waste))

    near_top = 0
    for depth in range(min(waste, _NEAR_TOP)):
        card = card_at(board, WASTE, waste - depth)
        near_top |= 1 << card
        note(rows, terms.WASTE_TOP, depth, card >> 2, gap_of(board, card), has(openings, card))
    if forecast.in_order[0]:
        _pair(rows, terms.COMING, count_bits(openings & soon), count_bits(openings & later))
        _pair(rows, terms.FEED, 2 * feed // FEED_UNIT, 0)
        covered = top(board, WASTE)
        for depth in range(min(stock, _NEAR_TOP)):
            card = card_at(board, STOCK, stock - depth)
            way = has(openings, card) + 2 * has(board.accepts[card], covered)
            note(rows, terms.STOCK_TOP, depth, card >> 2, gap_of(board, card), way)
            covered = card
    else:
        unseen = max(1, count_bits(soon) + count_bits(later))
        fits = count_bits(openings & soon) + count_bits(openings & later)
        goes_home = count_bits(wanted & soon) + count_bits(wanted & later)
        _pair(rows, terms.CHANCE, 16 * fits // unseen, 16 * goes_home // unseen)
    at_hand = later if forecast.in_order[0] else soon
    _note_suits(board, rows, piled, in_waste, near_top, forecast.ever[stock], at_hand)


@inlined
def _pair(rows: memoryview, term: terms.Term, one: int, two: int) -> None:
    note(rows, term, one, two, 0, 0)


@inlined
def _note_suits(
    board: Board,
    rows: memoryview,
    piled: PileCards,
    in_waste: int,
    near_top: int,
    to_come: int,
    at_hand: int,
) -> None:
    """`at_hand` is the next dozen cards of the stock, or for the fair player the unseen pairs.

    A card's place is 0 past the King, 1 clear on a pile, 2 buried on one, 3 near the top of the
    waste, 4 at hand, 5 far down the stock, 6 there and in the waste, or 7 deep in the waste.
    """
    deep, far = in_waste & ~near_top, to_come & ~at_hand
    for shorter in range(2):
        # The taller foundation takes the easier copy, and leaves the shorter one the harder.
        if shorter:
            seven = deep & ~to_come
            six = deep & to_come
            five = far & ~deep
            four = at_hand & ~deep
            three = near_top & ~(deep | to_come)
            two = (piled.all & ~piled.clear) & ~(in_waste | to_come)
            one = piled.clear & ~(in_waste | to_come)
        else:
            one = piled.clear
            two = piled.all & ~one
            three = near_top & ~piled.all
            easy = piled.all | near_top
            four = at_hand & ~easy
            five = far & ~(easy | deep)
            six = far & deep & ~easy
            seven = deep & ~(easy | to_come)
        low, middle = one | three | five | seven, two | three | six | seven
        high = four | five | six | seven
        home = board.state[HOME_TWICE if shorter else HOME_ONCE]
        for suit in range(4):
            places = (
                (low >> suit & CLUBS) | (middle >> suit & CLUBS) << 1 | (high >> suit & CLUBS) << 2
            ) >> 4 * home_height(home, suit)
            note(rows, terms.CHAIN, shorter, places & 7, places >> 4 & 7, places >> 8 & 7)
    for suit in range(4):
        taller = home_height(board.state[HOME_ONCE], suit)
        _pair(rows, terms.SUIT, taller, home_height(board.state[HOME_TWICE], suit))
