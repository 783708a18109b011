"""Whole casual games. Only the dealer has the deal: the player is handed the table alone."""

from solver.game.cards import ALL_CARDS, FACES, UNKNOWN
from solver.game.moves import FOUNDATION, STOCK, WASTE
from solver.game.position import Position
from solver.game.rules import MAX_REDEALS
from solver.kernel.board import unpack_move
from solver.kernel.casual.habits import GIVE_UP, REDEAL, Tips, choose, scramble
from solver.kernel.casual.table import PLACES, ROW, Table, new_table
from solver.kernel.support import inlined

# Of each kind of move in `habits`, a game has no more than three a card. A redeal adds two:
# one back to the stock, and one more turn.
LONGEST_TRAIL = (16 + 2 * MAX_REDEALS) * ALL_CARDS


def lay_out(start: Position) -> Table:
    """The deal with every card showing, for the dealer."""
    dealt = new_table(start.rules)
    dealt.redeals_left[0] = start.redeals_left
    cells = dealt.cards.cast("B")
    for place, cards in (*enumerate(start.piles), (WASTE, start.waste), (STOCK, start.stock[::-1])):
        cells[place * ROW : place * ROW + len(cards)] = bytes(cards)
        dealt.heights[place] = len(cards)
    dealt.face_down.cast("B")[: len(start.piles)] = bytes(start.face_down)
    for card in start.cards_home():
        dealt.home[card] += 1
    return dealt


def play_out(dealt: Table, table: Table, tips: Tips, noise: int, trail: memoryview) -> int:
    """Play one game on `table`, and return the length of its trail. Noise 0 plays as usual."""
    _show(dealt, table)
    move = GIVE_UP
    for length in range(LONGEST_TRAIL):
        if noise:
            noise = scramble(noise) | 1
        if move != REDEAL or table.heights[WASTE] == 0:
            move = choose(table, tips, noise)
            table.redeals_left[0] -= move == REDEAL
        if move == GIVE_UP:
            return length
        trail[length] = move
        _make(dealt, table, move)
    return LONGEST_TRAIL


@inlined
def _show(dealt: Table, table: Table) -> None:
    table.redeals_left[0] = dealt.redeals_left[0]
    for face in range(FACES):
        table.home[face] = dealt.home[face]
    for place in range(PLACES):
        table.heights[place] = dealt.heights[place]
        table.face_down[place] = dealt.face_down[place]
        for level in range(dealt.heights[place]):
            cell = place * ROW + level
            unseen = place == STOCK or level < dealt.face_down[place]
            table.cards[cell] = UNKNOWN if unseen else dealt.cards[cell]


@inlined
def _make(dealt: Table, table: Table, move: int) -> None:
    source, target, count = unpack_move(move)
    left = table.heights[source] - count
    table.heights[source] = left
    is_new = table.cards[source * ROW + left] == UNKNOWN  # A card of the stock, on its first turn.
    taken_from = dealt.cards if is_new else table.cards
    for level in range(left, left + count):
        card = taken_from[source * ROW + level]
        if target == FOUNDATION:
            table.home[card] += 1
        else:
            table.cards[target * ROW + table.heights[target]] = card
            table.heights[target] += 1
    if 0 < left == table.face_down[source]:
        table.face_down[source] = left - 1
        table.cards[source * ROW + left - 1] = dealt.cards[source * ROW + left - 1]
