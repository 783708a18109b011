"""Asking a formula that has a model for other models. Nothing here can make a deal lost."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from solver.proof.cnf import Literal
from solver.proof.room import RoomFormula
from solver.proof.sat import Answer, Session

_CONFLICTS = 500  # For each request. With its beginning given, an order takes few.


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
        if self._session.ask(assumed, _CONFLICTS) is not Answer.SATISFIABLE:
            return None
        return order.in_model(self._session.true_literals())
