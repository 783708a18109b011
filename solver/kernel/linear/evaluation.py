"""The weighted sum of the terms in terms.py."""

from typing import NamedTuple

from solver.game.cards import ALL_CARDS, FACES, KING
from solver.game.moves import STOCK, WASTE
from solver.kernel.board import (
    CLUBS,
    EVERY_CARD,
    HOME_ONCE,
    HOME_TWICE,
    PILE_COUNT,
    Board,
    card_at,
    height,
    next_in_suit,
    reach_of,
    row_key,
    top,
    wanted_home,
    waste_levels_known,
)
from solver.kernel.forecast import FEED_ROW, FEED_UNIT, Forecast
from solver.kernel.linear.terms import Weights, blend, earliness_of
from solver.kernel.support import count_bits, has, inlined, stir, zeros

_SEVEN_AND_UP = EVERY_CARD & -(1 << 24)

# Fields of a pile's record in LinearMemo.piles, a cache by hash.
_PILE_VALUE = 0
_PILE_CARDS = 1
_PILE_LOOSE = 2  # The card that would have to move to undo the topmost break, as a mask.
_PILE_KEY = 3
_PILE_ONCE = 4  # The foundations when it was worked out.
_PILE_TWICE = 5
_PILE_FIELDS = 8  # Padded to a cache line.

# Fields of a level's record in LinearMemo.waste. Each covers the waste up to that level.
_LEVEL_VALUE = 0
_LEVEL_CARDS = 1
_LEVEL_BLOCKS_ONE = 2  # Cards of which at most one copy can go home.
_LEVEL_BLOCKS_BOTH = 3
_LEVEL_PEAK = 4
_LEVEL_FIELDS = 5


class LinearMemo(NamedTuple):
    """A move changes little, so the parts of the value that it leaves alone are remembered."""

    piles: memoryview
    waste: memoryview
    waste_keys: memoryview


def new_memo(records: int) -> LinearMemo:
    piles = zeros("q", records * _PILE_FIELDS)
    return LinearMemo(piles, zeros("q", (ALL_CARDS + 1) * _LEVEL_FIELDS), zeros("q", ALL_CARDS + 1))


