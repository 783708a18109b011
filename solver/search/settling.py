"""`settle`: for a position that the search cannot decide, a proof or a win from the formulas."""

import logging
from contextlib import closing
from dataclasses import dataclass

from solver.game.moves import Move
from solver.game.position import Position
from solver.kernel.engine import EngineName, using_engine
from solver.proof.proving import DEFAULT_CONFLICTS, Proof, objection_to, stages
from solver.proof.sat import Answer
from solver.search.following import Follower
from solver.search.solving import Outcome, checked_win, solve

_FOLLOWED_POSITIONS = 30_000
_FINISHING_BUDGET = 50_000
_FIRST_MOVES_APART = 4  # Between the positions that the search is asked to finish.

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Settlement:
    answer: Answer  # Of the last formula that was tried.
    positions: int  # Searched in following its models.
    proof: Proof | None = None  # For a loss.
    solution: tuple[Move, ...] | None = None  # For a win.

    @property
    def outcome(self) -> Outcome:
        if self.solution is not None:
            return Outcome.WON
        return Outcome.LOST if self.proof else Outcome.BUDGET_EXCEEDED


def settle(
    position: Position, conflicts: int = DEFAULT_CONFLICTS, engine: EngineName = "auto"
) -> Settlement:
    """Try ever stronger formulas, until one has no model, or a model leads to a replayed win.

    Only those that are proved for the game's rules are tried. With none, nothing is ruled out.
    """
    if objection := objection_to(Proof.ROOM, position.rules):
        log.warning("It stays undecided: %s.", objection)
        return Settlement(Answer.SATISFIABLE, 0)
    strongest = Proof.ROOM if objection_to(Proof.LIFTING, position.rules) else Proof.LIFTING
    positions = 0
    with using_engine(engine), closing(stages(position, conflicts, strongest)) as tried:
        for formula, answer, first_moves in tried:
            log.debug("The %s formula so far: %s.", formula, answer)
            if answer is Answer.UNSATISFIABLE:
                return Settlement(answer, positions, proof=formula)
            if answer is Answer.SATISFIABLE:
                line, searched = _win_along(position, first_moves)
                positions += searched
                if line is not None:
                    win = checked_win(position, line, positions)
                    return Settlement(answer, positions, solution=win.solution)
    return Settlement(answer, positions)


def _win_along(position: Position, first_moves: list[int]) -> tuple[list[Move] | None, int]:
    """Follow the order, and search on from ever earlier points. Also count the positions."""
    follower = Follower(position, first_moves)
    reached = follower.explore(_FOLLOWED_POSITIONS)
    positions = follower.positions
    for start in reached[::-_FIRST_MOVES_APART]:
        rest = solve(start.position, _FINISHING_BUDGET)
        positions += rest.positions
        if rest.outcome is Outcome.WON:
            return [*start.line, *rest.solution], positions
    return None, positions
