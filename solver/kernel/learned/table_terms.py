"""How the piles, the waste, the stock and the foundations bear on each other. See terms.py."""

from typing import NamedTuple

from solver.game.moves import STOCK, WASTE
from solver.kernel.board import (
    CLUBS,
    HOME_ONCE,
    HOME_TWICE,
    PILE_COUNT,
    Board,
    card_at,
    gap_of,
    height,
    home_height,
    reach_of,
    top,
    wanted_home,
)
from solver.kernel.forecast import FEED_ROW, FEED_UNIT, Forecast
from solver.kernel.learned import terms, waste_terms
from solver.kernel.learned.terms import note
from solver.kernel.support import count_bits, has, inlined

_NEAR_TOP = 3


class PileCards(NamedTuple):
    """Masks of the cards on the piles."""

    all: int
    twins: int
    clear: int  # Under nothing but a run, or lower cards.
    loose: int  # The top break of each pile.


@inlined
def note_table(
    board: Board, forecast: Forecast, rows: memoryview, levels: memoryview, piled: PileCards
) -> None:
    stock, waste = height(board, STOCK), height(board, WASTE)
    openings = empty_piles = bottoms = feed = 0
    for pile in range(board.state[PILE_COUNT]):
        openings |= board.accepts[top(board, pile)]
        empty_piles += height(board, pile) == 0
        bottoms |= int(height(board, pile) > 0) << card_at(board, pile, 1)
        feed += forecast.feed[stock * FEED_ROW + top(board, pile)]
    record = waste * waste_terms.FIELDS
    in_waste, blocked = levels[record + waste_terms.CARDS], levels[record + waste_terms.BLOCKS_ONE]
    stranded = levels[record + waste_terms.BLOCKS_BOTH]
    soon, later, wanted = forecast.soon[stock], forecast.later[stock], wanted_home(board)

    _pair(rows, terms.STOCK_SIZE, (stock + 1) >> 1, 0)
    _pair(rows, terms.ROOM, empty_piles, max(0, board.state[PILE_COUNT] - 5))
    _pair(rows, terms.WASTE_SIZE, (waste + 1) >> 1, empty_piles)
    peak_cards = levels[record + waste_terms.PEAK_CARDS]
    _pair(rows, terms.WASTE_PEAK, levels[record + waste_terms.PEAK_RUNS], peak_cards // 5)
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
