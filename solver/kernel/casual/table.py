"""The table as the casual player sees it. A card that has not been seen is not here."""

import functools
from array import array
from typing import NamedTuple

from solver.game.cards import ALL_CARDS, FACES
from solver.game.moves import STOCK
from solver.game.rules import Build
from solver.kernel.board import NO_CARD, accepts_of
from solver.kernel.support import has, inlined, zeros

ROW = ALL_CARDS
PLACES = STOCK + 1


class Table(NamedTuple):
    cards: memoryview  # A row for each place, bottom card first. An unseen card is UNKNOWN.
    heights: memoryview
    face_down: memoryview
    home: memoryview  # For each face, the copies that are home.
    accepts: memoryview  # For each card, the cards that build on it.
    piles: int


def new_table(build: Build, piles: int) -> Table:
    cards, heights, face_down, home = (
        zeros("b", size) for size in (PLACES * ROW, PLACES, PLACES, FACES)
    )
    return Table(cards, heights, face_down, home, _accepts(build), piles)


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
def run_length(table: Table, pile: int) -> int:
    """How many cards at the top of a pile are built in order."""
    length = min(table.heights[pile], 1)
    while builds_on(table, card_at(table, pile, length - 1), card_at(table, pile, length)):
        length += 1
    return length
