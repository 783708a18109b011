"""An evaluation of how far play has strayed from a given order of first moves.

The board knows faces and not copies. So a pile's cards count as unmoved for as long as they match
the start from the bottom up, and each card of the waste is taken for the earliest that it can be.
"""

from collections.abc import Sequence
from typing import NamedTuple

from solver.game.moves import STOCK, WASTE
from solver.game.position import Position
from solver.kernel.board import PILE_COUNT, ROW, Board, card_at, height
from solver.kernel.support import inlined, zeros


class Pull(NamedTuple):
    """How hard a search is drawn towards the order."""

    late: int  # The cost of each card that the order has moved by now, and play has not.
    early: int  # The reverse.
    on_piles: bool = True  # Or only on the cards of the waste.
    percent_of_stock: int = 100  # It lets go once more than this has been turned.


class Guide(NamedTuple):
    late: int
    early: int
    least_stock: int
    # These have a row for each place. The waste's row goes on with the stock.
    cards: memoryview  # Their number, and then the cards at the start.
    due: memoryview  # For each, the size of the stock when it moves in the order.


NO_GUIDE = Guide(0, 0, 0, zeros("b", 0), zeros("b", 0))


def new_guide(start: Position, order: Sequence[int], pull: Pull) -> Guide:
    """Copies are numbered pile by pile from the bottom, then the waste and the stock."""
    least = len(start.stock) * (100 - pull.percent_of_stock) // 100
    guide = Guide(pull.late, pull.early, least, zeros("b", STOCK * ROW), zeros("b", STOCK * ROW))
    cells = []
    for place, cards in (*enumerate(start.piles), (WASTE, start.waste + start.stock)):
        guide.cards[place * ROW] = len(cards) * (pull.on_piles or place == WASTE)
        for cell, card in enumerate(cards, place * ROW + 1):
            guide.cards[cell] = card
            cells.append(cell)
    stock = len(start.stock)
    for copy in order:
        stock = min(stock, len(cells) - 1 - copy)  # A card is turned only when it is needed.
        guide.due[cells[copy]] = stock
    return guide


@inlined
def evaluate(board: Board, guide: Guide) -> int:
    stock, cost = height(board, STOCK), 0
    for pile in range(board.state[PILE_COUNT]):
        is_there = True
        for level in range(1, guide.cards[pile * ROW] + 1):
            is_there &= _lies_at(board, pile, level, guide.cards[pile * ROW + level])
            cost += _cost(guide, is_there, guide.due[pile * ROW + level] >= stock)
    level = 1
    for cell in range(WASTE * ROW + 1, WASTE * ROW + 1 + guide.cards[WASTE * ROW] - stock):
        is_there = _lies_at(board, WASTE, level, guide.cards[cell])
        cost += _cost(guide, is_there, guide.due[cell] >= stock)
        level += is_there
    return -cost * (stock >= guide.least_stock)


@inlined
def _lies_at(board: Board, place: int, level: int, card: int) -> bool:
    return (level <= height(board, place)) & (card_at(board, place, level) == card)


@inlined
def _cost(guide: Guide, is_there: bool, is_due: bool) -> int:
    return guide.late * (is_there & is_due) + guide.early * (not (is_there | is_due))