@inlined
def forget(memo: LinearMemo) -> None:
    """Drop what is remembered, as the weights or the forecast may have changed."""
    for level in range(len(memo.waste_keys)):
        memo.waste_keys[level] = -1
    for record in range(len(memo.piles) // _PILE_FIELDS):
        memo.piles[record * _PILE_FIELDS + _PILE_KEY] = -1


@inlined
def evaluate(board: Board, weights: Weights, forecast: Forecast, memo: LinearMemo) -> int:
    # Besides its own cards, a pile's value depends on the stock's height in fours, and on the
    # foundations only where they come within three ranks of those cards.
    setting = (height(board, STOCK) >> 2) * 0x5DEECE66D1F3A7
    once, twice = board.state[HOME_ONCE], board.state[HOME_TWICE]
    records = memo.piles
    total = on_piles = twins = loose_cards = openings = empty_piles = bottoms = feed = 0
    stock, waste = height(board, STOCK), height(board, WASTE)
    for pile in range(board.state[PILE_COUNT]):
        key = row_key(board, pile) ^ setting
        record = (stir(key >> 3) >> 21) & (len(records) - _PILE_FIELDS) & 0xFFFFF
        moved = (once ^ records[record + _PILE_ONCE]) | (twice ^ records[record + _PILE_TWICE])
        moved |= moved << 4
        touched = (moved | (moved & EVERY_CARD) << 8) & records[record + _PILE_CARDS]
        if (records[record + _PILE_KEY] ^ key) | touched:
            records[record + _PILE_ONCE], records[record + _PILE_TWICE] = once, twice
            pile_value, cards, loose = _value_pile(board, forecast, weights, pile)
            records[record + _PILE_KEY] = key
            records[record + _PILE_VALUE] = pile_value
            records[record + _PILE_CARDS] = cards
            records[record + _PILE_LOOSE] = loose
        cards = records[record + _PILE_CARDS]
        total += records[record + _PILE_VALUE]
        twins |= on_piles & cards
        on_piles |= cards
        loose_cards |= records[record + _PILE_LOOSE]
        openings |= board.accepts[top(board, pile)]
        empty_piles += height(board, pile) == 0
        bottoms |= cards & (1 << card_at(board, pile, 1))
        feed += forecast.feed[stock * FEED_ROW + top(board, pile)]

    total += _value_waste(board, forecast, memo, weights)
    level = waste * _LEVEL_FIELDS
    blocked, later = memo.waste[level + _LEVEL_BLOCKS_ONE], forecast.later[stock]
    stranded = memo.waste[level + _LEVEL_BLOCKS_BOTH]
    paired = (
        total
        + _value_foundations(board, weights, on_piles)
        + weights.fed_top * (4 * feed // FEED_UNIT)
        + weights.home_in_sight * reach_of(wanted_home(board), on_piles | later)
        + weights.opening_in_waste * count_bits(openings & memo.waste[level + _LEVEL_CARDS])
        + weights.blocked_on_piles * count_bits(blocked & on_piles)
        + weights.stranded_on_piles * count_bits(stranded & on_piles)
        + weights.blocked_bottom * count_bits(blocked & bottoms)
        + weights.blocked_to_come * count_bits(blocked & later)
        + weights.twin_on_piles * count_bits(twins)
        + weights.empty_pile * empty_piles
        + weights.first_empty_pile * (empty_piles >= 1)
        + weights.second_empty_pile * (empty_piles >= 2)
        + weights.opening * count_bits(openings)
        + weights.opening_soon * count_bits(openings & forecast.soon[stock])
        + weights.opening_later * count_bits(openings & later)
        + weights.opening_for_break * count_bits(openings & loose_cards)
        + weights.opening_for_waste * has(openings, top(board, WASTE))
        + weights.opening_under_waste * has(openings, card_at(board, WASTE, max(waste - 1, 0)))
    )
    return blend(paired, earliness_of(board))


@inlined
def _value_foundations(board: Board, weights: Weights, on_piles: int) -> int:
    once, twice = board.state[HOME_ONCE], board.state[HOME_TWICE]
    home_twice = count_bits(twice)
    return (
        weights.home * (count_bits(once) + home_twice)
        + weights.home_twice * home_twice
        + weights.home_high * count_bits(once & _SEVEN_AND_UP)
        + weights.home_in_reach * reach_of(wanted_home(board), on_piles)
    )


@inlined
def _wait(board: Board, forecast: Forecast, card: int) -> int:
    due = forecast.due[card + FACES * has(board.state[HOME_ONCE], card)]
    return max(0, (height(board, STOCK) >> 2) - (due >> 2))


@inlined
def _value_pile(
    board: Board, forecast: Forecast, weights: Weights, pile: int
) -> tuple[int, int, int]:
    """The pile's value, its cards, and the lowest card of the run on its topmost break."""
    size = height(board, pile)
    if size == 0:
        return 0, 0, 0
    bottom = beneath = card_at(board, pile, 1)
    bottom_wait = soonest = _wait(board, forecast, bottom)
    total = weights.pile_rank * (bottom >> 2) + weights.pile_wait * bottom_wait
    cards = 1 << bottom
    breaks = 0
    run_start = 1
    for level in range(2, size + 1):
        card = card_at(board, pile, level)
        rank, wait = card >> 2, _wait(board, forecast, card)
        is_break = 1 - has(board.accepts[beneath], card)
        breaks += is_break
        run_start = level if is_break else run_start
        lower_ranks = cards & ((1 << 4 * rank) - 1)
        total += (
            weights.pile_rank * rank
            + weights.pile_wait * wait
            + weights.pile_rise * max(0, rank - (beneath >> 2))
            + weights.pile_drop * max(0, (beneath >> 2) - rank - 1)
            + weights.over_lower * (lower_ranks != 0)
            + weights.over_own_suit * (lower_ranks & (CLUBS << (card & 3)) != 0)
            + weights.over_sooner * max(0, wait - soonest)
            + weights.raised_king * (rank == KING)
        )
        soonest = min(soonest, wait)
        cards |= 1 << card
        beneath = card
    total += weights.pile_break * breaks + _value_burials(board, forecast, weights, pile)

    if breaks == 0:
        total += (
            weights.tidy_pile
            + weights.tidy_rank * (bottom >> 2)
            + weights.tidy_king * (bottom >> 2 == KING)
            + weights.tidy_wait * bottom_wait
            + weights.tidy_card * size
            + weights.lone_card * (size == 1)
        )
        return total, cards, 0
    total += weights.untidy_bottom_rank * (bottom >> 2) + weights.last_break * (breaks == 1)
    total += weights.untidy_top_run * (size - run_start) + weights.untidy_top_rank * (beneath >> 2)
    return total, cards, 1 << card_at(board, pile, run_start)


@inlined
def _nearness(wanted: int, card: int) -> int:
    """3 for a wanted card, 2 and 1 for the next two of its suit, otherwise 0."""
    return 3 * has(wanted, card) + 2 * has(wanted << 4, card) + has(wanted << 8, card)


@inlined
def _value_burials(board: Board, forecast: Forecast, weights: Weights, pile: int) -> int:
    """The cost of pile cards that the foundations will soon want, under others."""
    first, second = next_in_suit(board.state[HOME_ONCE]), next_in_suit(board.state[HOME_TWICE])
    size = height(board, pile)
    highest_above = top(board, pile) >> 2
    total = 0
    for above in range(1, size):
        card = card_at(board, pile, size - above)
        total += weights.covered_next * above * has(first | second, card)
        if highest_above >= card >> 2:
            total += (
                weights.buried_first * above * _nearness(first, card)
                + weights.buried_second * above * _nearness(second, card)
                + weights.buried_ready * (_wait(board, forecast, card) == 0)
            )
        highest_above = max(highest_above, card >> 2)
    return total


@inlined
def _value_waste(board: Board, forecast: Forecast, memo: LinearMemo, weights: Weights) -> int:
    levels = memo.waste
    size = height(board, WASTE)
    for level in range(waste_levels_known(board, memo.waste_keys) + 1, size + 1):
        _value_waste_level(board, forecast, memo, weights, level)

    wanted = wanted_home(board)
    near_top = 0
    for depth in range(4):
        near_top += (4 - depth) * has(wanted, card_at(board, WASTE, max(size - depth, 0)))
    record = size * _LEVEL_FIELDS
    return (
        levels[record + _LEVEL_VALUE]
        + weights.waste_peak * levels[record + _LEVEL_PEAK]
        + weights.waste_wanted * count_bits(wanted & levels[record + _LEVEL_CARDS])
        + weights.waste_wanted_near_top * near_top
    )


@inlined
def _value_waste_level(
    board: Board, forecast: Forecast, memo: LinearMemo, weights: Weights, level: int
) -> None:
    """Fill in a level's record from the one below it."""
    levels = memo.waste
    record = level * _LEVEL_FIELDS
    below = record - _LEVEL_FIELDS
    card, beneath = card_at(board, WASTE, level), card_at(board, WASTE, level - 1)
    blocked_one = levels[below + _LEVEL_BLOCKS_ONE]
    blocked_both = levels[below + _LEVEL_BLOCKS_BOTH]
    twin = has(levels[below + _LEVEL_CARDS], card)

    from_here_up = (CLUBS << card) & EVERY_CARD
    newly_blocked = from_here_up & ~(blocked_both if twin else blocked_one)
    blocks = delay = 0
    higher = card
    while has(newly_blocked, higher):
        blocks += 1
        delay += forecast.due[higher + FACES * (1 - twin)]
        higher += 4
    total = (
        weights.waste_card
        + weights.waste_rank * (card >> 2)
        + weights.waste_rise * max(0, (card >> 2) - (beneath >> 2))
        + weights.waste_follows * has(board.accepts[card], beneath)
        + weights.waste_over_own_suit * has(blocked_one << 4, card)
        + weights.waste_over_pair * has(blocked_both << 4, card)
        + weights.waste_twin * twin
        + weights.waste_blocks * blocks
        + weights.waste_delays * (delay >> 4)
    )
    blocked_one |= from_here_up
    blocked_both |= from_here_up * twin
    held = count_bits(blocked_one) + count_bits(blocked_both) - level

    levels[record + _LEVEL_VALUE] = (
        levels[below + _LEVEL_VALUE] + total + weights.waste_held * (held >> 3)
    )
    levels[record + _LEVEL_CARDS] = levels[below + _LEVEL_CARDS] | 1 << card
    levels[record + _LEVEL_BLOCKS_ONE] = blocked_one
    levels[record + _LEVEL_BLOCKS_BOTH] = blocked_both
    levels[record + _LEVEL_PEAK] = max(levels[below + _LEVEL_PEAK], held)
