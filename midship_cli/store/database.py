"""Opening the store, and talking to it so that every failure is one clear line.

It uses SQLite's rollback journal, not WAL: the store stays one file, and opens from a read-only
folder. In return nobody may hold a lock for long, so readers take a page at a time.
"""

import contextlib
import os
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

from midship_cli.store import schema
from midship_cli.system.files import no_temporary_room
from solver import InputError, Rules
from solver.words import suggested

DEFAULT_DB, DB_VARIABLE = Path("midship.db"), "MIDSHIP_DB"
_OLDEST_SQLITE = (3, 24)  # The first with ON CONFLICT.
LOOKED_UP_AT_ONCE = 500  # An old SQLite takes no more than 999 values in a statement.
_PAGES_COPIED_AT_ONCE = 5_000  # 20 MB, between which Ctrl-C is heard.
_BUSY_SECONDS = 0.2  # SQLite's own wait cannot be interrupted, so it is short and repeated.
_PATIENCE_SECONDS = 120

Answer = TypeVar("Answer")
Given = TypeVarTuple("Given")
Item = TypeVar("Item")
Row = tuple[Any, ...]


def seed_key(seed: int) -> str:
    """Seeds outgrow SQLite's integers. Padded to 21 digits, their text sorts as they do."""
    return f"{seed:021d}"


def in_blocks(items: Iterable[Item]) -> Iterator[list[Item]]:
    """As many at a time as can be looked up at once."""
    rest = iter(items)
    return iter(lambda: list(islice(rest, LOOKED_UP_AT_ONCE)), [])


