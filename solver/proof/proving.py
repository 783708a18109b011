"""`prove`: put a position to the formulas, or write one out for another solver."""

from collections.abc import Generator, Iterator
from contextlib import closing
from enum import StrEnum
from typing import NamedTuple

from solver.errors import InputError
from solver.game.position import Position
from solver.game.rules import Rules
from solver.game.validate import check_fully_known
from solver.proof import lifting
from solver.proof.inspection import Inspector
from solver.proof.room import FORMULA_VERSION, RoomFormula
from solver.proof.sat import Answer, Session
from solver.proof.scope import unproved
from solver.proof.steering import Steering


class Proof(StrEnum):
    EXHAUSTIVE = "exhaustive"  # A complete search found no win.
    ROOM = "room"  # The room formula has no model.
    LIFTING = "lifting"  # The lifting formula, which is stronger, has none.

    @property
    def holds_in_pysolfc(self) -> bool:
        """For a whole deal. See docs/proofs.md."""
        return self is Proof.ROOM


FORMULAS = (Proof.ROOM, Proof.LIFTING)
DEFAULT_CONFLICTS = 300_000  # A deal that stays undecided takes a few minutes.
MAX_CONFLICTS = 2_000_000_000
PEAK_BYTES = 2**30  # What a proof is allowed for in the memory check. `make bench` measures it.

_LEGEND = (
    "Every win satisfies this formula, so if it is unsatisfiable the position is lost.",
    "If it is satisfiable, that proves nothing. midship's docs/proofs.md explains each constraint.",
    "",
    "7H@pile2.1 is the 7 of hearts at the bottom of pile 2. The waste also counts from the bottom,",
    "and the stock in the order of turning. A card 'moves' when it first leaves that place.",
    "Variables that are not listed only count cards, or choose between cases.",
    "",
)


class Stage(NamedTuple):
    formula: Proof
    answer: Answer
    first_moves: list[int]  # If it is satisfiable: the copies in a model's order. See `Order`.
    steering: Steering
    conflicts: int  # That this stage took.
    is_last: bool = False  # No stronger stage will follow.

    @property
    def has_model(self) -> bool:
        return self.answer is Answer.SATISFIABLE


def prove(
    position: Position, conflicts: int = DEFAULT_CONFLICTS, formula: Proof = Proof.ROOM
) -> Answer:
    """Try to show that a position is lost. Only `unsatisfiable` does.

    `conflicts` limits the SAT solver's work, so the answer does not depend on the machine's speed.
    """
    *_, last = stages(position, conflicts, formula)
    return last.answer


def stages(position: Position, conflicts: int, formula: Proof) -> Generator[Stage, None, None]:
    """Solve ever more of a formula, within `conflicts` in all, for as long as it has a model."""
    if not 1 <= conflicts <= MAX_CONFLICTS:
        raise InputError(f"the conflicts must be from 1 to {MAX_CONFLICTS:,}")
    _check(position, formula)
    with closing(Session(conflicts)) as session:
        clauses = RoomFormula(position, session.add)
        stage = _solved(Proof.ROOM, clauses, session, Steering(clauses, session))
        goes_on = formula == Proof.LIFTING and stage.has_model
        yield stage._replace(is_last=not goes_on)
        if goes_on:
            yield from _lifting_stages(clauses, session, stage.first_moves)


def dimacs(
    position: Position, description: list[str], formula: Proof = Proof.ROOM
) -> Iterator[str]:
    """The lines of the whole formula that `prove` solves, under comments that describe it."""
    _check(position, formula)
    clauses = RoomFormula(position)
    if formula == Proof.LIFTING:
        lifting.add_all(clauses)
    heading = f"midship's {formula} formula, version {FORMULA_VERSION}"
    return clauses.dimacs([heading, *description, "", *_LEGEND])


def objection_to(formula: Proof, rules: Rules) -> str | None:
    """Why the formula may not be used for a game, or None if it may."""
    beyond = " and ".join(map(rules.rule_in_words, unproved(formula, rules)))
    return f"the {formula} formula is not proved for a game with {beyond}" if beyond else None


def _check(position: Position, formula: Proof) -> None:
    if formula not in FORMULAS:
        raise InputError(f"the formula must be {' or '.join(FORMULAS)}")
    for part in (formula, Proof.ROOM):  # Every formula has the room formula's clauses.
        if objection := objection_to(part, position.rules):
            raise InputError(objection)
    check_fully_known(position)


def _lifting_stages(
    clauses: RoomFormula, session: Session, first_moves: list[int]
) -> Iterator[Stage]:
    """Each adds the parts that the last model breaks.

    Every stage's clauses are among the lifting formula's, so to refute a stage is to refute that.
    """
    parts = lifting.prepare_parts(clauses)

    def add(numbers: list[int]) -> bool:
        for number in numbers:
            parts[number].add_to(clauses)
        return bool(numbers)

    with closing(Session(conflicts=0)) as second:
        inspector = Inspector(clauses.order.position, second)
        steering = Steering(clauses, session, lambda order: add(inspector.parts_refuting(order)))
        # Even if it adds none, what the parts share may rule out the room formula's model.
        add(inspector.parts_against(first_moves))
        goes_on = True
        while goes_on:
            stage = _solved(Proof.LIFTING, clauses, session, steering)
            goes_on = stage.has_model and add(inspector.parts_against(stage.first_moves))
            yield stage._replace(is_last=not goes_on)


def _solved(formula: Proof, clauses: RoomFormula, session: Session, steering: Steering) -> Stage:
    before = session.conflicts_used
    answer = session.solve()
    order = clauses.order.in_model(session.true_literals()) if answer is Answer.SATISFIABLE else []
    return Stage(formula, answer, order, steering, session.conflicts_used - before)
