"""What the formulas have said of each deal: the `proof_tries` table."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from midship_cli.store import verdicts
from midship_cli.store.database import Database, among, seed_key
from midship_cli.store.line_codec import encode_line
from solver import Answer, Move, Outcome
from solver.game.cards import ALL_CARDS

# Whether a stored try is worth another, given a formula's version and a limit.
_OUTDONE = """(answer != 'unsatisfiable' AND (
    formula_version < ?1 OR (formula_version = ?1 AND answer = 'ran_out' AND conflicts < ?2)))"""


class Try(NamedTuple):
    seed: int
    answer: str
    formula_version: int
    conflicts: int
    seconds: float
    proof: str | None = None  # The formula that was unsatisfiable.
    solution: tuple[Move, ...] | None = None  # If a model led to a win.
    positions: int = 0


def save(connection: sqlite3.Connection, game: str, tries: Sequence[Try]) -> list[int]:
    """Note the tries, and store their verdicts. Return the seeds both won and proved lost."""
    contradicted = []
    for each in tries:
        connection.execute(
            f"""INSERT INTO proof_tries VALUES (?3, ?4, ?5, ?1, ?2, ?6)
                ON CONFLICT (game, seed) DO UPDATE
                SET (answer, formula_version, conflicts, seconds) = (?5, ?1, ?2, ?6)
                WHERE {_OUTDONE} OR ?5 = 'unsatisfiable'""",
            (
                each.formula_version,
                each.conflicts,
                game,
                seed_key(each.seed),
                each.answer,
                each.seconds,
            ),
        )
        if (searched := verdicts.stored(connection, game, each.seed)) and (
            verdict := _verdict_after(each, searched)
        ):
            contradicted += verdicts.save(connection, game, [verdict])
    return contradicted


def _verdict_after(tried: Try, searched: verdicts.Verdict) -> verdicts.Verdict | None:
    """It keeps the budget of the search that gave up. So a win's positions are past its budget."""
    if tried.answer == Answer.UNSATISFIABLE:
        return searched._replace(outcome=Outcome.LOST.value, proof=tried.proof)
    if tried.solution is None:
        return None
    return searched._replace(
        outcome=Outcome.WON.value,
        positions=searched.budget + tried.positions,
        moves=len(tried.solution),
        best_score=ALL_CARDS,
        line=encode_line(tried.solution),
        proof=None,
    )


def settled(
    database: Database, game: str, seeds: Sequence[int], formula_version: int, conflicts: int
) -> dict[int, str]:
    """The answer for each of these seeds that this formula and limit have no reason to retry."""
    condition, values = among(seeds)
    rows = database.query(
        f"SELECT seed, answer FROM proof_tries WHERE NOT {_OUTDONE} AND game = ? AND {condition}",
        [formula_version, conflicts, game, *values],
    )
    return {int(seed): answer for seed, answer in rows}


def conflicts_for(database: Database, game: str, seed: int) -> int:
    """The limit under which a deal was last tried, or 0."""
    select = "SELECT max(conflicts) FROM proof_tries WHERE game = ? AND seed = ?"
    return int(database.query(select, [game, seed_key(seed)])[0][0] or 0)
