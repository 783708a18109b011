"""What each run set out to do, so that a report can tell a fair sample from a biased one."""

from typing import NamedTuple

from midship_cli.formats.seed_sets import SeedSet
from midship_cli.store.database import Database, seed_key


class RunKind(NamedTuple):
    """What does not apply to a command is left empty, or 0."""

    command: str
    game: str
    face_down: int
    player: str = ""
    player_version: int = 0
    effort: int = 0
    budget: int = 0


class Run(NamedTuple):
    kind: RunKind
    listed: bool
    first_seed: int
    last_seed: int
    finished: bool = False


COLUMNS = (*RunKind._fields, *Run._fields[1:])


def check_writable(database: Database) -> None:
    """A write that changes nothing, to find a read-only store before any work is done."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    database.execute(f"PRAGMA user_version = {version}")


def save(database: Database, run: Run) -> int:
    """A run that has finished stays so. Return how many rows changed."""
    return database.execute(
        f"""INSERT INTO runs ({", ".join(COLUMNS)}) VALUES ({", ".join("?" * len(COLUMNS))})
            ON CONFLICT ({", ".join(COLUMNS[:-1])})
            DO UPDATE SET finished = 1 WHERE excluded.finished > finished""",
        (*run.kind, run.listed, seed_key(run.first_seed), seed_key(run.last_seed), run.finished),
    ).rowcount


def finish(database: Database, kind: RunKind, seeds: SeedSet) -> None:
    """Mark this run finished, and with it every earlier one whose work it has covered."""
    alike = " AND ".join(f"{name} {'<=' if name == 'budget' else '='} ?" for name in kind._fields)
    covered = "first_seed >= ? AND last_seed <= ?"
    if len(seeds.ranges) > 1:
        covered = "listed AND first_seed = ? AND last_seed = ?"
    database.execute(
        f"UPDATE runs SET finished = 1 WHERE {alike} AND {covered}",
        (*kind, seed_key(seeds.first), seed_key(seeds.last)),
    )


def all_runs(database: Database) -> list[Run]:
    rows = database.query(f"SELECT {', '.join(COLUMNS)} FROM runs")
    return [
        Run(RunKind(*kind), bool(listed), int(first), int(last), bool(finished))
        for *kind, listed, first, last, finished in rows
    ]
