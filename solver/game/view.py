"""What a player at the table can see."""

from itertools import chain
from typing import NamedTuple

from solver.game.cards import UNKNOWN, Card
from solver.game.moves import WASTE, Move
from solver.game.position import Position
from solver.game.rules import Rules


class View(NamedTuple):
    """It counts the unseen cards and has nowhere to keep them, so its holder cannot peek."""

    rules: Rules
    face_up: tuple[tuple[Card, ...], ...]
    face_down: tuple[int, ...]
    stock_size: int
    waste: tuple[Card, ...]
    foundations: tuple[int, ...]
    redeals_used: int = 0
    seen_stock: tuple[Card, ...] = ()  # After a redeal, every card of it has been in the waste.

    @property
    def knows_stock(self) -> bool:
        """Whether every card of the stock has been seen, as it has if there is none."""
        return len(self.seen_stock) == self.stock_size and UNKNOWN not in self.seen_stock

    def masked(self, stand_in: Card = UNKNOWN) -> Position:
        """A position with `stand_in` for each unseen card."""
        rules, face_up, face_down, stock_size, waste, foundations, redeals, seen_stock = self
        piles = tuple(
            [(stand_in,) * hidden + seen for seen, hidden in zip(face_up, face_down, strict=True)]
        )
        stock = seen_stock or (stand_in,) * stock_size
        return Position(rules, piles, face_down, stock, waste, foundations, redeals)


class FairGame(NamedTuple):
    """What a player's game came to, once `Position` has checked its moves."""

    won: bool
    score: int
    line: tuple[Move, ...]


def view_of(position: Position) -> View:
    rules, piles, face_down, stock, waste, foundations, redeals = position
    face_up = tuple([pile[hidden:] for pile, hidden in zip(piles, face_down, strict=True)])
    seen_stock = stock if redeals else ()
    return View(rules, face_up, face_down, len(stock), waste, foundations, redeals, seen_stock)


def has_unknown_cards(position: Position) -> bool:
    return UNKNOWN in position.stock or UNKNOWN in chain(*position.piles)


def unknown_on_top(position: Position) -> int | None:
    """The pile, or the waste, where a move has turned up a card that is not known."""
    for place, cards in (*enumerate(position.piles), (WASTE, position.waste)):
        if cards and cards[-1] == UNKNOWN:
            return place
    return None