class Database:
    def __init__(self, path: Path, is_temporary: bool = False) -> None:
        """A temporary one is a file that SQLite itself removes, and `path` only names it."""
        self.path, self._is_temporary = path, is_temporary
        name = "" if is_temporary else str(path.absolute())
        self._connection = self._patiently(
            lambda: sqlite3.connect(name, timeout=_BUSY_SECONDS, isolation_level=None)
        )
        # These two are only for use inside `write`, which explains their errors.
        self.execute, self.executemany = self._connection.execute, self._connection.executemany
        if not is_temporary:  # So that only the store's own disk can fail it.
            self.query("PRAGMA temp_store = MEMORY")

    def close(self) -> None:
        self._connection.close()

    def query(self, sql: str, values: Sequence[object] = ()) -> list[Row]:
        return self._patiently(lambda: self._connection.execute(sql, values).fetchall())

    def write(self, change: Callable[["Database", *Given], Answer], *given: *Given) -> Answer:
        """Make a change whole or not at all. It is run again if another process is in the way."""

        def transaction() -> Answer:
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                return change(self, *given)

        return self._patiently(transaction)

    def check_health(self) -> None:
        if (health := self.query("PRAGMA quick_check(1)")[0][0]) != "ok":
            raise InputError(f"the store {self.path} is damaged: {health}")

    def copy_into(self, target: "Database") -> None:
        def copy() -> None:
            with self._connection:
                self._connection.execute("BEGIN")  # Holds the store still, or the copy restarts.
                self._connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
                self._connection.backup(
                    target._connection, pages=_PAGES_COPIED_AT_ONCE, progress=lambda *_: None
                )

        target._patiently(copy)

    def _patiently(self, action: Callable[[], Answer]) -> Answer:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while True:
            try:
                return action()
            except sqlite3.Error as error:
                if _kind(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise _explained(self.path, error, self._is_temporary) from None
                time.sleep(0.01)


@contextlib.contextmanager
def open_store(path: Path, create: bool = False) -> Iterator[Database]:
    """With `create`, the store is made or upgraded if need be, and must be writable.

    Without it the store is never changed: an old one is read through an upgraded copy.
    """
    _check_path(path, create)
    with contextlib.ExitStack() as cleanup:
        # Even a reader takes write access if it can, to roll back what a kill left half done.
        database = cleanup.enter_context(contextlib.closing(Database(path)))
        missing_steps = len(schema.MIGRATIONS) - _version_of(database, create)
        if missing_steps and not create:
            copy = cleanup.enter_context(contextlib.closing(Database(path, is_temporary=True)))
            database.copy_into(copy)
            database = copy
        for _ in range(missing_steps):
            database.write(_take_next_step)
        yield database


@contextlib.contextmanager
def scratch_store() -> Iterator[Database]:
    """An empty store in the system's temporary folder, for rows that are not yet accepted."""
    with contextlib.closing(Database(_temporary_folder(), is_temporary=True)) as database:
        for _ in range(len(schema.MIGRATIONS)):
            database.write(_take_next_step)
        yield database


def command_on(path: Path, *words: object, **options: object) -> str:
    """A command to suggest. It names this store, unless it would use that one anyway."""
    is_usual = path == Path(os.getenv(DB_VARIABLE) or DEFAULT_DB)
    return suggested(*words, **options, db=None if is_usual else path)


def unsolved_error(path: Path, rules: Rules | None = None) -> InputError:
    game = rules and rules.name
    solve = command_on(path, "solve", game=game)
    return InputError(f"the store {path} holds no {game or 'solved'} deals: run `{solve}` first")


def _take_next_step(database: Database) -> None:
    """Inside one write, so that the step and its number land together or not at all."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version < len(schema.MIGRATIONS):  # Another run may have been quicker.
        for statement in schema.MIGRATIONS[version]:
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {version + 1}")


def _check_path(path: Path, create: bool) -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise InputError(
            f"this Python has SQLite {sqlite3.sqlite_version}, and the store needs "
            f"{'.'.join(map(str, _OLDEST_SQLITE))} or later: use a newer Python"
        )
    if path.is_dir():
        raise InputError(f"the store {path} is a folder: --db takes a file")
    if not create and not path.exists():
        solve = command_on(path, "solve")
        raise InputError(f"there is no store at {path}: run `{solve}` first, or give --db")
    if not path.parent.is_dir():
        raise InputError(f"cannot make the store {path}: there is no folder {path.parent}")


def _temporary_folder() -> Path:
    """SQLite's, which is not always Python's."""
    names = (os.getenv("SQLITE_TMPDIR"), os.getenv("TMPDIR"), "/var/tmp", "/usr/tmp", "/tmp")
    usable = (name for name in names if name and os.name != "nt" and os.access(name, os.W_OK))
    return Path(next(usable, None) or tempfile.gettempdir())


def _version_of(database: Database, may_be_new: bool) -> int:
    identity = """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
                  FROM pragma_application_id, pragma_user_version"""
    application, version, tables = database.query(identity)[0]
    # SQLite takes a file of one byte for an empty database.
    if (application, version, tables) == (0, 0, 0) and database.path.stat().st_size != 1:
        if not may_be_new:
            raise unsolved_error(database.path)
    elif application != schema.APPLICATION_ID or version < 1:
        raise InputError(f"{database.path} is not a midship store")
    elif version > len(schema.MIGRATIONS):
        raise InputError(f"{database.path} was written by a newer midship: upgrade to open it")
    return int(version)


def _kind(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _explained(path: Path, error: sqlite3.Error, is_temporary: bool) -> InputError:
    kept = "earlier results are intact"
    no_room = _kind(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
    # Copying a store also reads it, and that can fail too.
    if is_temporary and no_room and error.sqlite_errorcode != sqlite3.SQLITE_IOERR_READ:
        return no_temporary_room(_temporary_folder())
    causes = {
        sqlite3.SQLITE_NOTADB: f"{path} is not a midship store, or its header is damaged",
        sqlite3.SQLITE_CANTOPEN: f"cannot open the store {path}: its folder must be writable",
        sqlite3.SQLITE_READONLY: f"the store {path}, or its folder, is read-only",
        sqlite3.SQLITE_FULL: f"the disk of the store {path} is full; {kept}",
        sqlite3.SQLITE_IOERR: f"cannot use the store {path}: its disk is full or failing; {kept}",
        sqlite3.SQLITE_BUSY: f"another program has kept the store {path} locked; {kept}",
        sqlite3.SQLITE_CORRUPT: (
            f"the store {path} is damaged ({error}): sqlite3's .recover can salvage its rows"
        ),
    }
    kind = sqlite3.SQLITE_CORRUPT if str(error).startswith("no such ") else _kind(error)
    return InputError(causes.get(kind, f"cannot use the store {path}: {error}"))
