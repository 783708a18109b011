"""What a player at the table can see."""

from typing import NewType

from solver.game.cards import UNKNOWN
from solver.game.position import Position

# A position with UNKNOWN in place of every face-down card and every card of the stock.
View = NewType("View", Position)


def view_of(position: Position) -> View:
    rules, piles, face_down, stock, waste, foundations = position
    seen = tuple(
        (UNKNOWN,) * hidden + pile[hidden:] if hidden else pile
        for pile, hidden in zip(piles, face_down, strict=True)
    )
    return View(Position(rules, seen, face_down, (UNKNOWN,) * len(stock), waste, foundations))


def has_unknown_cards(position: Position) -> bool:
    return any(UNKNOWN in cards for cards in (*position.piles, position.stock))
