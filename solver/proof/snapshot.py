"""The cards at one moment, and whether the piles have room. docs/proofs.md proves each clause."""

import functools
from collections import Counter
from collections.abc import Sequence

from solver.game.cards import FACES, KING, RANKS, Card, card_name, make_card
from solver.game.rules import Build
from solver.proof.cnf import FALSE, TRUE, Literal, Tally
from solver.proof.order import Order

_SUITS = range(4)
# Hall's condition, for each build: suits whose cards compete, and the suits that can take them.
_COMPETING: dict[Build, Sequence[tuple[Sequence[int], Sequence[int]]]] = {
    Build.SAME_SUIT: [([suit], [suit]) for suit in _SUITS],
    Build.ALTERNATE_COLOUR: [((0, 1), (2, 3)), ((2, 3), (0, 1))],
    Build.ANY_SUIT: [(_SUITS, _SUITS)],
    Build.OTHER_SUIT: [(_SUITS, _SUITS)],
}


class Snapshot:
    """The cards once the copies in `earlier` have made their first moves.

    A `landing` copy is making its own. It counts as moved, but still takes up its old pile.
    """

    def __init__(
        self, order: Order, when: str, earlier: Sequence[Literal], landing: int | None = None
    ) -> None:
        self._formula, self._order, self._rules = order.formula, order, order.position.rules
        self._when, self._earlier, self._landing = when, earlier, landing
        self._lands_bare = None if landing is None or order.can_carry_a_run(landing) else landing
        self._lowest_rank = min(order.position.foundations)  # Every card below it is home.
        self._home_already = Counter(order.position.cards_home())
        self.moved = [TRUE if copy == landing else each for copy, each in enumerate(earlier)]
        # By face: at least one copy, and both.
        self.home: list[tuple[Literal, Literal]] = [(TRUE, TRUE)] * 4 * self._lowest_rank
        in_play = range(len(self.home), FACES)
        for face in in_play:
            self.home.append(self._new_home(face))
        self._held = {face: self._count_held(face) for face in in_play}
        self._bare_count = {face: self._count_bare(face) for face in in_play[4:]}
        self._require_room()
        # By copy, once `tell_twins_apart` has made them.
        self.bare: list[Literal] = []
        self.in_play: list[Literal] = []

    def tell_twins_apart(self) -> None:
        """Say of each copy whether it carries no held card, and whether it is not yet home."""
        formula, require = self._formula, self._formula.require
        for copy, (face, name, _) in enumerate(self._order.copies):
            can_carry = face in self._bare_count
            self.bare.append(formula.variable(f"{name} bare {self._when}") if can_carry else TRUE)
            self.in_play.append(formula.variable(f"{name} in play {self._when}"))
            require(self._is_uncovered(copy), self.bare[copy])
            require(self.moved[copy], self.in_play[copy])
        for face in self._held:
            once, twice = self.home[face]
            bare = self._of_both(face, self.bare, TRUE)
            in_play = self._of_both(face, self.in_play, FALSE)
            moved = self._of_both(face, self.moved, TRUE)
            require(-once, -in_play[0], -in_play[1])
            for this, twin in ((0, 1), (1, 0)):
                require(-twice, -in_play[this])
                require(-once, -in_play[this], moved[twin])
            if face in self._bare_count:
                one_bare, both_bare = self._bare_count[face]
                require(-bare[0], -bare[1], both_bare)
                for this in (0, 1):
                    require(-bare[this], one_bare)
                    require(-once, -in_play[this], -bare[this], both_bare)

    @functools.cached_property
    def spare_pile(self) -> Literal:
        """If this is true, the cards fit on one pile fewer. No clause needs it to be."""
        return -self._formula.above(self._rules.piles - 1, *self._piles_needed)

    def _require_room(self) -> None:
        formula, most = self._formula, self._rules.piles + 1
        excesses = [
            self._excess(rank, *suits)
            for suits in _COMPETING[self._rules.build]
            for rank in range(self._lowest_rank, len(RANKS))
        ]
        taken = [[-self._earlier[pile[0]]] for pile in self._order.piles if pile]
        self._piles_needed = formula.total(excesses, most), formula.total(taken, most)
        formula.require_at_most(self._rules.piles, *self._piles_needed)

    def _of_both(self, face: Card, by_copy: Sequence[Literal], if_home: Literal) -> list[Literal]:
        """A literal for each of a face's two copies. One that started at home has `if_home`."""
        literals = (by_copy[copy] for copy in self._order.copies_of[face])
        return [*literals, *[if_home] * self._home_already[face]]

    def _is_uncovered(self, copy: int) -> Literal:
        """Whether it had moved, or was next to move from its pile, before any card now landing."""
        if copy == self._lands_bare:
            return FALSE
        if copy in self._order.talon:
            return self._earlier[copy]
        above = self._order.copies[copy].above
        if above in self._order.riders:  # As it lands, it may still be lying on this copy.
            return self.moved[above]
        return TRUE if above is None else self._earlier[above]

    def _new_home(self, face: Card) -> tuple[Literal, Literal]:
        """Only moved cards are home, in order of rank, and none by way of the card now landing."""
        one, other = self._of_both(face, self.moved, TRUE)
        beneath = self.home[face - 4] if face >= 4 else (TRUE, TRUE)
        once_needs = [[beneath[0]], [one, other]]
        twice_needs = [[beneath[1]], [one], [other]]
        if self._landing is not None and self._order.copies[self._landing].face == face - 4:
            once_needs.append(self._of_both(face - 4, self._earlier, TRUE))
            twice_needs.append([FALSE])
        once = self._home_flag(face, 1, once_needs)
        return once, self._home_flag(face, 2, [*twice_needs, [once]])

    def _home_flag(self, face: Card, copies: int, needs: list[list[Literal]]) -> Literal:
        if self._home_already[face] >= copies:
            return TRUE
        if any(set(need) == {FALSE} for need in needs):
            return FALSE
        flag = self._formula.variable(f"{copies} of {card_name(face)} home {self._when}")
        for need in needs:
            self._formula.require(-flag, *need)
        return flag

    def _count_held(self, face: Card) -> Tally:
        """Copies that have moved, less those that are home."""
        (one, other), (once, twice) = self._of_both(face, self.moved, TRUE), self.home[face]
        implied_by = self._formula.implied_by
        return [
            implied_by([(one, -once), (other, -once), (one, other, -twice)]),
            implied_by([(one, other, -once)]),
        ]

    def _count_bare(self, face: Card) -> Tally:
        """Copies that are no parent: at least those that are home, and those still covered.

        A card that lands alone carries nothing either. If a copy is home, it is taken to be that.
        """
        once, twice = self.home[face]
        uncovered = (
            once if copy == self._lands_bare else self._is_uncovered(copy)
            for copy in self._order.copies_of[face]
        )
        one, other = [*uncovered, *[TRUE] * self._home_already[face]]
        # Variables of their own, since `tell_twins_apart` gives them more causes.
        one_bare, both_bare = self._formula.variable(), self._formula.variable()
        for cause in ((once,), (-one,), (-other,)):
            self._formula.require(*(-each for each in cause), one_bare)
        for causes in ((twice,), (-one, -other), (once, -one), (once, -other)):
            self._formula.require(*(-each for each in causes), both_bare)
        return one_bare, both_bare

    def _excess(self, rank: int, suits: Sequence[int], onto: Sequence[int]) -> Tally:
        """The held cards of a rank that no parent can take."""
        excess = self._surplus(rank, suits, onto)
        if self._rules.build is Build.OTHER_SUIT and rank != KING:
            alone = (
                self._surplus(rank, [suit], [other for other in _SUITS if other != suit])
                for suit in _SUITS
            )
            return self._formula.larger([excess, *alone])
        return excess

    def _surplus(self, rank: int, suits: Sequence[int], onto: Sequence[int]) -> Tally:
        """Held cards less parents, of which there are two a suit but for those that are bare."""
        formula, most = self._formula, 2 * len(suits)
        held = formula.total([self._held[make_card(rank, suit)] for suit in suits], most)
        if rank == KING:
            return held
        places = 2 * len(onto)
        bare = formula.total([self._bare_count[make_card(rank + 1, suit)] for suit in onto], places)
        return formula.add(held, bare, most, less=places)
