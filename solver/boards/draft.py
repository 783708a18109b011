"""From what a file said to a checked position."""

from dataclasses import dataclass, field
from typing import NamedTuple

from solver.errors import InputError
from solver.game.cards import UNKNOWN, Card, card_name, parse_card, rank_of, suit_of
from solver.game.position import Position
from solver.game.rules import GAMES, Rules
from solver.game.validate import check_position
from solver.game.view import has_unknown_cards

_GUESSES = (GAMES["midshipman"], GAMES["indian"])


@dataclass
class Draft:
    rules: Rules | None = None
    piles: list[list[Card]] = field(default_factory=list)
    face_down: list[int] | None = None
    stock: list[Card] = field(default_factory=list)
    waste: list[Card] = field(default_factory=list)
    foundation_tops: list[Card] = field(default_factory=list)
    stock_may_be_a_pile: bool = False  # No line is labelled as the stock, and some have no label.
    doubt: str = ""  # Added to any refusal: a line that was skipped, but may have been meant.


class ReadBoard(NamedTuple):
    position: Position
    notice: str | None  # Set when the rules were guessed or overridden.


def cards_from(names: list[str], where: str) -> list[Card]:
    try:
        return [parse_card(name) for name in names]
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


def assemble(draft: Draft, chosen: Rules | None, allow_unknown: bool) -> ReadBoard:
    if not draft.piles:
        raise InputError("the board has no piles")
    rules, notice = _choose_rules(draft, chosen)
    face_down = draft.face_down
    if face_down is None:
        face_down = [leading_unknowns(pile) for pile in draft.piles]
    position = Position(
        rules,
        tuple(map(tuple, draft.piles)),
        tuple(face_down),
        tuple(draft.stock),
        tuple(draft.waste),
        _foundations(draft.foundation_tops),
    )
    if not allow_unknown and (has_unknown_cards(position) or UNKNOWN in position.waste):
        raise InputError("the board has unknown cards (##): give every card, or use `hint --fair`")
    check_position(position)
    return ReadBoard(position, notice)


def leading_unknowns(pile: list[Card]) -> int:
    return next((level for level, card in enumerate(pile) if card != UNKNOWN), len(pile))


def _choose_rules(draft: Draft, chosen: Rules | None) -> tuple[Rules, str | None]:
    if chosen and draft.rules and chosen != draft.rules:
        return chosen, f"The board says {draft.rules.name}; reading it as {chosen.name}, as asked."
    if rules := chosen or draft.rules:
        return rules, None
    if draft.stock_may_be_a_pile and len(draft.piles) > min(each.piles for each in _GUESSES):
        raise InputError(
            "no line says which cards are the stock: put `stock:` before them, "
            "or on a line of its own if the stock is empty"
        )
    for rules in _GUESSES:
        if rules.piles == len(draft.piles):
            return (
                rules,
                f"The board names no game; reading its {rules.piles} piles as {rules.name}.",
            )
    raise InputError(
        f"the board has {len(draft.piles)} piles and names no game "
        "(midshipman has 9, indian 10): give --game"
    )


def _foundations(tops: list[Card]) -> tuple[int, ...]:
    if UNKNOWN in tops:
        raise InputError("a foundation's top card cannot be unknown")
    heights: list[int] = []
    for suit in range(4):
        cards = sorted((card for card in tops if suit_of(card) == suit), reverse=True)
        if len(cards) > 2:
            raise InputError(
                f"a suit has only two foundations, but these are topped by "
                f"{' '.join(map(card_name, cards[:6]))}: give just the top card of each"
            )
        heights += [rank_of(card) + 1 for card in cards] + [0] * (2 - len(cards))
    return tuple(heights)
