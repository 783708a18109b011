"""Cut loops and pointless pile moves out of a line. The caller replays the result."""

from collections.abc import Sequence

from solver.cards import Card
from solver.moves import FOUNDATION, STOCK, WASTE, Move
from solver.position import Position

_LOOK_AHEAD = 400  # Bounds the work on the rare very long line.


def shorten(start: Position, line: Sequence[Move]) -> list[Move]:
    """A line that ends in the same position, and is no longer.

    Whenever a card stops on a pile and then moves on, try to make the two moves one.
    """
    steps = _with_cards(start, line)
    length = len(steps) + 1
    while len(steps) < length:
        length = len(steps)
        for first in range(len(steps) - 1, -1, -1):
            if first < len(steps) and steps[first][1] < WASTE:
                _skip_stop(steps, first)
    return [Move(source, target) for source, target, _ in steps]


def _with_cards(start: Position, line: Sequence[Move]) -> list[tuple[int, int, Card]]:
    rows = {pile: list(cards) for pile, cards in enumerate(start.piles)}
    rows |= {WASTE: list(start.waste), STOCK: list(start.stock[::-1]), FOUNDATION: []}
    steps = []
    for source, target in line:
        card = rows[source].pop()
        rows[target].append(card)
        steps.append((source, target, card))
    return steps


def _skip_stop(steps: list[tuple[int, int, Card]], first: int) -> None:
    """Merge the move at `first` with its card's next move, if nothing between them objects."""
    origin, stop, card = steps[first]
    used = set()
    feeds_foundation = False
    for second in range(first + 1, min(len(steps), first + _LOOK_AHEAD)):
        source, target, other = steps[second]
        if target == stop:  # Something is built on the card, so the stop has a point.
            return
        if source == stop:
            break
        used.add(source)
        used.add(target)
        feeds_foundation |= target == FOUNDATION and other == card - 4
    else:
        return

    direct = [] if origin == target else [(origin, target, card)]
    if origin not in used:  # The card can wait where it was.
        steps[second : second + 1] = direct
        del steps[first]
    elif (not feeds_foundation) if target == FOUNDATION else (target not in used):
        del steps[second]  # Its destination was ready from the start.
        steps[first : first + 1] = direct
