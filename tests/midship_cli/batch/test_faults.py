"""Real processes, killed and starved."""

import os
import resource
import signal
from pathlib import Path

import psutil
import pytest

from tests.helpers import (
    ROOT,
    assert_refused,
    is_gone,
    rows_in,
    run_process,
    sql,
    stored_results,
    wait_for,
)

pytestmark = pytest.mark.slow

SOLVE = ("solve", "--count", 300, "--budget", 20000, "--workers", 2)
ENDLESS = ("solve", "--count", 10**8, "--budget", 20000, "--workers", 2)
DEAL_5_KILLS = """
import os
from midship_cli.batch.jobs import SolveJob
run = SolveJob.run
SolveJob.run = lambda job, n: os.kill(os.getpid(), 9) if n.seed == 5 else run(job, n)
"""


def workers_of(process):
    children = psutil.Process(process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


def first_300(store):
    return [row for row in stored_results(store) if int(row[1]) <= 300]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_run_resumes_to_the_same_results(launch, midship, solved_store, stop):
    run = launch(*ENDLESS)
    saved = wait_for(lambda: rows_in("midship.db"))
    workers = workers_of(run)
    # A terminal and a job scheduler signal the whole group; a kill may hit the parent alone.
    (os.kill if stop == signal.SIGKILL else os.killpg)(run.pid, stop)
    errors = run.communicate(timeout=20)[1]
    wait_for(lambda: all(map(is_gone, workers)), 10)
    if stop != signal.SIGKILL:
        assert (run.returncode, "The same command carries on" in errors) == (130, True)
    assert "Traceback" not in errors
    assert len(workers) == 2
    assert rows_in("midship.db") >= saved
    assert midship(*SOLVE).returncode == 0
    assert first_300("midship.db") == stored_results(solved_store)


def test_a_killed_worker_costs_nothing(launch, solved_store):
    run = launch(*SOLVE, "--log-file", "log")
    wait_for(lambda: Path("log").exists() and "won" in Path("log").read_text())
    for worker in workers_of(run):
        worker.kill()
    assert "A worker died" in run.communicate(timeout=60)[1]
    assert run.returncode == 0
    assert stored_results("midship.db") == stored_results(solved_store)


def test_a_deal_that_keeps_killing_workers_is_skipped(tmp_path):
    Path("sitecustomize.py").write_text(DEAL_5_KILLS)
    result = run_process(
        "solve", "--count", 9, "--game", "indian", env={"PYTHONPATH": f"{tmp_path}:{ROOT}"}
    )
    assert result.returncode == 1
    assert result.stderr.endswith("1 skipped for killing their workers: indian 5\n")
    assert [int(row[1]) for row in stored_results("midship.db")] == [1, 2, 3, 4, 6, 7, 8, 9]


def test_a_full_disk_keeps_earlier_results(store):
    before, room = stored_results(store), Path(store).stat().st_size + 4096
    result = run_process(
        *ENDLESS, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    )
    assert_refused(result, "full")
    assert sql(store, "PRAGMA integrity_check") == [("ok",)]
    assert first_300(store) == before


def test_a_read_only_store_can_be_read_but_not_written(midship, store, make_read_only):
    make_read_only(store)
    content = Path(store).read_bytes()
    assert_refused(midship("solve"), "read-only")
    assert midship("export").returncode == 0
    assert Path(store).read_bytes() == content


def test_two_runs_and_a_report_share_a_store(launch, midship, solved_store):
    runs = [launch(*SOLVE[:-1], 1), launch(*SOLVE[:-1], 1)]
    wait_for(lambda: rows_in("midship.db"))
    assert midship("report").returncode == 0
    assert [run.wait(timeout=90) for run in runs] == [0, 0]
    assert stored_results("midship.db") == stored_results(solved_store)
    assert sql("midship.db", "SELECT count(*) FROM lines") == sql(
        solved_store, "SELECT count(*) FROM lines"
    )
