"""Asking a formula that has a model for other models. Nothing here can make a deal lost."""

from solver.proof.cnf import Literal
from solver.proof.room import RoomFormula
from solver.proof.sat import Answer, Session

_CONFLICTS = 1_500  # For each request.


class Steering:
    """A request gives a model's order of first moves. None only means that none was found soon."""

    def __init__(self, formula: RoomFormula, session: Session) -> None:
        self._formula, self._session = formula, session
        self._granted: list[Literal] = []

    def with_spare_pile(self, copy: int) -> list[int] | None:
        """With a pile to spare as this copy moves, and all that was granted before."""
        return self._ask([*self._granted, self._formula.snapshots[copy].spare_pile])

    def afresh_with(self, earlier: int, later: int) -> list[int] | None:
        """With these two copies in this order. What was granted before is given up."""
        return self._ask([self._formula.order.before[earlier][later]])

    def _ask(self, assumed: list[Literal]) -> list[int] | None:
        if self._session.ask(assumed, _CONFLICTS) is not Answer.SATISFIABLE:
            return None
        self._granted = assumed
        return self._formula.order.in_model(self._session.true_literals())
