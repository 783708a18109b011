"""What stands in the way at the end of a line. It illustrates a loss, and proves nothing."""

from collections.abc import Iterator

from midship_cli.tabletop.drawing import Pen
from solver import WASTE, Position
from solver.game.cards import RANKS, Card, make_card
from solver.game.moves import place_in_words
from solver.words import plural

_MOST_NAMED = 8  # Of the cards that lie on one.


def cards_needed(position: Position, pen: Pen) -> list[str]:
    """A sentence for each card that a foundation takes next, with where its copies lie."""
    needed = dict.fromkeys(
        make_card(height, foundation // 2)
        for foundation, height in enumerate(position.foundations)
        if height < len(RANKS)
    )
    places = {card: ", and ".join(_whereabouts(position, card, pen)) for card in needed}
    return [
        f"{pen.card(card)} is {at or 'among the unknown cards'}." for card, at in places.items()
    ]


def _whereabouts(position: Position, card: Card, pen: Pen) -> Iterator[str]:
    for place, cards in (*enumerate(position.piles), (WASTE, position.waste)):
        for level in (level for level, each in enumerate(cards, 1) if each == card):
            above, where = list(map(pen.card, cards[level:])), place_in_words(place)
            if len(above) > _MOST_NAMED:
                ends = " ".join([*above[: _MOST_NAMED // 2], "...", *above[-_MOST_NAMED // 2 :]])
                yield f"in {where} under {len(above)} cards ({ends})"
            else:
                yield f"in {where} under {' '.join(above)}" if above else f"on top of {where}"
    for turns in (turns for turns, each in enumerate(position.stock, 1) if each == card):
        yield f"in the stock, {plural(turns, 'turn')} away"
