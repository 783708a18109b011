"""Real processes, killed and starved."""

import os
import resource
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from solver.kernel.compiler import _cache_roots, _fingerprint
from tests.helpers import (
    COMMAND,
    assert_refused,
    rows_in,
    run_process,
    sql,
    stored_results,
    wait_for,
)

SOLVE = ("solve", "--count", 300, "--budget", 20000, "--workers", 2)
ENDLESS = ("solve", "--count", 10**8, "--budget", 20000, "--workers", 2)


def workers_of(process):
    children = psutil.Process(process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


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
    Path("sitecustomize.py").write_text(
        "import os\n"
        "from midship_cli.batch.jobs import SolveJob\n"
        "run = SolveJob.run\n"
        "SolveJob.run = lambda job, n: os.kill(os.getpid(), 9) if n == 5 else run(job, n)\n"
    )
    result = run_process(
        "solve", "--count", 9, "--game", "indian", env={"PYTHONPATH": str(tmp_path)}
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


def test_a_read_only_store_can_be_read_but_not_written(midship, store):
    # Root ignores permissions, but SQLite also treats an unknown write version as read-only.
    content = bytearray(Path(store).read_bytes())
    content[18] = 3
    Path(store).write_bytes(content)
    Path(store).chmod(0o444)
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


def test_a_closed_pipe_is_quiet(launch, store):
    export = launch("export", "--details")
    assert export.stdout.readline() == "{\n"
    export.stdout.close()
    assert (export.stderr.read(), export.wait(timeout=30)) == ("", 141)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_output_to_a_full_disk_is_an_error(store):
    with open("/dev/full", "w") as full:
        result = subprocess.run(
            [*COMMAND, "export"], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert_refused(result, "No space left")


def test_a_damaged_or_unwritable_compile_cache(launch, midship):
    sound = next(root for root in _cache_roots() if (root / _fingerprint()).exists())
    shutil.copytree(sound / _fingerprint(), Path("damaged", _fingerprint()))
    for file in Path("damaged").rglob("*.nbc"):
        file.write_bytes(file.read_bytes()[:-999] + bytes(999))
    Path("a-file").touch()
    hints = [
        launch(
            "hint",
            1,
            command=[sys.executable, "-B", *COMMAND[1:]],
            env=os.environ | {"MIDSHIP_CACHE": cache},
        )
        for cache in ("damaged", "a-file/cache")
    ]
    (repaired, repair_notice), (uncached, notice) = (
        hint.communicate(timeout=170) for hint in hints
    )
    assert repaired == uncached == midship("hint", 1).stdout
    assert "Compiling" in repair_notice
    assert "Set MIDSHIP_CACHE" in notice
    assert run_process("hint", 1, env={"MIDSHIP_CACHE": "damaged"}).stderr == ""
