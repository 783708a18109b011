"""Migrations, by way of one that exists only here."""

import resource
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from midship_cli.store import schema
from midship_cli.store.database import open_store
from solver import InputError
from tests.helpers import RELEASED, sql, stored_results

STORE = Path("midship.db")
STEP = (
    "ALTER TABLE results ADD COLUMN remark TEXT",
    "UPDATE results SET remark = outcome",
    # More than SQLite's cache holds, so that the file itself changes before the commit.
    "CREATE TABLE padding AS SELECT randomblob(5000000) AS bytes",
)


@pytest.fixture(autouse=True)
def _current_store():
    shutil.copy(RELEASED / "store.db", STORE)
    with open_store(STORE, create=True):
        pass


def add_step(monkeypatch, *more):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, (*STEP, *more)])


def shape(store):
    tables = sql(store, "SELECT name, sql FROM sqlite_master ORDER BY name")
    return sql(store, "PRAGMA user_version")[0][0], tables


def migrate_apart(last_statement, **options):
    script = f"""
import os, pathlib
from midship_cli.store import database, schema
schema.MIGRATIONS.append({(*STEP, last_statement)!r})
step = database._take_next_step
def step_that_can_die(store):
    store._connection.create_function("die", 0, lambda: os.kill(os.getpid(), 9))
    step(store)
database._take_next_step = step_that_can_die
with database.open_store(pathlib.Path("midship.db"), create=True): pass"""
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, **options)


def test_a_writer_upgrades_once_to_what_a_new_store_is(monkeypatch):
    add_step(monkeypatch)
    for path in (STORE, STORE, Path("new.db")):
        with open_store(path, create=True):
            pass
    assert shape(STORE) == shape("new.db")
    assert shape(STORE)[0] == len(schema.MIGRATIONS)
    assert sql(STORE, "SELECT count(*) FROM results WHERE remark = 'lost'") == [(1,)]
    assert stored_results(STORE) == stored_results(RELEASED / "store.db")


@pytest.mark.parametrize("read_only", [True, False])
def test_a_reader_sees_the_new_schema_and_changes_nothing(
    monkeypatch, midship, make_read_only, read_only
):
    if read_only:
        make_read_only(STORE)
    before = STORE.read_bytes()
    add_step(monkeypatch)
    with open_store(STORE) as database:
        assert database.query("SELECT count(*) FROM results WHERE remark = 'lost'") == [(1,)]
    assert [midship(command).returncode for command in ("export", "verify")] == [0, 0]
    assert (STORE.read_bytes(), list(Path().iterdir())) == (before, [STORE])


def test_a_step_that_fails_leaves_no_trace(monkeypatch):
    before = shape(STORE)
    add_step(monkeypatch, "DROP TABLE nothing")
    with pytest.raises(InputError), open_store(STORE, create=True):
        pass
    assert shape(STORE) == before


def test_a_kill_leaves_the_old_store(midship):
    before, size = shape(STORE), STORE.stat().st_size
    assert migrate_apart("SELECT die()").returncode == -signal.SIGKILL
    assert STORE.stat().st_size > size
    assert "Verified 9 deals" in midship("verify").stdout
    assert (shape(STORE), STORE.stat().st_size) == (before, size)


def test_a_full_disk_leaves_the_old_store():
    before, room = shape(STORE), 200_000
    run = migrate_apart(
        "SELECT 1", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    )
    assert "full" in run.stderr.splitlines()[-1]
    assert (shape(STORE), sql(STORE, "PRAGMA integrity_check")) == (before, [("ok",)])
    assert stored_results(STORE) == stored_results(RELEASED / "store.db")
