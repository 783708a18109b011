"""What each run set out to do, so that a report can tell a fair sample from a biased one."""

import sqlite3
from typing import NamedTuple

from midship_cli.seeds.sets import SeedSet
from midship_cli.store.database import Database, seed_key

_SAME_KIND = "command = ? AND game = ? AND face_down = ?"


class RunKind(NamedTuple):
    command: str
    game: str
    face_down: int
    work: int  # The budget, or the effort.


class Run(NamedTuple):
    command: str
    game: str
    face_down: int
    work: int
    listed: bool
    first_seed: int
    last_seed: int
    finished: bool


def begin(connection: sqlite3.Connection, kind: RunKind, seeds: SeedSet) -> None:
    # Replacing an equal row is still a write, which finds a read-only store before any work.
    connection.execute(
        """INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, 0)
           ON CONFLICT (command, game, face_down, work, listed, first_seed, last_seed)
           DO UPDATE SET finished = finished""",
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
    return [
        Run(command, game, face_down, work, bool(listed), int(first), int(last), bool(finished))
        for command, game, face_down, work, listed, first, last, finished in database.query(
            "SELECT * FROM runs"
        )
    ]
