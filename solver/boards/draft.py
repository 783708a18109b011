"""From what a file said to a checked position."""

from dataclasses import dataclass, field
from typing import NamedTuple

from solver.errors import InputError, quoted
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
    cased_piles: list[list[str]] | None = None  # As spelled, where case may mark face-down cards.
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
    try:
        return _assemble(draft, chosen, allow_unknown)
    except InputError as error:
        raise InputError(f"{error}{draft.doubt}") from None


def _assemble(draft: Draft, chosen: Rules | None, allow_unknown: bool) -> ReadBoard:
    if not draft.piles:
        raise InputError("the board has no piles")
    rules, notice = _choose_rules(draft, chosen)
    position = Position(
        rules,
        tuple(map(tuple, draft.piles)),
        tuple(_face_down(draft, rules)),
        tuple(draft.stock),
        tuple(draft.waste),
        _foundations(draft.foundation_tops),
    )
    if not allow_unknown and (has_unknown_cards(position) or UNKNOWN in position.waste):
        raise InputError(
            "the board has unknown cards (##): give every card, or use `hint --fair` or "
            "`play --fair`"
        )
    check_position(position)
    return ReadBoard(position, notice)


def leading_unknowns(pile: list[Card]) -> int:
    return next((level for level, card in enumerate(pile) if card != UNKNOWN), len(pile))


def _face_down(draft: Draft, rules: Rules) -> list[int]:
    if draft.cased_piles is not None and rules.face_down:
        return [_lower_case_count(row, number) for number, row in enumerate(draft.cased_piles, 1)]
    if draft.face_down is not None:
        return draft.face_down
    return [leading_unknowns(pile) for pile in draft.piles]


def _lower_case_count(names: list[str], number: int) -> int:
    hidden = [name[-1].islower() or name == card_name(UNKNOWN) for name in names]
    if hidden != sorted(hidden, reverse=True) or (hidden and hidden[-1]):
        card = names[-1 - hidden[::-1].index(True)]
        raise InputError(
            f"pile {number}: in a Solvitaire file a lower-case suit means face down, "
            f"and {quoted(card)} cannot be face down there"
        )
    return sum(hidden)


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
    guess = next((each for each in _GUESSES if each.piles == len(draft.piles)), None)
    depth = _untouched_depth(draft, guess)
    if depth and not (guess and guess.depth == depth):
        raise InputError(_games_that_fit(len(draft.piles), depth))
    if guess:
        return guess, f"The board names no game; reading its {guess.piles} piles as {guess.name}."
    raise InputError(
        f"the board has {len(draft.piles)} piles and names no game "
        "(midshipman has 9, indian 10): give --game"
    )


def _untouched_depth(draft: Draft, guess: Rules | None) -> int | None:
    """The depth of every pile, if the board looks freshly dealt."""
    depth, *other_depths = {len(pile) for pile in draft.piles}
    if other_depths or draft.waste or draft.foundation_tops:
        return None
    # Play can leave the piles level too, by building on each of them from the stock.
    if (
        guess
        and depth > guess.depth
        and all(guess.build.allows(pile[-1], pile[-2]) for pile in draft.piles)
    ):
        return None
    return depth


def _games_that_fit(piles: int, depth: int) -> str:
    fitting = [
        name for name, rules in GAMES.items() if (rules.piles, rules.depth) == (piles, depth)
    ]
    choice = ", ".join(fitting) or f"house rules, as in piles={piles},depth={depth},build=any-suit"
    return (
        f"the board is a deal of {piles} piles of {depth} and names no game: "
        f"give --game with {'one of ' * (len(fitting) > 1)}{choice}"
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
