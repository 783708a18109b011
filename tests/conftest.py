import contextlib
import fcntl
import io
import os
import pickle
import shutil
import signal
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from midship_cli.batch.chunks import run_chunk
from midship_cli.main import exit_code
from midship_cli.system import logs
from reports.section import Picture
from solver.kernel.engine import load_engine
from tests.helpers import COMMAND, run_process


@pytest.fixture(scope="session", autouse=True)
def _compiled():
    load_engine()
    logs.configure()


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MIDSHIP_DB", raising=False)
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)  # An earlier test's pool may have set it.


class InlinePool:
    """Does the work here, by way of a pickle. A real worker takes two seconds to start."""

    deaths_allowed, chunk_seconds = 1, 0.25

    def __init__(self, _size):
        self._waiting = []

    def free_slots(self):
        return 1 - len(self._waiting)

    def submit(self, chunk):
        self._waiting.append(chunk)

    def collect(self, _timeout):
        chunk = self._waiting.pop()
        return [(chunk, run_chunk(pickle.loads(pickle.dumps(chunk))))]

    def close(self):
        self._waiting.clear()


@pytest.fixture(autouse=True)
def _inline_workers(request, monkeypatch):
    if not any(map(request.node.get_closest_marker, ("workers", "slow"))):
        monkeypatch.setattr("midship_cli.batch.local.LocalPool", InlinePool)


@pytest.fixture
def midship(capsys, monkeypatch):
    """Run a command in this process."""

    def run(*arguments, stdin=""):
        typed = io.BytesIO(stdin.encode())
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(typed)))
        code = exit_code(list(map(str, arguments)))
        return subprocess.CompletedProcess(arguments, code, *capsys.readouterr())

    return run


@pytest.fixture
def launch():
    with launching() as start:
        yield start


@contextlib.contextmanager
def launching():
    """Start processes in groups of their own, which are ended afterwards."""
    started = []

    def start(*arguments, command=COMMAND, **options):
        defaults = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        words = [*command, *map(str, arguments)]
        started.append(subprocess.Popen(words, start_new_session=True, **defaults | options))
        return started[-1]

    yield start
    for process in started:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()


@pytest.fixture(scope="session")
def solved_store(tmp_path_factory):
    """Seeds 1-300 of both games at a budget that leaves a few undecided, and some fair games."""
    folder = tmp_path_factory.getbasetemp()
    folder = folder.parent if os.environ.get("PYTEST_XDIST_WORKER") else folder
    path, draft = folder / "solved.db", folder / "draft.db"
    with open(folder / "solved.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # The test processes share one.
        if not path.exists():
            for command in ("solve --count 300 --budget 20000", "simulate --count 30 --effort 40"):
                assert run_process(*command.split(), "--db", draft, "--workers", 2).returncode == 0
            draft.rename(path)
    return path


@pytest.fixture
def store(solved_store, tmp_path):
    return shutil.copy(solved_store, tmp_path / "midship.db")


@pytest.fixture
def no_charts(monkeypatch):
    """Drawing is most of a report's time."""
    monkeypatch.setattr("reports.section.Chart.draw", lambda _: Picture("", b"", "", "<svg/>"))


@pytest.fixture
def make_read_only(monkeypatch):
    """Root ignores permissions, so open the file as SQLite does when it may not write to it."""
    connect = sqlite3.connect

    def protect(store):
        path = Path(store).absolute()

        def connect_read_only(name, **options):
            if str(name) == str(path):
                return connect(f"{path.as_uri()}?mode=ro", uri=True, **options)
            return connect(name, **options)

        monkeypatch.setattr(sqlite3, "connect", connect_read_only)

    return protect
