"""What a player can see."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from solver.errors import InputError
from solver.game.cards import FACES, UNKNOWN, Card
from solver.game.moves import WASTE, Move
from solver.game.position import Position, positions_along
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

    def masked(self) -> Position:
        """A position with UNKNOWN for each unseen card."""
        rules, face_up, face_down, stock_size, waste, foundations, redeals, seen_stock = self
        piles = tuple(
            [(UNKNOWN,) * hidden + seen for seen, hidden in zip(face_up, face_down, strict=True)]
        )
        stock = seen_stock or (UNKNOWN,) * stock_size
        return Position(rules, piles, face_down, stock, waste, foundations, redeals)


class FairGame(NamedTuple):
    """What a player's game came to, once `Position` has checked its moves."""

    won: bool
    score: int
    line: tuple[Move, ...]


class NotGiven(tuple[int, ...]):
    """The `face_down` of a board that did not give it: zeros, which no fair answer may go by.

    It stays with the position through every move, and no writer passes it on as a fact.
    """


def check_face_down_given(position: Position) -> None:
    if isinstance(position.face_down, NotGiven):
        need = "they stop a run" if position.rules.runs else "a fair answer may not use them"
        raise InputError(
            f"the game has begun, and its face-down cards are not given, though {need}: add "
            '"face_down" in JSON, or in text a | before the first face-up card of each pile'
        )


def view_of(position: Position) -> View:
    check_face_down_given(position)
    rules, piles, face_down, stock, waste, foundations, redeals = position
    face_up = tuple([pile[hidden:] for pile, hidden in zip(piles, face_down, strict=True)])
    seen_stock = stock if redeals else ()
    return View(rules, face_up, face_down, len(stock), waste, foundations, redeals, seen_stock)


def has_unknown_cards(position: Position) -> bool:
    return count_unknown(position) > 0


def count_unknown(position: Position) -> int:
    return sum(row.count(UNKNOWN) for row in (*position.piles, position.waste, position.stock))


def leading_unknowns(pile: Sequence[Card]) -> int:
    return next((count for count, card in enumerate(pile) if card != UNKNOWN), len(pile))


def filled_in(position: Position, cards: Iterator[Card]) -> Position:
    """Its unknown cards become these: in the piles from the bottom row up, the waste, the stock."""
    piles = list(map(list, position.piles))
    for level in range(max(map(len, piles))):
        for pile in piles:
            if pile[level : level + 1] == [UNKNOWN]:
                pile[level] = next(cards)
    waste, stock = (
        tuple([next(cards) if card == UNKNOWN else card for card in row])
        for row in (position.waste, position.stock)
    )
    return position._replace(piles=tuple(map(tuple, piles)), waste=waste, stock=stock)


def missing_cards(position: Position) -> list[Card]:
    """What its unknown cards are, lowest first."""
    known = Counter(chain(*position.piles, position.waste, position.stock, position.cards_home()))
    return [card for card in range(FACES) for _ in range(2 - known[card])]


def up_to_an_unknown_card(position: Position, line: Sequence[Move]) -> list[Move]:
    """The line as far as the move that turns one up, or all of it."""
    for count, later in enumerate(positions_along(position, line), 1):
        if unknown_on_top(later) is not None:
            return list(line[:count])
    return list(line)


def unknown_on_top(position: Position) -> int | None:
    """The pile, or the waste, where a move has turned up a card that is not known."""
    for place, cards in (*enumerate(position.piles), (WASTE, position.waste)):
        if cards and cards[-1] == UNKNOWN:
            return place
    return None
