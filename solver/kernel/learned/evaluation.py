"""The network's estimate of the log-odds of a win, if a card is turned now.

Once the stock is out, or a hidden card has been uncovered, it is of a win if play goes on.
"""

from typing import NamedTuple

from solver.game.cards import ALL_CARDS
from solver.game.moves import STOCK, WASTE
from solver.game.rules import MAX_PILES
from solver.kernel.board import (
    EVERY_CARD,
    HOME_ONCE,
    HOME_TWICE,
    PILE_COUNT,
    Board,
    height,
    row_key,
    waste_levels_known,
)
from solver.kernel.forecast import Forecast
from solver.kernel.learned.describing import FIELDS, PileCards, note_level, note_pile, note_whole
from solver.kernel.learned.network import PHASES, WORDS, Network, add_rows, output
from solver.kernel.learned.terms import LONGEST_LIST
from solver.kernel.support import inlined, stir, zeros

# Fields of a record in LearnedMemo.piles, a cache by hash. Each pile has records of its own.
_KEY = 0
_CARDS = 1
_CLEAR = 2
_LOOSE = 3
_ONCE = 4  # The foundations when it was worked out.
_TWICE = 5
_PILE_FIELDS = 6

# Rows of `sums`: one for each level of the waste, of which level 0 stays zero, then these.
_TOTAL = ALL_CARDS + 1
_FIRST_PILE_SUM = _TOTAL + 1


class LearnedMemo(NamedTuple):
    """A move changes little, so the sums for the parts that it leaves alone are remembered."""

    piles: memoryview
    levels: memoryview  # A record for each level of the waste.
    waste_keys: memoryview
    sums: memoryview
    parts: memoryview  # A list of the rows of `sums` that make up this position.
    rows: memoryview  # A list of the rows that the last evaluation had to add: all, after `forget`.


def new_memo(records_a_pile: int) -> LearnedMemo:
    records = MAX_PILES * records_a_pile
    return LearnedMemo(
        piles=zeros("q", records * _PILE_FIELDS),
        levels=zeros("q", (ALL_CARDS + 1) * FIELDS),
        waste_keys=zeros("q", ALL_CARDS + 1),
        sums=zeros("q", (_FIRST_PILE_SUM + records) * WORDS),
        parts=zeros("i", MAX_PILES + 1),
        rows=zeros("i", LONGEST_LIST),
    )


@inlined
def forget(board: Board, memo: LearnedMemo) -> None:
    for level in range(len(memo.waste_keys)):
        memo.waste_keys[level] = -1
    for record in range(board.state[PILE_COUNT] * _records_a_pile(memo)):
        memo.piles[record * _PILE_FIELDS + _KEY] = -1


@inlined
def evaluate(board: Board, network: Network, forecast: Forecast, memo: LearnedMemo) -> int:
    rows, sums = memo.rows, memo.sums
    rows[0] = 1
    piled = _sum_piles(board, network, forecast, memo)
    _sum_waste(board, network, forecast, memo)
    start = rows[0]
    note_whole(board, forecast, rows, memo.levels, piled)
    add_rows(network.table, rows, start, sums, height(board, WASTE), _TOTAL)
    add_rows(sums, memo.parts, 1, sums, _TOTAL, _TOTAL)
    return output(network, sums, _TOTAL, phase_of(board))


@inlined
def phase_of(board: Board) -> int:
    """0 once the stock is out, and then one for each ten cards in it."""
    return min(PHASES - 1, (height(board, STOCK) + 9) // 10)


@inlined
def _records_a_pile(memo: LearnedMemo) -> int:
    return len(memo.piles) // (MAX_PILES * _PILE_FIELDS)


@inlined
def _sum_piles(board: Board, network: Network, forecast: Forecast, memo: LearnedMemo) -> PileCards:
    # Besides its own cards, a pile's rows depend on the stock's height in fours, and on the
    # foundations only where they come within seven ranks of those cards.
    setting = ((height(board, STOCK) + 3) >> 2) * 0x5DEECE66D1F3A7
    once, twice = board.state[HOME_ONCE], board.state[HOME_TWICE]
    records, rows = memo.piles, memo.rows
    each = _records_a_pile(memo)
    on_piles = twins = clear = loose = 0
    for pile in range(board.state[PILE_COUNT]):
        key = row_key(board, pile) ^ setting
        slot = pile * each + ((stir(key >> 3) >> 24) & (each - 1))
        record = slot * _PILE_FIELDS
        moved = (once ^ records[record + _ONCE]) | (twice ^ records[record + _TWICE])
        for ranks in (4, 8, 12):
            moved |= (moved & EVERY_CARD >> ranks) << ranks
        if (records[record + _KEY] ^ key) | (moved & records[record + _CARDS]):
            records[record + _ONCE], records[record + _TWICE] = once, twice
            start = rows[0]
            records[record + _KEY] = key
            records[record + _CARDS], records[record + _CLEAR], records[record + _LOOSE] = (
                note_pile(board, forecast, rows, pile)
            )
            add_rows(network.table, rows, start, memo.sums, 0, _FIRST_PILE_SUM + slot)
        memo.parts[1 + pile] = _FIRST_PILE_SUM + slot
        twins |= on_piles & records[record + _CARDS]
        on_piles |= records[record + _CARDS]
        clear |= records[record + _CLEAR]
        loose |= records[record + _LOOSE]
    memo.parts[0] = 1 + board.state[PILE_COUNT]
    return PileCards(on_piles, twins, clear, loose)


@inlined
def _sum_waste(board: Board, network: Network, forecast: Forecast, memo: LearnedMemo) -> None:
    levels, rows = memo.levels, memo.rows
    size = height(board, WASTE)
    for level in range(waste_levels_known(board, memo.waste_keys) + 1, size + 1):
        start = rows[0]
        note_level(board, forecast, rows, levels, level)
        add_rows(network.table, rows, start, memo.sums, level - 1, level)
