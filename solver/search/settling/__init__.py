"""`settle`: for a position that the search cannot decide, a proof or a win from the formulas.

A formula that has a model starts a hunt. That follows the model in real play, keeps footholds on
the way, and asks for other models from those.
"""

import logging
from contextlib import closing
from dataclasses import dataclass

from solver.game.moves import Move
from solver.game.position import Position
from solver.kernel.engine import EngineName, using_engine
from solver.proof.proving import DEFAULT_CONFLICTS, Proof, objection_to, stages
from solver.proof.sat import Answer
from solver.search.settling.hunting import Hunt
from solver.search.solving import Outcome, checked_win

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Settlement:
    answer: Answer  # Of the last formula that was tried. A win satisfies them all.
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

    Only those that are proved for the game's rules are tried.
    """
    strongest = Proof.ROOM if objection_to(Proof.LIFTING, position.rules) else Proof.LIFTING
    hunt = Hunt(position)
    with using_engine(engine), closing(stages(position, conflicts, strongest)) as tried:
        for stage in tried:
            log.debug("The %s formula so far: %s.", stage.formula, stage.answer)
            if stage.answer is Answer.UNSATISFIABLE:
                return Settlement(stage.answer, hunt.positions, proof=stage.formula)
            if (line := hunt.through(stage)) is not None:
                win = checked_win(position, line, hunt.positions)
                return Settlement(Answer.SATISFIABLE, hunt.positions, solution=win.solution)
    return Settlement(stage.answer, hunt.positions)
