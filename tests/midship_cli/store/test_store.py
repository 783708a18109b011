import itertools
import json
import shutil
import sqlite3
from functools import partial
from pathlib import Path

import pytest

from midship_cli.batch.driver import Batch
from midship_cli.batch.jobs import SolveJob
from midship_cli.store import verdicts
from midship_cli.store.database import open_store
from midship_cli.store.deals import Deal, DealGroup
from midship_cli.store.line_codec import decode_line, encode_line
from midship_cli.store.verdicts import Verdict
from solver import GAMES, parse_line
from tests.helpers import DATA, assert_refused, sql


def test_the_line_format():
    line = list(parse_line("d w-f w-1 1-f 2-10 10-9"))
    assert encode_line(line) == bytes([3, 0, 1, 2, 102, 119])
    wide = list(parse_line("20-19 w-20 11-f"))
    assert decode_line(encode_line(line + wide)) == line + wide


def verdict(outcome, budget, version, by_prove=False):
    line = bytes([3] * version) if outcome == "won" else None
    return Verdict(1, outcome, 5, budget, None, 0, 0.0, version, line, None, by_prove)


def save(store, *rows):
    with open_store(Path(store), create=True) as database:
        database.write(partial(verdicts.save, game="indian", verdicts=rows))


WEAKEST_FIRST = [
    verdict("budget_exceeded", 10, 2),
    verdict("budget_exceeded", 100, 1),
    verdict("budget_exceeded", 100, 2),
    verdict("lost", 50, 1),
    verdict("lost", 7, 2),
    verdict("won", 999, 3, by_prove=True),
    verdict("won", 50, 1),
    verdict("won", 7, 2),
]


@pytest.mark.parametrize(("weaker", "stronger"), list(itertools.pairwise(WEAKEST_FIRST)))
@pytest.mark.parametrize("step", [1, -1])
def test_saving_and_merging_keep_the_same_row(midship, monkeypatch, weaker, stronger, step):
    monkeypatch.setattr("midship_cli.store.merging.check_line", lambda *_: None)
    first, second = (weaker, stronger)[::step]
    save("saved.db", first, second)
    save("merged.db", first)
    save("other.db", second)
    midship("merge", "other.db", "--db", "merged.db")
    for store in ("saved.db", "merged.db"):
        with open_store(Path(store)) as database:
            assert verdicts.RESULTS.find(database, ("indian",), [1]) == {1: stronger}
        assert len(sql(store, "SELECT * FROM lines")) == (stronger.outcome == "won")


@pytest.mark.parametrize("sources", [["old.db", "new.db"], ["new.db", "old.db"], ["both.db"]])
def test_a_newer_solver_or_a_larger_budget_retries_once(midship, monkeypatch, sources):
    def is_tried(version, budget, store="midship.db"):
        monkeypatch.setattr("solver.search.solving.SOLVER_VERSION", version)
        flags = ("--game", "indian", "--count", 1, "--budget", budget, "--db", store)
        return "\n1 new" in midship("solve", *flags).stdout

    for version, budget, store in [(1, 30, "old.db"), (2, 10, "new.db")]:
        assert is_tried(version, budget, store)
        assert is_tried(version, budget, "both.db")
    midship("merge", *sources)
    assert not any(is_tried(*each) for each in [(1, 30), (2, 10), (2, 5), (1, 20)])
    for each in [(2, 20), (3, 5), (1, 40)]:
        assert [is_tried(*each), is_tried(*each)] == [True, False]
    assert sql("midship.db", "SELECT solver_version, budget FROM results") == [(1, 40)]


@pytest.mark.usefixtures("no_charts")
def test_huge_seeds_stay_exact_and_in_order(midship):
    seeds = [9, 2**53 - 1, 2**53 + 1, 2**63 + 1, 10**20]
    midship("solve", "--seeds", "-", stdin="\n".join(map(str, seeds[::-1])))
    exported = json.loads(midship("export").stdout)["seeds"]
    assert exported == [*seeds[:2], *map(str, seeds[2:])]
    assert json.loads(midship("report", "--json").stdout)["comparisons"][0]["shared_seeds"] == 5
    rows = Path("midship-report/results.csv").read_text().splitlines()[1:6]
    assert [int(row.split(",")[1]) for row in rows] == seeds


@pytest.mark.parametrize("command", ["solve", "report", "export"])
def test_other_files_are_left_alone(midship, store, command):
    Path("notes.txt").write_text("not a database, though long enough to look like one" * 9)
    sql("other.db", "CREATE TABLE results (x)")
    sql(store, "PRAGMA user_version = 99")
    for name, cause in [
        ("notes.txt", "not a midship"),
        ("other.db", "not a midship"),
        (store, "newer"),
    ]:
        before = Path(name).read_bytes()
        assert_refused(midship(command, "--db", name), cause)
        assert Path(name).read_bytes() == before


def test_an_empty_store(midship):
    with open_store(Path("midship.db"), create=True):
        pass
    for command in ("report", "export", "verify"):
        assert_refused(midship(command), "no solved deals")


def test_a_damaged_store(midship, store):
    damaged = Path(store).read_bytes()[:4096] + b"\xff" * 30_000
    Path(store).write_bytes(damaged)
    for command in ("solve", "report", "export", "verify"):
        assert_refused(midship(command), "damaged")
    assert Path(store).read_bytes() == damaged


def test_an_old_sqlite_is_named(midship, store, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 22, 0))
    assert_refused(midship("export"), "needs 3.24 or later")


@pytest.mark.parametrize(("stored", "arriving"), [("lost", "won"), ("won", "lost")])
def test_a_win_and_a_loss_of_one_deal_is_loud_and_keeps_the_win(
    midship, monkeypatch, stored, arriving
):
    """Another run stores its verdict while ours is still working on that deal."""
    job = SolveJob(DealGroup(GAMES["indian"]), 10**6)
    win = job.run(Deal(1))
    rows = {"won": win, "lost": win._replace(outcome="lost", line=None, moves=None)}

    def work(batch, _pool):
        with open_store(Path("midship.db"), create=True) as other:
            other.write(lambda connection: job.save(connection, [rows[stored]]))
        batch._unsaved[job] += [rows[arriving], job.run(Deal(2))]
        batch._save()

    monkeypatch.setattr(Batch, "run", work)
    result = midship("solve", "--game", "indian", "--count", 2)
    assert_refused(result, "a proof was wrong. indian 1 ", 70)
    assert "Verified 2 deals" in midship("verify").stdout


@pytest.mark.parametrize("command", ["report --db old.db", "merge old.db --db new.db"])
def test_a_full_temporary_folder_is_named(midship, monkeypatch, tmp_path, command):
    connect = sqlite3.connect

    def cramped(name, **options):
        connection = connect(name, **options)
        if not name:
            connection.execute("PRAGMA max_page_count = 2")
        return connection

    shutil.copy(DATA / "store-4.db", "old.db")
    monkeypatch.setattr(sqlite3, "connect", cramped)
    monkeypatch.setenv("SQLITE_TMPDIR", str(tmp_path))
    assert_refused(midship(*command.split()), f"the temporary folder {tmp_path} is full")


def test_an_unknown_error_is_not_called_damage(midship, store):
    sql(store, "CREATE TRIGGER mine BEFORE INSERT ON runs BEGIN SELECT RAISE(FAIL, 'no'); END")
    result = midship("solve", "--count", 1)
    assert_refused(result, "cannot use the store midship.db: no")
    assert "damaged" not in result.stderr
