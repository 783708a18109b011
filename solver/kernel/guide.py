"""An evaluation of how far play has strayed from a given order of first moves.

The board knows faces and not copies. So a pile's cards count as unmoved for as long as they match
the start from the bottom up, and a waste card that could be either twin is the one due later.
"""

from collections.abc import Sequence
from typing import NamedTuple

from solver.game.moves import STOCK, WASTE
from solver.game.position import Position
from solver.kernel.board import PILE_COUNT, ROW, Board, card_at, height
from solver.kernel.support import inlined, zeros

# Fields of Guide.progress, for the board that was last evaluated.
MOVED = 0  # The number of cards that have made their first moves.
IN_TURN = 1  # So many from the start of the order all have.

_PLACES_AHEAD = 3  # In the order: those whose cards are worth uncovering already.
_LATE, _MOST_LATE = 5, 10  # A late card counts as so many places late, and up to so many more.


class Pull(NamedTuple):
    """How hard a search is drawn towards the order. Each is a cost, for a card that is"""

    astray: int  # late, or turned too soon;
    unturned: int  # still to be turned before the next one can move;
    covering: int  # lying on the next one to move.


class Nudge(NamedTuple):
    """In place of a pull, which is strict. It times the order by the stock, and by nothing else."""

    late: int  # The cost of each card that the order has moved by now, and play has not.
    early: int  # The reverse.
    least_stock: int  # It lets go once the stock is smaller than this.


NO_PULL, NO_NUDGE = Pull(0, 0, 0), Nudge(0, 0, 0)


class Guide(NamedTuple):
    pull: Pull
    nudge: Nudge
    # These have a row for each place. The waste's row goes on with the stock.
    cards: memoryview  # The number that had not moved at the start, and then their faces.
    due: memoryview  # For each, its place in the order.
    # These are by place in the order.
    stock: memoryview  # The size of the stock when that card moves.
    waiting: memoryview  # 0 if it has moved, or else 1 and the number of moved cards on it.
    lowest: memoryview  # By level in the waste: the first cell of `cards` that it can be.
    progress: memoryview


NO_GUIDE = Guide(NO_PULL, NO_NUDGE, *(zeros("b", 0) for _ in Guide._fields[2:]))


def new_guide(
    start: Position, rows: Sequence[Sequence[int]], order: Sequence[int], force: Pull | Nudge
) -> Guide:
    """`rows` has the copies that `order` puts in turn: for each pile those that have not moved,
    from the bottom, and then those of the waste and stock."""
    sizes = STOCK * ROW, STOCK * ROW, len(order) + 1, len(order) + _PLACES_AHEAD, ROW, IN_TURN + 1
    forces = (force, NO_NUDGE) if isinstance(force, Pull) else (NO_PULL, force)
    guide = Guide(*forces, *(zeros("b", size) for size in sizes))
    due = {copy: place for place, copy in enumerate(order)}
    places = (*enumerate(start.piles), (WASTE, start.waste + start.stock))
    for (place, cards), copies in zip(places, rows, strict=True):
        guide.cards[place * ROW] = len(copies)
        for cell, (copy, card) in enumerate(zip(copies, cards, strict=False), place * ROW + 1):
            guide.cards[cell], guide.due[cell] = card, due[copy]
    behind = {copy: n for n, copy in enumerate(reversed(rows[-1]))}
    stock = len(start.stock)
    for place, copy in enumerate(order):
        guide.stock[place] = stock = min(stock, behind.get(copy, stock))  # Turned when needed.
    return guide


@inlined
def is_in_use(guide: Guide) -> bool:
    return len(guide.cards) > 0


@inlined
def is_pulling(guide: Guide) -> bool:
    """If so, `evaluate` fills in its `progress`."""
    return guide.pull.astray > 0


@inlined
def evaluate(board: Board, guide: Guide) -> int:
    for place in range(len(guide.waiting)):
        guide.waiting[place] = 0
    unmoved = _mark_piles(board, guide) + _mark_talon(board, guide)
    if is_pulling(guide):
        return -_cost_of_pull(board, guide, len(guide.waiting) - _PLACES_AHEAD - unmoved)
    return -_cost_of_nudge(board, guide)


@inlined
def _cost_of_nudge(board: Board, guide: Guide) -> int:
    nudge, stock, cost = guide.nudge, height(board, STOCK), 0
    for place in range(len(guide.waiting) - _PLACES_AHEAD):
        is_there, is_due = guide.waiting[place] > 0, guide.stock[place] >= stock
        cost += nudge.late * (is_there & is_due) + nudge.early * (not (is_there | is_due))
    return cost * (stock >= nudge.least_stock)


@inlined
def _cost_of_pull(board: Board, guide: Guide, moved: int) -> int:
    waiting, pull = guide.waiting, guide.pull
    in_turn, lateness, covering = moved, 0, 0
    for place in range(moved - 1, -1, -1):
        if waiting[place]:
            in_turn = place
            lateness += _LATE + min(moved - place, _MOST_LATE)
    for ahead in range(_PLACES_AHEAD):
        covering += max(0, waiting[in_turn + ahead] - 1) * (_PLACES_AHEAD - ahead)
    guide.progress[MOVED], guide.progress[IN_TURN] = moved, in_turn
    to_turn = height(board, STOCK) - guide.stock[moved]
    cost = pull.astray * lateness // _LATE + pull.covering * covering // _PLACES_AHEAD
    return cost + max(pull.unturned * to_turn, -pull.astray * to_turn)


@inlined
def _mark_piles(board: Board, guide: Guide) -> int:
    """Mark the cards that are waiting, and return their number."""
    count = 0
    for pile in range(board.state[PILE_COUNT]):
        row, level = pile * ROW, 0
        most = min(guide.cards[row], height(board, pile))
        while level < most and card_at(board, pile, level + 1) == guide.cards[row + level + 1]:
            level += 1
            guide.waiting[guide.due[row + level]] = 1
        if level:
            guide.waiting[guide.due[row + level]] += height(board, pile) - level
        count += level
    return count


@inlined
def _mark_talon(board: Board, guide: Guide) -> int:
    """Likewise. The waste is matched from each end, which tries both twins."""
    row, waste, stock = WASTE * ROW, height(board, WASTE), height(board, STOCK)
    cell = 0
    for level in range(1, waste + 1):
        cell += 1
        while guide.cards[row + cell] != card_at(board, WASTE, level):
            cell += 1
        guide.lowest[level] = cell
    cell = guide.cards[row] - stock + 1
    for unturned in range(cell, cell + stock):
        guide.waiting[guide.due[row + unturned]] = 1
    for level in range(waste, 0, -1):
        cell -= 1
        while guide.cards[row + cell] != card_at(board, WASTE, level):
            cell -= 1
        guide.waiting[max(guide.due[row + cell], guide.due[row + guide.lowest[level]])] = 1
    return waste + stock
