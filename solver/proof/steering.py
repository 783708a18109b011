"""Asking a formula that has a model for other models. Nothing here can make a deal lost."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from solver.proof.cnf import Literal
from solver.proof.room import RoomFormula
from solver.proof.sat import Answer, Session

_CONFLICTS = 500  # For each request. With its beginning given, an order takes few.
_REVERSAL_CONFLICTS, _ALL_REVERSALS_CONFLICTS = 10_000, 100_000  # With none given, it takes many.


class Steering:
    def __init__(
        self,
        formula: RoomFormula,
        session: Session,
        rule_out: Callable[[Sequence[int]], bool] = lambda _: False,
    ) -> None:
        self._formula, self._session = formula, session
        # Adds the parts of the lifting formula that an order breaks. False if none was found.
        self.rule_out = rule_out

    def order_after(
        self,
        beginning: Sequence[int],
        spare: Sequence[int] = (),
        pairs: Sequence[tuple[int, int]] = (),
    ) -> list[int] | None:
        """A model's order of first moves. None only means that none was found soon.

        It has a pile to spare as each of `spare` moves, and each of `pairs` is in order.
        """
        order = self._formula.order
        later = (copy for copy in range(len(order.copies)) if copy not in beginning)
        pairs = [*pairwise(beginning), *((a, b) for a in beginning[-1:] for b in later), *pairs]
        assumed: list[Literal] = [order.before[one][other] for one, other in pairs]
        assumed += (self._formula.snapshots[copy].spare_pile for copy in spare)
        return self._order_with(assumed, _CONFLICTS)

    def orders_reversing(self, pairs: Iterable[tuple[int, int]]) -> Iterator[list[int]]:
        """For each pair in turn, a model's order that has it the other way round, if one is found.

        Most are refuted at once. The rest lead away from the known models, and so take long.
        """
        left = _ALL_REVERSALS_CONFLICTS
        for one, other in pairs:
            before, reverse = self._session.conflicts_used, self._formula.order.before[other][one]
            order = self._order_with([reverse], _REVERSAL_CONFLICTS)
            left -= self._session.conflicts_used - before
            if order:
                yield order
            if left <= 0:
                return

    def _order_with(self, assumed: Sequence[Literal], conflicts: int) -> list[int] | None:
        if self._session.ask(assumed, conflicts) is not Answer.SATISFIABLE:
            return None
        return self._formula.order.in_model(self._session.true_literals())
