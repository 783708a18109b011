"""Is this a position of its game? Anything that passes is safe for the compiled search."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from solver.errors import InputError
from solver.game.cards import ALL_CARDS, FACES, UNKNOWN, Card, card_name
from solver.game.moves import Move, place_in_words
from solver.game.position import Position, positions_along
from solver.game.view import has_unknown_cards, unknown_on_top

_TWO_PACKS = sorted(list(range(FACES)) * 2)
_MOST_LISTED = 6


def check_position(position: Position) -> None:
    """Raise InputError unless the cards are two packs, in a shape that the rules allow.

    A card may be UNKNOWN only where a player could not have seen it.
    """
    _check_shape(position)
    cards = [*position.stock, *position.waste, *position.cards_home()]
    for pile in position.piles:
        cards += pile
    if sorted(cards) != _TWO_PACKS:
        _check_unknown_cards(position)
        _check_packs(position, Counter(cards))


def check_fully_known(position: Position) -> None:
    check_position(position)
    if has_unknown_cards(position):
        raise InputError("the solver needs every card, and this position has unknown ones")


def checking_turned_up(start: Position, line: str | Iterable[Move]) -> Iterator[Position]:
    """The start and the position after each move, none of which may turn up an unknown card."""
    for number, position in enumerate(chain([start], positions_along(start, line))):
        if (place := unknown_on_top(position)) is not None:
            raise InputError(
                f"move {number} turns up an unknown card on {place_in_words(place)}: "
                "put that card in place of its ##, or give the board as it is now"
            )
        yield position


def _check_shape(position: Position) -> None:
    rules, piles, face_down, _, _, foundations = position
    if len(piles) != rules.piles:
        raise InputError(f"{rules.name} has {rules.piles} piles, but the board has {len(piles)}")
    if len(face_down) != len(piles):
        raise InputError(f"face_down needs one count for each of the {len(piles)} piles")
    for number, (pile, hidden) in enumerate(zip(piles, face_down, strict=True), 1):
        if not 0 <= hidden < max(1, len(pile)):
            raise InputError(
                f"pile {number} cannot have {hidden} face down: its top card is face up"
            )
    if len(foundations) != 8 or not all(
        0 <= shorter <= taller <= 13
        for taller, shorter in zip(foundations[::2], foundations[1::2], strict=True)
    ):
        raise InputError("foundations must be eight heights: two a suit, the taller first")


def _check_unknown_cards(position: Position) -> None:
    if UNKNOWN in position.waste:
        raise InputError("the waste has an unknown card: every card that was turned is needed")
    for number, (pile, hidden) in enumerate(
        zip(position.piles, position.face_down, strict=True), 1
    ):
        if UNKNOWN in pile[hidden:]:
            raise InputError(f"pile {number} has an unknown card among its face-up cards")


def _check_packs(position: Position, counts: Counter[Card]) -> None:
    if any(not 0 <= card <= UNKNOWN for card in counts):
        raise InputError("the position holds something that is not a card")
    excess = [card for card in range(FACES) if counts[card] > 2]
    missing = [card_name(card) for card in range(FACES) for _ in range(2 - counts[card])]
    faults = [
        f"{card_name(card)} is there {counts[card]} times ({_places_of(position, card)})"
        for card in excess[:_MOST_LISTED]
    ]
    if len(excess) > _MOST_LISTED:
        faults.append(f"{len(excess) - _MOST_LISTED} more cards are in excess")
    if not counts[UNKNOWN] and missing:
        more = len(missing) - 2 * _MOST_LISTED
        faults.append(
            f"missing {' '.join(missing[: 2 * _MOST_LISTED])}" + (f" and {more} more" * (more > 0))
        )
    elif counts.total() != ALL_CARDS:
        faults.append(f"there are {counts.total()} cards in all, not {ALL_CARDS}")
    if faults:
        raise InputError(f"the cards are not two packs: {'; '.join(faults)}")


def _places_of(position: Position, card: Card) -> str:
    rows = {f"pile {number}": pile for number, pile in enumerate(position.piles, 1)}
    rows |= {"waste": position.waste, "stock": position.stock}
    rows["foundations"] = tuple(position.cards_home())
    return ", ".join(name for name, cards in rows.items() if card in cards)
