"""The room formula, which every win satisfies. docs/proofs.md proves each constraint.

It takes a snapshot as each card makes its first move, and asks only whether the piles have room for
the cards that they must hold then, in the best arrangement. A model of it need not be a win.
"""

from collections.abc import Callable

from solver.game.position import Position
from solver.proof.cnf import Clause, Formula
from solver.proof.order import Order
from solver.proof.snapshot import Snapshot

# Raise it with any change to the clauses of either formula, or to how a model is followed:
# undecided deals are then retried.
FORMULA_VERSION = 7


class RoomFormula(Formula):
    order_class = Order  # The inspector's formula has another.

    def __init__(self, position: Position, sink: Callable[[Clause], object] | None = None) -> None:
        super().__init__(sink)
        self.order = order = self.order_class(self, position)
        self.snapshots = [
            Snapshot(order, f"as {name} moves", order.earlier_than(copy), copy)
            for copy, (_, name, _) in enumerate(order.copies)
        ]
