"""What each run set out to do, so that a report can tell a fair sample from a biased one."""

import sqlite3
from typing import NamedTuple

from midship_cli.seeds.sets import SeedSet
from midship_cli.store.database import Database, seed_key

_SAME_KIND = "command = ? AND game = ? AND face_down = ? AND player = ?"


class RunKind(NamedTuple):
    command: str
    game: str
    face_down: int
    player: str
    work: int  # The budget, the expert's effort, or another player's version.


class Run(NamedTuple):
    command: str
    game: str
    face_down: int
    work: int
    listed: bool
    first_seed: int
    last_seed: int
    player: str
    finished: bool


def check_writable(connection: sqlite3.Connection) -> None:
    """A write that changes nothing, to find a read-only store before any work is done."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    connection.execute(f"PRAGMA user_version = {version}")


def begin(connection: sqlite3.Connection, kind: RunKind, seeds: SeedSet) -> None:
    connection.execute(
        f"""INSERT OR IGNORE INTO runs ({", ".join(RunKind._fields)}, listed, first_seed, last_seed,
            finished) VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)""",
        (*kind, seeds.listed, seed_key(seeds.first), seed_key(seeds.last)),
    )


def finish(connection: sqlite3.Connection, kind: RunKind, seeds: SeedSet) -> None:
    """Mark this run finished, and with it every earlier one whose work it has covered."""
    as_strong = "work <= ?" if kind.command == "solve" else "work = ?"
    covered = "first_seed >= ? AND last_seed <= ?"
    if len(seeds.ranges) > 1:
        covered = "listed AND first_seed = ? AND last_seed = ?"
    connection.execute(
        f"UPDATE runs SET finished = 1 WHERE {_SAME_KIND} AND {as_strong} AND {covered}",
        (*kind, seed_key(seeds.first), seed_key(seeds.last)),
    )


def all_runs(database: Database) -> list[Run]:
    runs = (Run(*row) for row in database.query("SELECT * FROM runs"))
    return [
        run._replace(first_seed=int(run.first_seed), last_seed=int(run.last_seed)) for run in runs
    ]
