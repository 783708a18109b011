import subprocess
import sys
from pathlib import Path

import pytest

from solver.search import solving
from tests.helpers import assert_refused, sql, stored_results


@pytest.mark.slow
def test_one_worker_gives_what_two_do(midship, solved_store):
    result = midship("solve", "--count", 300, "--budget", 20000, "--workers", 1)
    assert stored_results("midship.db") == stored_results(solved_store)
    assert "Next: midship report" in result.stdout
    assert result.stderr == ""


def test_only_undecided_deals_are_retried(midship, store):
    before = sql(store, "SELECT * FROM results WHERE outcome = 'won'")
    undecided = 600 - len(before)
    assert undecided > 0
    assert "\n0 new" in midship("solve", "--count", 300, "--budget", 20000).stdout
    assert "\n0 new" in midship("solve", "--count", 300, "--budget", 10).stdout

    sql(store, "UPDATE results SET solver_version = 0 WHERE outcome != 'won'")
    sql(store, "UPDATE search_tries SET solver_version = 0")
    assert f"\n{undecided} new" in midship("solve", "--count", 300, "--budget", 20000).stdout
    assert sql(store, "SELECT DISTINCT solver_version FROM results") == [(solving.SOLVER_VERSION,)]

    assert f"\n{undecided} new" in midship("solve", "--count", 300, "--budget", 10**7).stdout
    after = sql(store, "SELECT * FROM results WHERE outcome = 'won'")
    assert len(after) == 600
    assert set(before) < set(after)


def test_workers_logs_reach_the_terminal_and_the_file():
    Path("random.py").write_text("raise SystemExit('shadowed the standard library')")
    installed = Path(sys.executable).with_name("midship")  # `python -m` would load it itself.
    command = [installed, "solve", "--count", "4", "-v", "--log-file", "log"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=150)
    assert result.stderr.count(": won after") == Path("log").read_text().count(": won after") == 8


@pytest.mark.parametrize(
    ("arguments", "cause", "status"),
    [
        ("solve --game indain", "did you mean indian", 2),
        ("solve --count 0", "--count", 2),
        ("solve --budget 0", "--budget", 2),
        ("solve --minutes 0", "minutes above 0", 2),
        ("solve --minutes nan", "minutes above 0", 2),
        ("solve --conflicts 5", "add --prove", 2),
        ("solve --start 0", "out of range", 2),
        (f"solve --start {10**20} --count 2", "past the last seed", 1),
        ("solve --seeds missing.txt", "cannot read", 1),
        ("solve --seeds - --count 3", "one or the other", 2),
        ("solve --db no/such/folder.db", "there is no folder", 1),
        ("solve --log-file no/such/log", "no/such/log: No such file", 1),
        ("solve --db .", "folder", 1),
        ("solve --colour", "--colour", 2),
        ("report", "no store", 1),
        ("export", "no store", 1),
        ("verify", "no store", 1),
    ],
)
def test_bad_input_changes_nothing(midship, arguments, cause, status):
    assert_refused(midship(*arguments.split()), cause, status)
    assert list(Path().iterdir()) == []


@pytest.mark.filterwarnings("error")
@pytest.mark.workers
def test_logs_arrive_where_a_queue_cannot_tell_its_size(midship, monkeypatch):
    def as_on_macos(_queue):
        raise NotImplementedError

    monkeypatch.setattr("multiprocessing.queues.Queue.qsize", as_on_macos)
    result = midship("solve", "--count", 2, "--workers", 1, "--log-file", "log")
    assert (result.stderr, Path("log").read_text().count(": won after")) == ("", 4)
