"""Which parts of the lifting formula an order breaks. Nothing here can make a deal lost.

Most of the parts have no bearing on a given deal, and only slow its proof. With the order given,
the whole formula is small and quick to solve, and its refutation names the parts that matter.
"""

from collections.abc import Sequence
from itertools import combinations, pairwise

from solver.game.position import Position
from solver.proof import lifting
from solver.proof.cnf import Formula, Literal
from solver.proof.order import Order
from solver.proof.room import RoomFormula
from solver.proof.sat import Answer, Session

_REFUTATIONS = 3  # It refutes an order up to so many times, each time with other parts.
_CONFLICTS = 3_000  # For each try at a refutation.
# A stage may take few conflicts, so `--conflicts` alone would not bound the time.
_MOST_ORDERS = 24


class _GivenOrder(Order):
    """It leaves out the clauses that make an order, which are most of the formula."""

    def __init__(self, formula: Formula, position: Position) -> None:
        super().__init__(formula, position)
        self._beginnings: list[Sequence[Literal]] = []

    def require_beginning(self, chosen: Sequence[Literal]) -> None:
        self._beginnings.append(chosen)

    def being(self, first_moves: Sequence[int]) -> Literal:
        """A literal that can be true only if the copies move in this order."""
        given, require = self.formula.variable(), self.formula.require
        for earlier, later in combinations(first_moves, 2):
            require(-given, self.before[earlier][later])
        for chosen in self._beginnings:
            for earlier, later in pairwise(first_moves):
                require(-given, -chosen[later], chosen[earlier])
        return given

    def _require_playable(self, waste: range) -> None:
        """An order that is given comes from a model, so it is playable already."""


class _FormulaOfGivenOrder(RoomFormula):
    order_class = _GivenOrder
    order: _GivenOrder


class Inspector:
    """It names each part once at most, by its place in the list from `lifting.prepare_parts`."""

    def __init__(self, position: Position, session: Session) -> None:
        self._session, self._orders = session, 0
        self._formula = formula = _FormulaOfGivenOrder(position, session.add)
        self._switches: dict[int, Literal] = {}  # For the parts that it has not named yet.
        for number, part in enumerate(lifting.prepare_parts(formula)):
            self._switches[number] = formula.variable()
            part.add_to(formula, only_if=self._switches[number])

    def parts_against(self, first_moves: Sequence[int]) -> list[int]:
        """More parts to add, to rule this order out. In doubt, it names all that are left.

        If it names none, for a model of those named so far, then the whole formula has a model.
        """
        self._orders += 1
        if self._switches and self._orders <= _MOST_ORDERS:
            answer, parts = self._refute(first_moves)
            if parts or answer is not Answer.RAN_OUT:
                return parts
        self._session.close()  # The whole formula needs its memory.
        parts, self._switches = list(self._switches), {}
        return parts

    def parts_refuting(self, first_moves: Sequence[int]) -> list[int]:
        """Likewise, but in doubt it names none."""
        return self._refute(first_moves)[1] if self._switches else []

    def _refute(self, first_moves: Sequence[int]) -> tuple[Answer, list[int]]:
        """The last answer, and the parts that refutations used. Each does without those before."""
        given, used = self._formula.order.being(first_moves), dict[int, Literal]()
        for _ in range(_REFUTATIONS):
            answer = self._session.ask([given, *self._switches.values()], _CONFLICTS)
            if answer is not Answer.UNSATISFIABLE:
                break
            blamed = self._session.blamed()
            for number in [n for n, switch in self._switches.items() if switch in blamed]:
                used[number] = self._switches.pop(number)
        for settled in (-given, *used.values()):
            self._formula.require(settled)
        return answer, sorted(used)
