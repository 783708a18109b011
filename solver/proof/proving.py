"""`prove`: put a position to the room formula, or write that formula out for another solver."""

from collections.abc import Iterator

from solver.errors import InputError
from solver.game.position import Position
from solver.game.validate import check_fully_known
from solver.proof import sat
from solver.proof.room import FORMULA_VERSION, RoomFormula
from solver.proof.sat import Answer

DEFAULT_CONFLICTS = 150_000  # About two minutes.
MAX_CONFLICTS = 2_000_000_000
PEAK_BYTES = 2**30  # What a proof is allowed for in the memory check. `make bench` measures it.

_LEGEND = (
    "Every win satisfies this formula, so if it is unsatisfiable the position is lost.",
    "If it is satisfiable, that proves nothing. midship's docs/proofs.md explains each constraint.",
    "",
    "7H@pile2.1 is the 7 of hearts at the bottom of pile 2. The waste also counts from the bottom,",
    "and the stock in the order of turning. A card 'moves' when it first leaves that place.",
    "Variables that are not listed only count cards.",
    "",
)


def prove(position: Position, conflicts: int = DEFAULT_CONFLICTS) -> Answer:
    """Try to show that a position is lost. Only `unsatisfiable` does.

    `conflicts` limits the SAT solver's work, so the answer does not depend on the machine's speed.
    """
    if not 1 <= conflicts <= MAX_CONFLICTS:
        raise InputError(f"the conflicts must be from 1 to {MAX_CONFLICTS:,}")
    check_fully_known(position)
    return sat.satisfy(RoomFormula(position), conflicts)


def dimacs(position: Position, description: list[str]) -> Iterator[str]:
    """The lines of the very formula that `prove` solves, under comments that describe it."""
    check_fully_known(position)
    heading = f"midship's room formula, version {FORMULA_VERSION}"
    return RoomFormula(position).dimacs([heading, *description, "", *_LEGEND])
