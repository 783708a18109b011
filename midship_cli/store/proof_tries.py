"""What the room formula has said of each deal: the `proof_tries` table."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from midship_cli.store.database import Database, among, seed_key
from solver import Answer, Outcome, Proof

# Whether a stored try is worth another, given a formula's version and a limit.
_OUTDONE = """(answer != 'unsatisfiable' AND (
    formula_version < ?1 OR (formula_version = ?1 AND answer = 'ran_out' AND conflicts < ?2)))"""


class Try(NamedTuple):
    seed: int
    answer: str
    formula_version: int
    conflicts: int
    seconds: float


def save(connection: sqlite3.Connection, game: str, tries: Sequence[Try]) -> list[int]:
    """Note the tries, and store the losses. Return the seeds proved lost that are stored as won.

    A loss keeps the positions and the budget of the search that failed to win it.
    """
    contradicted = []
    for seed, answer, version, conflicts, seconds in tries:
        key = (game, seed_key(seed))
        connection.execute(
            f"""INSERT INTO proof_tries VALUES (?3, ?4, ?5, ?1, ?2, ?6)
                ON CONFLICT (game, seed) DO UPDATE
                SET (answer, formula_version, conflicts, seconds) = (?5, ?1, ?2, ?6)
                WHERE {_OUTDONE} OR ?5 = 'unsatisfiable'""",
            (version, conflicts, *key, answer, seconds),
        )
        if answer == Answer.UNSATISFIABLE:
            this_deal = "game = ? AND seed = ? AND outcome = ?"
            connection.execute(
                f"UPDATE results SET outcome = ?, proof = ? WHERE {this_deal}",
                (Outcome.LOST.value, Proof.ROOM.value, *key, Outcome.BUDGET_EXCEEDED.value),
            )
            won = connection.execute(f"SELECT 1 FROM results WHERE {this_deal}", (*key, "won"))
            contradicted += [seed] * len(won.fetchall())
    return contradicted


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
