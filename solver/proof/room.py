"""The room formula, which every win satisfies. docs/proofs.md proves each constraint.

It takes a snapshot as each card makes its first move, and asks only whether the piles have room for
the cards that they must hold then, in the best arrangement. A model of it need not be a win.
"""

from collections import Counter
from collections.abc import Sequence

from solver.game.cards import FACES, KING, RANKS, Card, card_name, make_card
from solver.game.position import Position
from solver.game.rules import Build
from solver.proof.cnf import FALSE, TRUE, Formula, Literal, Tally
from solver.proof.order import Order

FORMULA_VERSION = 1  # Raise it with any change to the clauses: undecided deals are then retried.

_SUITS = range(4)
# Hall's condition, for each build: suits whose cards compete, and the suits that can take them.
_COMPETING: dict[Build, Sequence[tuple[Sequence[int], Sequence[int]]]] = {
    Build.SAME_SUIT: [([suit], [suit]) for suit in _SUITS],
    Build.ALTERNATE_COLOUR: [((0, 1), (2, 3)), ((2, 3), (0, 1))],
    Build.ANY_SUIT: [(_SUITS, _SUITS)],
    Build.OTHER_SUIT: [(_SUITS, _SUITS)],
}


class RoomFormula(Formula):
    def __init__(self, position: Position) -> None:
        super().__init__()
        self.order = Order(self, position)
        for moment in range(len(self.order.copies)):
            _Snapshot(self, self.order, position, moment).require_room()


class _Snapshot:
    """The table as the copy `moment` lands. It counts as moved, but still takes up its old pile."""

    def __init__(self, formula: Formula, order: Order, position: Position, moment: int) -> None:
        self._formula, self._order, self._moment = formula, order, moment
        self._rules = position.rules
        self._lowest_rank = min(position.foundations)  # Every card below it is home.
        self._home_already = Counter(position.cards_home())
        self._copies: list[list[int]] = [[] for _ in range(FACES)]
        for copy, (face, _, _) in enumerate(order.copies):
            self._copies[face].append(copy)
        # By face: at least one copy, and both.
        self._home: list[tuple[Literal, Literal]] = [(TRUE, TRUE)] * 4 * self._lowest_rank
        in_play = range(len(self._home), FACES)
        for face in in_play:
            self._home.append(self._new_home(face))
        self._held = {face: self._count_held(face) for face in in_play}
        self._lacking = {face: self._count_lacking(face) for face in in_play[4:]}

    def require_room(self) -> None:
        formula, most = self._formula, self._rules.piles + 1
        excesses = [
            self._excess(rank, *suits)
            for suits in _COMPETING[self._rules.build]
            for rank in range(self._lowest_rank, len(RANKS))
        ]
        taken = [[-self._order.before[pile[0]][self._moment]] for pile in self._order.piles if pile]
        formula.require_at_most(
            self._rules.piles, formula.total(excesses, most), formula.total(taken, most)
        )

    def _moved(self, face: Card) -> list[Literal]:
        """For each of its two copies, whether it has left the place where it lay."""
        before = self._order.before
        moving = (
            TRUE if copy == self._moment else before[copy][self._moment]
            for copy in self._copies[face]
        )
        return [*moving, *[TRUE] * self._home_already[face]]

    def _new_home(self, face: Card) -> tuple[Literal, Literal]:
        """Only moved cards are home, in order of rank, and none by way of the card now landing."""
        one, other = self._moved(face)
        beneath = self._home[face - 4] if face >= 4 else (TRUE, TRUE)
        once_needs = [[beneath[0]], [one, other]]
        twice_needs = [[beneath[1]], [one], [other]]
        if self._order.copies[self._moment].face == face - 4:
            twin = [self._order.before[copy][self._moment] for copy in self._copies[face - 4]]
            once_needs.append([*twin, *[TRUE] * self._home_already[face - 4]])
            twice_needs.append([FALSE])
        once = self._home_flag(face, 1, once_needs)
        return once, self._home_flag(face, 2, [*twice_needs, [once]])

    def _home_flag(self, face: Card, copies: int, needs: list[list[Literal]]) -> Literal:
        if self._home_already[face] >= copies:
            return TRUE
        if any(set(need) == {FALSE} for need in needs):
            return FALSE
        landing = self._order.copies[self._moment].name
        flag = self._formula.variable(f"{copies} of {card_name(face)} home as {landing} moves")
        for need in needs:
            self._formula.require(-flag, *need)
        return flag

    def _count_held(self, face: Card) -> Tally:
        """Copies that have moved, less those that are home."""
        (one, other), (once, twice) = self._moved(face), self._home[face]
        implied_by = self._formula.implied_by
        return [
            implied_by([(one, -once), (other, -once), (one, other, -twice)]),
            implied_by([(one, other, -once)]),
        ]

    def _count_lacking(self, face: Card) -> Tally:
        """Copies that are no parent: those that are home, and those that are still covered.

        The landing card carries nothing either. If a copy is home, it is taken to be that one.
        """
        once, twice = self._home[face]
        uncovered = (
            once if copy == self._moment else self._order.is_uncovered(copy, self._moment)
            for copy in self._copies[face]
        )
        one, other = [*uncovered, *[TRUE] * self._home_already[face]]
        implied_by = self._formula.implied_by
        return [
            implied_by([(once,), (-one,), (-other,)]),
            implied_by([(twice,), (-one, -other), (once, -one), (once, -other)]),
        ]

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
        """Held cards less parents, of which there are two a suit but for those that are lacking."""
        formula, most = self._formula, 2 * len(suits)
        held = formula.total([self._held[make_card(rank, suit)] for suit in suits], most)
        if rank == KING:
            return held
        places = 2 * len(onto)
        lacking = formula.total([self._lacking[make_card(rank + 1, suit)] for suit in onto], places)
        return formula.add(held, lacking, most, less=places)
