"""`--prove`, for one position."""

import logging

from solver import Hint, Outcome, Position, settle

log = logging.getLogger(__name__)


def settled(hint: Hint, position: Position, conflicts: int) -> Hint:
    if hint.outcome is not Outcome.BUDGET_EXCEEDED:
        return hint
    log.warning("The search cannot tell. Trying a SAT solver, which can take two minutes.")
    return hint.after_settling(settle(position, conflicts))
