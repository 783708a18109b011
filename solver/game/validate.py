"""Is this a position of its game? Anything that passes is safe for the compiled search."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, pairwise

from solver.errors import InputError
from solver.game.cards import ALL_CARDS, FACES, UNKNOWN, Card, card_name
from solver.game.moves import Move, place_in_words
from solver.game.position import Position, positions_along
from solver.game.view import has_unknown_cards, unknown_on_top

_TWO_PACKS = sorted(list(range(FACES)) * 2)
_MOST_LOCATED = 6


def check_position(position: Position) -> None:
    """Raise InputError unless the cards are two packs, in a shape that the rules allow.

    A card may be UNKNOWN only where a player could not see it now.
    """
    heights = position.foundations
    if len(heights) != 8 or not all(0 <= heights[n + 1] <= heights[n] <= 13 for n in (0, 2, 4, 6)):
        raise InputError("foundations must be eight heights: two a suit, the taller first")
    _check_packs(position)
    rules, piles, face_down, *_ = position
    if len(piles) != rules.piles:
        raise InputError(f"{rules.name} has {rules.piles} piles, but the board has {len(piles)}")
    if not 0 <= position.redeals_left <= rules.redeals:
        raise InputError(f"the redeals left must be from 0 to {rules.redeals} in {rules.name}")
    if len(face_down) != len(piles):
        raise InputError(f"face_down needs one count for each of the {len(piles)} piles")
    if position.waste[-1:] == (UNKNOWN,):
        raise InputError(
            "the waste's top card is unknown: name it, and write the waste bottom card first"
        )
    for number, (pile, hidden) in enumerate(zip(piles, face_down, strict=True), 1):
        if hidden and not 0 < hidden < len(pile):
            raise InputError(
                f"pile {number} cannot have {hidden} face down: its top card is face up"
            )
        if UNKNOWN in pile[hidden:]:
            raise InputError(f"pile {number} has an unknown card among its face-up cards")


def could_have_made(position: Position) -> bool:
    """False if its game's deal and moves cannot lead to this position, which has been checked."""
    rules = position.rules
    return (
        len(position.stock) + len(position.waste) <= rules.stock_size
        and all(hidden <= rules.face_down for hidden in position.face_down)
        and all(
            (card, beneath) in rules.build.pairs
            for pile in position.piles
            for beneath, card in pairwise(pile[rules.depth - 1 :])
        )
    )


def check_fully_known(position: Position) -> None:
    check_position(position)
    if has_unknown_cards(position):
        raise InputError("the solver needs every card, and this position has unknown ones")


def check_won(end: Position) -> None:
    """For the position at the end of a line that is given as a win."""
    if not end.is_won:
        raise InputError(f"its line ends with {end.score} of {ALL_CARDS} cards home")


def checked_history(start: Position, line: str | Iterable[Move]) -> list[Position]:
    """The start and the position after each move, none of which may turn up an unknown card."""
    check_position(start)
    history = [start]
    for number, position in enumerate(positions_along(start, line), 1):
        if (place := unknown_on_top(position)) is not None:
            raise InputError(
                f"move {number} turns up an unknown card on {place_in_words(place)}: "
                "put that card in place of its ##, or give the board as it is now"
            )
        history.append(position)
    return history


def _check_packs(position: Position) -> None:
    home = position.cards_home() if position.score else ()
    cards = [*position.stock, *position.waste, *home, *chain(*position.piles)]
    if sorted(cards) == _TWO_PACKS:
        return
    counts = Counter(cards)
    if any(not 0 <= card <= UNKNOWN for card in counts):
        raise InputError("the position holds something that is not a card")
    extra = [card for card in range(FACES) if counts[card] > 2]
    missing = [card_name(card) for card in range(FACES) for _ in range(2 - counts[card])]
    faults = [
        f"{card_name(card)} is there {counts[card]} times ({_places_of(position, card)})"
        for card in extra[:_MOST_LOCATED]
    ]
    if more := extra[_MOST_LOCATED:]:
        faults.append(f"also extra {' '.join(map(card_name, more))}")
    if missing and not counts[UNKNOWN]:
        faults.append(f"missing {' '.join(missing)}")
    if len(cards) != ALL_CARDS:
        faults.append(f"there are {len(cards)} cards in all, not {ALL_CARDS}")
    if counts[UNKNOWN] and len(cards) < ALL_CARDS:
        faults.append(_where_to_add(position, ALL_CARDS - len(cards)))
    if faults:
        raise InputError(f"the cards are not two packs: {'; '.join(faults)}")


def _where_to_add(position: Position, short: int) -> str:
    rules = position.rules
    fits = len(position.stock) + len(position.waste) + short <= rules.stock_size
    under_the_piles = "put `??` under the piles, one for each face-down card"
    if not fits:
        return under_the_piles if rules.face_down else "a pile or a foundation is short of cards"
    if rules.face_down and not any(position.face_down):
        return f"first {under_the_piles}, and only then count the rest into the waste or stock"
    return f"count those that you cannot see too, as `?? x{short}` in the waste or stock"


def _places_of(position: Position, card: Card) -> str:
    rows = {f"pile {number}": pile for number, pile in enumerate(position.piles, 1)}
    rows |= {"waste": position.waste, "stock": position.stock}
    rows["foundations"] = tuple(position.cards_home())
    return ", ".join(name for name, cards in rows.items() if card in cards)
