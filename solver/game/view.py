"""What a player can see."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from solver.errors import InputError
from solver.game.cards import FACES, UNKNOWN, Card
from solver.game.moves import WASTE, Move
from solver.game.position import Position, positions_along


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


def view_of(position: Position) -> Position:
    """With UNKNOWN for each unseen card, so that its holder cannot peek."""
    check_face_down_given(position)
    rules, piles, face_down, stock, waste, foundations, redeals = position
    pairs = zip(piles, face_down, strict=True)
    piles = tuple([(UNKNOWN,) * hidden + pile[hidden:] for pile, hidden in pairs])
    if not redeals:  # After one, every card of the stock has been in the waste.
        stock = (UNKNOWN,) * len(stock)
    return Position(rules, piles, face_down, stock, waste, foundations, redeals)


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
