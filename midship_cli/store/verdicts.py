"""The solver's results: the `results` and `lines` tables."""

import sqlite3
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from midship_cli.store.database import Database, Row, among, seed_key
from midship_cli.store.deal_groups import DealGroup
from solver import Outcome

COLUMNS = (
    "outcome",
    "positions",
    "budget",
    "moves",
    "best_score",
    "seconds",
    "solver_version",
    "proof",
)
# Whether a stored row is worth another try, given a budget and a solver's version.
_OUTDONE = "(outcome = 'budget_exceeded' AND (budget < ? OR solver_version < ?))"


class Verdict(NamedTuple):
    seed: int
    outcome: str
    positions: int
    budget: int
    moves: int | None
    best_score: int
    seconds: float
    solver_version: int
    line: bytes | None
    proof: str | None = None


def save(connection: sqlite3.Connection, game: str, verdicts: Sequence[Verdict]) -> list[int]:
    """Keep the stronger of each new and stored row. Return the seeds both won and proved lost.

    A win was replayed, so it outranks even a loss, and nothing replaces it.
    """
    insert = f"""
        INSERT INTO results (game, seed, {", ".join(COLUMNS)}, line_id)
        VALUES (?, ?, {"?, " * len(COLUMNS)} ?)
        ON CONFLICT (game, seed) DO UPDATE SET ({", ".join(COLUMNS)}, line_id)
            = ({", ".join(f"excluded.{column}" for column in COLUMNS)}, excluded.line_id)
        WHERE {_OUTDONE} OR (outcome != 'won' AND excluded.outcome NOT IN (outcome, ?))"""
    (line_id,) = connection.execute("SELECT coalesce(max(id), 0) + 1 FROM lines").fetchone()
    contradicted = []
    for verdict in verdicts:
        seed, *fields, line, proof = verdict
        key = (game, seed_key(seed))
        stored = connection.execute("SELECT outcome FROM results WHERE game = ? AND seed = ?", key)
        if {*(stored.fetchone() or ()), verdict.outcome} == {Outcome.WON, Outcome.LOST}:
            contradicted.append(seed)
        row = (*key, *fields, proof, None if line is None else line_id)
        strength = (verdict.budget, verdict.solver_version, Outcome.BUDGET_EXCEEDED.value)
        if connection.execute(insert, (*row, *strength)).rowcount and line is not None:
            connection.execute("INSERT INTO lines VALUES (?, ?)", (line_id, line))
            line_id += 1
    return contradicted


def stored(connection: sqlite3.Connection, game: str, seed: int) -> Verdict | None:
    """Without its line."""
    select = f"SELECT {', '.join(COLUMNS)} FROM results WHERE game = ? AND seed = ?"
    row = connection.execute(select, (game, seed_key(seed))).fetchone()
    return row and Verdict(seed, line=None, **dict(zip(COLUMNS, row, strict=True)))


def settled(
    database: Database, game: str, seeds: Sequence[int], budget: int, solver_version: int
) -> list[Row]:
    """The seed and outcome of those that this budget and solver have no reason to retry."""
    condition, values = among(seeds)
    return database.query(
        f"SELECT seed, outcome FROM results WHERE game = ? AND {condition} AND NOT {_OUTDONE}",
        [game, *values, budget, solver_version],
    )


def outcomes(database: Database, game: str, seeds: Sequence[int]) -> dict[int, str]:
    """The outcome of each of these seeds that is stored."""
    return {int(seed): outcome for seed, outcome in settled(database, game, seeds, 0, 0)}


def undecided(database: Database, game: str) -> Iterator[int]:
    select = "SELECT seed FROM results WHERE game = ? AND outcome = ?"
    for page in database.pages(select, [game, Outcome.BUDGET_EXCEEDED.value]):
        yield from (int(seed) for (seed,) in page)


def losses(database: Database, game: str) -> Iterator[tuple[int, str, int]]:
    """The seed, proof and budget of each loss."""
    select = "SELECT seed, proof, budget FROM results WHERE game = ? AND outcome = ?"
    for page in database.pages(select, [game, Outcome.LOST.value]):
        yield from ((int(seed), proof, budget) for seed, proof, budget in page)


def groups(database: Database) -> list[DealGroup]:
    return [DealGroup.from_key(game) for (game,) in database.distinct("results", ["game"])]


def pages(database: Database, game: str) -> Iterator[list[Row]]:
    """Rows of the seed and COLUMNS."""
    return database.pages(f"SELECT seed, {', '.join(COLUMNS)} FROM results WHERE game = ?", [game])


def wins(database: Database, game: str) -> Iterator[tuple[int, int, int]]:
    """The seed, positions and solver's version of each win."""
    select = "SELECT seed, positions, solver_version FROM results WHERE game = ? AND outcome = ?"
    for page in database.pages(select, [game, Outcome.WON.value]):
        for seed, positions, version in page:
            yield int(seed), positions, version


def lines(database: Database, game: str, seeds: Sequence[int]) -> list[Row]:
    """The seed, positions, solver's version and packed line of these wins, in order."""
    condition, values = among(seeds)
    return database.query(
        f"""SELECT seed, positions, solver_version, lines.moves
            FROM results LEFT JOIN lines ON id = line_id
            WHERE game = ? AND {condition} ORDER BY seed""",
        [game, *values],
    )
