"""A real Dask scheduler and workers, with every listener on 127.0.0.1."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import assert_refused, rows_in, sql, stored_results, wait_for

pytestmark = pytest.mark.slow

LOOPBACK = ("--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard")
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
DASK = [sys.executable, "-m", "dask"]


class Cluster:
    def __init__(self, launch):
        self._launch = launch
        file = Path("scheduler.json")
        self.scheduler = launch(
            "scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", file, command=DASK, **QUIET
        )
        wait_for(lambda: file.exists() and file.read_text().strip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def add_worker(self, **environment):
        flags = (*LOOPBACK, "--no-nanny", "--nthreads", 2, "--memory-limit", 0)
        return self._launch(
            "worker", self.address, *flags, command=DASK, env=os.environ | environment, **QUIET
        )


@pytest.fixture
def cluster(launch):
    return Cluster(launch)


def test_same_results_though_workers_come_and_go(cluster, launch, solved_store):
    first = cluster.add_worker()
    run = launch("solve", "--count", 300, "--budget", 20000, "--scheduler", cluster.address)
    wait_for(lambda: rows_in("midship.db"))
    first.kill()
    assert rows_in("midship.db") < 600
    cluster.add_worker()
    assert run.wait(timeout=90) == 0, run.stderr.read()
    assert stored_results("midship.db") == stored_results(solved_store)

    fair = launch("simulate", "--count", 30, "--effort", 40, "--scheduler", cluster.address)
    assert fair.wait(timeout=90) == 0
    assert sql("midship.db", "SELECT * FROM fair_games") == sql(
        solved_store, "SELECT * FROM fair_games"
    )


def test_proofs_run_on_a_cluster(cluster, launch):
    cluster.add_worker()
    Path("list").write_text("1")
    flags = ("--game", "piles=3,depth=4,build=same-suit", "--budget", 10, "--seeds", "list")
    run = launch("prove", *flags, "--scheduler", cluster.address)
    assert run.wait(timeout=90) == 0, run.stderr.read()
    assert sql("midship.db", "SELECT outcome, proof FROM results") == [("lost", "room")]


def test_a_dead_scheduler_ends_the_run_with_results_kept(cluster, launch):
    cluster.add_worker()
    run = launch("solve", "--count", 10**6, "--scheduler", cluster.address)
    saved = wait_for(lambda: rows_in("midship.db"))
    cluster.scheduler.kill()
    errors = run.communicate(timeout=60)[1]
    assert (run.returncode, "Traceback" in errors) == (1, False), errors
    assert "lost the Dask scheduler" in errors.splitlines()[-1]
    assert rows_in("midship.db") >= saved


def test_a_worker_of_another_version_is_refused(cluster, launch, tmp_path):
    Path("old").mkdir()
    Path("old/sitecustomize.py").write_text(
        "from solver.search import solving\nsolving.SOLVER_VERSION = 0"
    )
    cluster.add_worker(PYTHONPATH=str(tmp_path / "old"))
    run = launch("solve", "--count", 5, "--scheduler", cluster.address)
    assert "a worker has solver version 0" in run.communicate(timeout=60)[1]
    assert (run.returncode, rows_in("midship.db")) == (1, 0)


def test_an_unreachable_scheduler(midship, monkeypatch):
    monkeypatch.setattr("midship_cli.batch.cluster._CONNECT_SECONDS", 0.5)
    with socket.socket() as ours:  # Bound, so that nobody else has the port, but not listening.
        ours.bind(("127.0.0.1", 0))
        result = midship("solve", "--scheduler", f"tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert_refused(result, "cannot reach the Dask scheduler")
    assert not Path("midship.db").exists()


def test_without_dask_the_error_says_how_to_install_it(midship, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "midship_cli.batch.cluster", raising=False)
    assert_refused(midship("solve", "--scheduler", "tcp://127.0.0.1:0"), "pip install '.[dask]'")
