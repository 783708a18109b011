"""The table as the casual player sees it. A card that has not been seen is not here."""

import functools
from array import array
from typing import NamedTuple

from solver.game.cards import ALL_CARDS, FACES
from solver.game.moves import STOCK, WASTE
from solver.game.rules import Build, Rules
from solver.kernel.board import NO_CARD, accepts_of
from solver.kernel.support import has, inlined, zeros

ROW = ALL_CARDS
PLACES = STOCK + 1


class Table(NamedTuple):
    cards: memoryview  # A row for each place, bottom card first. An unseen card is UNKNOWN.
    heights: memoryview
    face_down: memoryview
    home: memoryview  # For each face, the copies that are home.
    redeals_left: memoryview  # One number.
    accepts: memoryview  # For each card, the cards that build on it.
    piles: int
    moves_runs: bool  # Whether a run moves as one, with no need of empty piles.


def new_table(rules: Rules) -> Table:
    cards, heights, face_down, home, redeals_left = (
        zeros("b", size) for size in (PLACES * ROW, PLACES, PLACES, FACES, 1)
    )
    accepts = _accepts(rules.build)
    return Table(cards, heights, face_down, home, redeals_left, accepts, rules.piles, rules.runs)


@functools.cache
def _accepts(build: Build) -> memoryview:
    """Nothing builds on UNKNOWN or NO_CARD."""
    return memoryview(array("q", [*accepts_of(build), 0, 0]))


@inlined
def card_at(table: Table, place: int, covered_by: int) -> int:
    """The card that has so many on top of it, or NO_CARD."""
    level = table.heights[place] - 1 - covered_by
    return table.cards[place * ROW + level] if level >= 0 else NO_CARD


@inlined
def builds_on(table: Table, card: int, parent: int) -> bool:
    return has(table.accepts[parent], card) == 1


@inlined
def can_go_home(table: Table, card: int) -> bool:
    return card < FACES and table.home[card] < (table.home[card - 4] if card >= 4 else 2)


@inlined
def can_redeal(table: Table) -> bool:
    """Once the stock is out."""
    return table.redeals_left[0] > 0 and table.heights[WASTE] > 0


@inlined
def run_length(table: Table, pile: int) -> int:
    """How many cards at the top of a pile are built in order."""
    length = min(table.heights[pile], 1)
    while builds_on(table, card_at(table, pile, length - 1), card_at(table, pile, length)):
        length += 1
    return length
