"""The order in which the cards make their first moves. docs/proofs.md proves each constraint."""

from collections.abc import Container, Sequence
from itertools import combinations, pairwise, permutations
from typing import NamedTuple

from solver.game.cards import FACES, Card, card_name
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
        self.formula, self.position = formula, position
        self.copies: list[Copy] = []
        self.piles = [self._add_pile(pile, number) for number, pile in enumerate(position.piles, 1)]
        # The waste is the start of the stock, turned already.
        waste = self._add_row(position.waste, "waste")
        self.talon = range(waste.start, self._add_row(position.stock, "stock").stop)

        count, pairs = len(self.copies), position.rules.build.pairs
        faces = [copy.face for copy in self.copies]
        self.copies_of = [[n for n in range(count) if faces[n] == face] for face in range(FACES)]
        # For each copy, those that build on it.
        self.children = [[n for n in range(count) if (faces[n], face) in pairs] for face in faces]

        # The copies whose first move can be in a run with the card beneath them.
        self.riders = {
            copy
            for pile, row in enumerate(self.piles if position.rules.runs else ())
            for beneath, copy in pairwise(row[position.face_down[pile] :])
            if copy in self.children[beneath]
        }

        self.before: list[list[Literal]] = [[FALSE] * count for _ in range(count)]
        rows = self.piles if position.redeals_left else (*self.piles, waste)
        stacked = {pair for row in rows for pair in combinations(row, 2)}
        for one, other in combinations(range(count), 2):
            name = f"{self.copies[one].name} moves before {self.copies[other].name}"
            literal = FALSE if (one, other) in stacked else formula.variable(name)
            self.before[one][other], self.before[other][one] = literal, -literal
        self._require_playable(waste)

    def earlier_than(self, copy: int) -> list[Literal]:
        """For each copy, whether it moves before this one."""
        return [row[copy] for row in self.before]

    def can_carry_a_run(self, copy: int) -> bool:
        """Whether its first move can take other cards along."""
        return self.position.rules.runs and copy not in self.talon

    def require_beginning(self, chosen: Sequence[Literal]) -> None:
        """The chosen copies are the first so many: whatever is before one of them is chosen too."""
        for one, row in enumerate(self.before):
            for other, is_before in enumerate(row):
                self.formula.require(-is_before, -chosen[other], chosen[one])

    def in_model(self, true: Container[Literal]) -> list[int]:
        """The copies, in the order that a model gives them."""
        numbers = range(len(self.copies))
        return sorted(numbers, key=lambda copy: -sum(each in true for each in self.before[copy]))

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

    def _require_playable(self, waste: range) -> None:
        self._require_transitive()
        if self.position.redeals_left:
            self._require_waste_is_a_stack_in_each_pass(waste)
        else:
            self._require_waste_is_a_stack()

    def _require_transitive(self) -> None:
        """No three copies move in a circle, either way round."""
        before, require = self.before, self.formula.require
        # In a single pass, the waste's rule forbids the second circle among three of its cards.
        exempt = () if self.position.redeals_left else self.talon
        for one, two, three in combinations(range(len(self.copies)), 3):
            circle = before[one][two], before[two][three], before[three][one]
            require(*circle)
            if one not in exempt:
                require(-circle[0], -circle[1], -circle[2])

    def _require_waste_is_a_stack(self) -> None:
        """If a later card moves while `under` is in the waste, all those between lie on `under`."""
        for under in self.talon:
            for middle, later in pairwise(range(under + 1, self.talon.stop)):
                self.formula.require(-self.before[later][under], self.before[middle][under])

    def _require_waste_is_a_stack_in_each_pass(self, waste: range) -> None:
        """The same, for two cards that leave in one pass. A redeal frees the cards left behind."""
        before, require = self.before, self.formula.require
        waits = {copy: self._new_passes(copy) for copy in self.talon}
        for one, other in permutations(self.talon, 2):
            for one_waits, other_waits in zip(waits[one], waits[other], strict=True):
                require(-before[one][other], -one_waits, other_waits)
        for under in self.talon:
            cleared = TRUE  # Every card after `under`, up to `later`, moves before it.
            for later in range(under + 1, self.talon.stop):
                cleared, cleared_so_far = self.formula.variable(), cleared
                require(-cleared, cleared_so_far)
                require(-cleared, before[later][under])
                for has_begun, is_over in zip(waits[later], waits[under][1:], strict=False):
                    require(-before[later][under], -has_begun, is_over, cleared)
                if later in waste:
                    require(waits[under][1], cleared)

    def _new_passes(self, copy: int) -> list[Literal]:
        """Entry n says that it moves after n more redeals or later: from TRUE down to FALSE."""
        redeals, name = range(1, self.position.redeals_left + 1), self.copies[copy].name
        waits = [self.formula.variable(f"{name} moves after redeal {n}") for n in redeals]
        for sooner, later in pairwise(waits):
            self.formula.require(-later, sooner)
        return [TRUE, *waits, FALSE]
