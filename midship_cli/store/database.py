"""Opening the store, and talking to it so that every failure is one clear line.

It uses SQLite's rollback journal, not WAL: the store stays one file, and opens from a read-only
folder. In return nobody may hold a lock for long, so readers take a page at a time.
"""

import contextlib
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from solver import InputError

SCHEMA_VERSION = 1
APPLICATION_ID = 0x4D534850  # "MSHP"
PAGE_ROWS = 20_000
_BUSY_SECONDS = 0.2  # SQLite's own wait cannot be interrupted, so it is short and repeated.
_PATIENCE_SECONDS = 120

_TABLES = (
    """CREATE TABLE results (
        game TEXT NOT NULL,
        seed TEXT NOT NULL,
        outcome TEXT NOT NULL CHECK (outcome IN ('won', 'lost', 'budget_exceeded')),
        positions INTEGER NOT NULL,
        budget INTEGER NOT NULL,
        moves INTEGER,
        best_score INTEGER NOT NULL,
        seconds REAL NOT NULL,
        solver_version INTEGER NOT NULL,
        line_id INTEGER REFERENCES lines,
        PRIMARY KEY (game, seed)
    ) WITHOUT ROWID""",
    "CREATE TABLE lines (id INTEGER PRIMARY KEY, moves BLOB NOT NULL)",
    """CREATE TABLE fair_games (
        game TEXT NOT NULL,
        face_down INTEGER NOT NULL,
        effort INTEGER NOT NULL,
        player_version INTEGER NOT NULL,
        seed TEXT NOT NULL,
        won INTEGER NOT NULL,
        score INTEGER NOT NULL,
        PRIMARY KEY (game, face_down, effort, player_version, seed)
    ) WITHOUT ROWID""",
    """CREATE TABLE runs (
        command TEXT NOT NULL,
        game TEXT NOT NULL,
        face_down INTEGER NOT NULL,
        work INTEGER NOT NULL,
        listed INTEGER NOT NULL,
        first_seed TEXT NOT NULL,
        last_seed TEXT NOT NULL,
        finished INTEGER NOT NULL,
        PRIMARY KEY (command, game, face_down, work, listed, first_seed, last_seed)
    ) WITHOUT ROWID""",
)

Answer = TypeVar("Answer")
Row = tuple[Any, ...]


def seed_key(seed: int) -> str:
    """Seeds outgrow SQLite's integers. Padded to 21 digits, their text sorts as they do."""
    return f"{seed:021d}"


def among(seeds: Sequence[int]) -> tuple[str, list[str]]:
    """An SQL condition, with its values, for a few hundred ascending seeds."""
    if seeds[-1] - seeds[0] < len(seeds):
        return "seed BETWEEN ? AND ?", [seed_key(seeds[0]), seed_key(seeds[-1])]
    return f"seed IN ({','.join('?' * len(seeds))})", [seed_key(seed) for seed in seeds]


class Database:
    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path = path
        self._connection = connection

    def query(self, sql: str, values: Sequence[object] = ()) -> list[Row]:
        return self._patiently(lambda: self._connection.execute(sql, values).fetchall())

    def pages(self, select: str, values: Sequence[object]) -> Iterator[list[Row]]:
        """The rows of `SELECT seed, ... WHERE ...` in order of seed, a page at a time."""
        after = ""
        sql = f"{select} AND seed > ? ORDER BY seed LIMIT {PAGE_ROWS}"
        while page := self.query(sql, [*values, after]):
            yield page
            after = page[-1][0]

    def distinct(self, table: str, columns: Sequence[str]) -> Iterator[Row]:
        """The values of a table's leading key columns, by jumping instead of scanning."""
        names = ", ".join(columns)
        select, order = f"SELECT {names} FROM {table}", f"ORDER BY {names} LIMIT 1"
        rows = self.query(f"{select} {order}")
        while rows:
            yield rows[0]
            # No seed sorts after "~", so this lands on the next group.
            after = f"WHERE ({names}, seed) > ({'?, ' * len(columns)}'~')"
            rows = self.query(f"{select} {after} {order}", rows[0])

    def write(self, change: Callable[[sqlite3.Connection], object]) -> None:
        """Make a change whole or not at all. It is run again if another process is in the way."""

        def transaction() -> None:
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                change(self._connection)

        self._patiently(transaction)

    def _patiently(self, action: Callable[[], Answer]) -> Answer:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while True:
            try:
                return action()
            except sqlite3.Error as error:
                if _kind(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise _explained(self.path, error) from None
                time.sleep(0.01)


@contextlib.contextmanager
def open_store(path: Path, create: bool = False) -> Iterator[Database]:
    """With `create`, the store is made if need be and must be writable."""
    if path.is_dir():
        raise InputError(f"the store {path} is a folder: --db takes a file")
    if not create and not path.exists():
        raise InputError(f"there is no store at {path}: run `midship solve` first, or give --db")
    if not path.parent.is_dir():
        raise InputError(f"cannot make the store {path}: there is no folder {path.parent}")
    try:
        # Even a reader asks for write access, to roll back what a killed run left half done.
        address = f"{path.absolute().as_uri()}?mode={'rwc' if create else 'rw'}"
        connection = sqlite3.connect(address, _BUSY_SECONDS, isolation_level=None, uri=True)
    except sqlite3.Error as error:
        raise _explained(path, error) from None
    with contextlib.closing(connection):
        database = Database(path, connection)
        _check_identity(database, create)
        yield database


def empty_store_error(path: Path) -> InputError:
    return InputError(f"the store {path} holds no solved deals yet: run `midship solve` first")


def _check_identity(database: Database, create: bool) -> None:
    identity = """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
                  FROM pragma_application_id, pragma_user_version"""
    application, version, tables = database.query(identity)[0]
    # SQLite takes a file of one byte for an empty database.
    if (application, tables) == (0, 0) and database.path.stat().st_size != 1:
        if not create:
            raise empty_store_error(database.path)
        database.write(_create_tables)
    elif application != APPLICATION_ID:
        raise InputError(f"{database.path} is not a midship store")
    elif version > SCHEMA_VERSION:
        raise InputError(f"{database.path} was written by a newer midship: upgrade to open it")


def _create_tables(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA application_id").fetchone()[0]:  # Another run was quicker.
        return
    for table in _TABLES:
        connection.execute(table)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


def _kind(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _explained(path: Path, error: sqlite3.Error) -> InputError:
    kept = "earlier results are intact"
    causes = {
        sqlite3.SQLITE_NOTADB: f"{path} is not a midship store, or its header is damaged",
        sqlite3.SQLITE_CANTOPEN: f"cannot open the store {path}: its folder must be writable",
        sqlite3.SQLITE_READONLY: f"the store {path}, or its folder, is read-only",
        sqlite3.SQLITE_FULL: f"the disk of the store {path} is full; {kept}",
        sqlite3.SQLITE_IOERR: f"cannot use the store {path}: its disk is full or failing; {kept}",
        sqlite3.SQLITE_BUSY: f"another program has kept the store {path} locked; {kept}",
    }
    damaged = f"the store {path} is damaged ({error}): sqlite3's .recover can salvage its rows"
    return InputError(causes.get(_kind(error), damaged))
