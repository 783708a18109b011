"""The order in which the cards make their first moves. docs/proofs.md proves each constraint."""

from itertools import combinations, pairwise
from typing import NamedTuple

from solver.game.cards import Card, card_name
from solver.game.position import Position
from solver.proof.cnf import FALSE, TRUE, Formula, Literal


class Copy(NamedTuple):
    """One card that is not home, told from its twin by where it lies."""

    face: Card
    name: str
    above: int | None  # On a pile, the copy that covers it.


class Order:
    """Copies are numbered pile by pile from the bottom, and then in the order of turning."""

    def __init__(self, formula: Formula, position: Position) -> None:
        self._formula = formula
        self.copies: list[Copy] = []
        self.piles = [self._add_pile(pile, number) for number, pile in enumerate(position.piles, 1)]
        # The waste is the start of the stock, turned already.
        waste = self._add_row(position.waste, "waste")
        self.talon = range(waste.start, self._add_row(position.stock, "stock").stop)

        count = len(self.copies)
        self.before: list[list[Literal]] = [[FALSE] * count for _ in range(count)]
        stacked = {pair for row in (*self.piles, waste) for pair in combinations(row, 2)}
        for one, other in combinations(range(count), 2):
            name = f"{self.copies[one].name} moves before {self.copies[other].name}"
            literal = FALSE if (one, other) in stacked else formula.variable(name)
            self.before[one][other], self.before[other][one] = literal, -literal
        self._require_transitive()
        self._require_waste_is_a_stack()

    def is_uncovered(self, copy: int, moment: int) -> Literal:
        """Whether a copy has moved or is next to move from its pile, as `moment` first moves."""
        if copy in self.talon:
            return self.before[copy][moment]
        above = self.copies[copy].above
        return TRUE if above is None else self.before[above][moment]

    def _add_pile(self, cards: tuple[Card, ...], number: int) -> range:
        row = self._add_row(cards, f"pile{number}")
        for lower, upper in pairwise(row):
            self.copies[lower] = self.copies[lower]._replace(above=upper)
        return row

    def _add_row(self, cards: tuple[Card, ...], place: str) -> range:
        first = len(self.copies)
        self.copies += (
            Copy(card, f"{card_name(card)}@{place}.{level}", None)
            for level, card in enumerate(cards, 1)
        )
        return range(first, len(self.copies))

    def _require_transitive(self) -> None:
        """No three copies move in a circle, either way round."""
        before, require = self.before, self._formula.require
        for one, two, three in combinations(range(len(self.copies)), 3):
            circle = before[one][two], before[two][three], before[three][one]
            require(*circle)
            if one not in self.talon:  # The next rule forbids this circle among three that are.
                require(-circle[0], -circle[1], -circle[2])

    def _require_waste_is_a_stack(self) -> None:
        """If a later card moves while `under` is in the waste, all those between lie on `under`."""
        for under in self.talon:
            for middle, later in pairwise(range(under + 1, self.talon.stop)):
                self._formula.require(-self.before[later][under], self.before[middle][under])
