"""What the formulas have said of each deal: the `proof_tries` table."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from midship_cli.formats.export import Loss
from midship_cli.store import verdicts
from midship_cli.store.database import Database, Row
from midship_cli.store.line_codec import encode_line
from midship_cli.store.table import DealTable
from midship_cli.store.verdicts import RESULTS, Verdict
from solver import Answer, Move, Outcome, Proof
from solver.game.cards import ALL_CARDS
from solver.proof.proving import FORMULAS


class ProofTry(NamedTuple):
    seed: int
    answer: str
    formula_version: int
    conflicts: int
    seconds: float


class Finding(NamedTuple):
    tried: ProofTry
    proof: str | None = None  # The formula that was unsatisfiable.
    solution: tuple[Move, ...] | None = None  # If a model led to a win.
    positions: int = 0


def _strength(tried: ProofTry) -> Row:
    refuted, finished = tried.answer == Answer.UNSATISFIABLE, tried.answer != Answer.RAN_OUT
    return refuted, tried.formula_version, finished, tried.conflicts


PROOF_TRIES = DealTable("proof_tries", ["game"], ProofTry, _strength)


def save(database: Database, game: str, findings: Sequence[Finding]) -> list[int]:
    """Note the tries, and store their verdicts. Return the seeds both won and proved lost."""
    PROOF_TRIES.save(database, (game,), [found.tried for found in findings])
    searched = RESULTS.find(database, (game,), (found.tried.seed for found in findings))
    decided = [
        verdict
        for found in findings
        if found.tried.seed in searched
        and (verdict := _verdict_after(found, searched[found.tried.seed]))
    ]
    return verdicts.save(database, game, decided)


def _verdict_after(found: Finding, searched: Verdict) -> Verdict | None:
    """It keeps the budget of the search that gave up, and a win counts both searches' positions."""
    if found.tried.answer == Answer.UNSATISFIABLE:
        return searched._replace(outcome=Outcome.LOST.value, proof=found.proof)
    if found.solution is None:
        return None
    return searched._replace(
        outcome=Outcome.WON.value,
        positions=searched.budget + found.positions,
        moves=len(found.solution),
        best_score=ALL_CARDS,
        line=encode_line(found.solution),
        proof=None,
        won_by_prove=True,
    )


def settled(
    database: Database, game: str, seeds: Sequence[int], formula_version: int, conflicts: int
) -> dict[int, str]:
    """The answer for each of these seeds that this formula and limit have no reason to retry."""
    at_worst = _strength(ProofTry(0, Answer.RAN_OUT, formula_version, conflicts, 0))
    tries = PROOF_TRIES.find(database, (game,), seeds).values()
    return {tried.seed: tried.answer for tried in tries if _strength(tried) >= at_worst}


def seconds_in_vain(database: Database, game: str, seeds: Sequence[int]) -> dict[int, float]:
    """For each of these seeds whose try ran out. Another will take no less."""
    tries = PROOF_TRIES.find(database, (game,), seeds).values()
    return {tried.seed: tried.seconds for tried in tries if tried.answer == Answer.RAN_OUT}


def losses(database: Database, game: str) -> Iterator[tuple[int, Loss]]:
    for seed, name, budget in verdicts.having(database, game, Outcome.LOST, "proof", "budget"):
        loss = Loss(Proof(name) if name in FORMULAS else Proof.EXHAUSTIVE, None, budget, None)
        if name in FORMULAS and (tried := PROOF_TRIES.find(database, (game,), [seed]).get(seed)):
            loss = Loss(loss.proof, tried.formula_version, budget, tried.conflicts)
        yield seed, loss
