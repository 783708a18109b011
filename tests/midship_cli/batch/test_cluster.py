"""A real Dask scheduler and workers, with every listener on 127.0.0.1."""

import json
import os
import pickle
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from midship_cli.system.machine import PROCESS_BYTES
from solver import deal
from solver.search.schedule import peak_bytes
from tests.conftest import launching
from tests.helpers import ROOT, assert_refused, rows_in, sql, stored_results, wait_for, write_deals
from tests.midship_cli.batch.test_faults import DEAL_5_KILLS
from tests.midship_cli.players.test_players import ERRATIC_PLAYER

pytestmark = pytest.mark.slow

LOOPBACK = ("--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard")
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
DASK = [sys.executable, "-m", "dask"]
SWELLS_AT_DEAL_5 = """
import time
from distributed.system_monitor import SystemMonitor
from midship_cli.batch.jobs import SolveJob
run = SolveJob.run
def swell(job, deal):
    if deal.seed >= 5:
        SystemMonitor.get_process_memory = lambda _: 17 * 10**8
        time.sleep(0.5)
    return run(job, deal)
SolveJob.run = swell
"""


class Cluster:
    def __init__(self, launch, folder):
        self._launch = launch
        file = folder / "scheduler.json"
        flags = (*LOOPBACK, "--port", 0, "--scheduler-file", file)
        # Dask then gives up on a task at its first dead worker.
        impatient = os.environ | {"DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "0"}
        self.scheduler = launch("scheduler", *flags, command=DASK, env=impatient, **QUIET)
        wait_for(lambda: file.exists() and file.read_text().strip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def add_worker(self, nanny="--no-nanny", memory=0, **environment):
        flags = (*LOOPBACK, nanny, "--nthreads", 2, "--memory-limit", memory)
        return self._launch(
            "worker", self.address, *flags, command=DASK, env=os.environ | environment, **QUIET
        )


@pytest.fixture
def cluster(launch, tmp_path):
    return Cluster(launch, tmp_path)


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory):
    """For the tests that harm no worker."""
    with launching() as launch:
        cluster = Cluster(launch, tmp_path_factory.mktemp("cluster"))
        cluster.add_worker(PYTHONHASHSEED="1")
        yield cluster


def customised(source):
    """The environment of a process that runs this as it starts."""
    Path("site").mkdir()
    Path("site/sitecustomize.py").write_text(source)
    return {"PYTHONPATH": os.pathsep.join([str(Path("site").absolute()), str(ROOT)])}


@pytest.mark.parametrize(
    ("command", "kept"),
    [
        ("solve --boards deals.jsonl --budget 20000", "seed, positions, best_score FROM results"),
        ("grade --count 20 --plays 30", "* FROM grades"),
        ("simulate --count 60 --player mine:play", "* FROM fair_games"),
    ],
)
def test_a_cluster_stores_what_one_machine_does(shared_cluster, midship, command, kept):
    write_deals("deals.jsonl", {f"deal {seed}": deal(seed) for seed in range(1, 5)})
    Path("mine.py").write_text(ERRATIC_PLAYER)
    stored = []
    for db, where in (("a", ("--workers", 1)), ("b", ("--scheduler", shared_cluster.address))):
        result = midship(*command.split(), "--db", db, *where)
        assert result.returncode == 0, result.stderr
        stored.append(sorted(sql(db, f"SELECT {kept}")))
    assert stored[0] == stored[1] != []


def test_no_bytecode_travels(shared_cluster, midship, monkeypatch):
    """It would crash a worker on another Python. Plain pickle sends a function only by its name."""
    import distributed

    submit, sent = distributed.Client.submit, []

    def submit_by_name(client, function, **options):
        sent.append(pickle.dumps(function))
        return submit(client, function, **options)

    monkeypatch.setattr(distributed.Client, "submit", submit_by_name)
    result = midship("solve", "--count", 1, "--scheduler", shared_cluster.address)
    assert (result.returncode, len(sent)) == (0, 2)


def test_a_player_that_always_dies_stops_the_run_early(shared_cluster, midship):
    Path("mine.py").write_text("import os\ndef f(seen): os._exit(3)")
    result = midship("simulate", "--player", "mine:f", "--scheduler", shared_cluster.address)
    assert (result.returncode, "3 deals killed their workers" in result.stderr) == (1, True)


def test_deals_queued_behind_a_killer_are_not_blamed(cluster, midship):
    cluster.add_worker("--nanny", **customised(DEAL_5_KILLS))
    flags = ("--game", "indian", "--engine", "python", "--budget", 100)
    result = midship("solve", "--count", 9, *flags, "--scheduler", cluster.address)
    assert result.stderr.endswith("1 skipped for killing their workers: indian 5\n")
    assert rows_in("midship.db") == 8


def test_a_worker_that_dask_would_pause_is_refused(cluster, midship):
    cluster.add_worker(memory=int(1.1 * (PROCESS_BYTES + 2 * peak_bytes(10**7))))
    result = midship("solve", "--budget", 10**7, "--scheduler", cluster.address)
    assert (result.returncode, "but is paused at" in result.stderr) == (1, True)


def test_a_paused_worker_is_named_and_its_deals_go_to_another(cluster, launch):
    cluster.add_worker(memory="2GB", **customised(SWELLS_AT_DEAL_5))
    flags = ("--game", "indian", "--engine", "python", "--budget", 100)
    run = launch("solve", "--count", 20, *flags, "--scheduler", cluster.address)
    assert any("Dask has paused the worker" in line for line in run.stderr)
    assert "Waiting up to 15 minutes" in run.stderr.readline()
    cluster.add_worker()
    assert (run.wait(timeout=60), rows_in("midship.db")) == (0, 20)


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


def test_proofs_run_on_a_cluster(shared_cluster, launch):
    Path("list").write_text("1")
    flags = ("--game", "piles=3,depth=4,build=same-suit", "--budget", 10, "--seeds", "list")
    run = launch("prove", *flags, "--scheduler", shared_cluster.address)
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


def test_a_worker_of_another_version_is_refused(cluster, launch):
    older = "from solver.search import solving\nsolving.SOLVER_VERSION = 0"
    cluster.add_worker(**customised(older))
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


def test_a_timed_run_proves_on_a_cluster_and_leaves_its_workers_free(midship, shared_cluster):
    on_it = ("--scheduler", shared_cluster.address, "--prove")
    games = ("--game", "roosevelt", "--game", "piles=3,depth=4,build=same-suit", "--budget", 100)
    assert midship("solve", *on_it, "--game", "indian", "--count", 2).returncode == 0  # Warms up.
    result = midship("solve", *on_it, *games, "--start", 25, "--minutes", 0.25)
    assert (result.returncode, "The time is up" in result.stdout) == (0, True)
    assert sql("midship.db", "SELECT count(*) > 0 FROM results WHERE proof = 'room'") == [(1,)]
    for first, last, deals in sql(
        "midship.db", "SELECT min(seed) + 0, max(seed) + 0, count(*) FROM results GROUP BY game"
    ):
        assert (first in (1, 25), last - first + 1) == (True, deals)
    # Roosevelt's proofs would hold both threads for minutes.
    after = midship("solve", *on_it, "--game", "indian", "--count", 4, "--minutes", 1)
    assert "2 new" in after.stdout
