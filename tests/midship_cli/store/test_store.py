import json
from pathlib import Path

import pytest

from midship_cli.batch.driver import Batch
from midship_cli.batch.jobs import SolveJob
from midship_cli.store import verdicts
from midship_cli.store.database import open_store
from midship_cli.store.deal_groups import DealGroup
from midship_cli.store.line_codec import decode_line, encode_line
from midship_cli.store.own_deals import Deal
from midship_cli.store.verdicts import Verdict
from solver import GAMES, parse_line
from tests.helpers import assert_refused, sql


def test_the_line_format():
    line = list(parse_line("d w-f w-1 1-f 2-10 10-9"))
    assert encode_line(line) == bytes([3, 0, 1, 2, 102, 119])
    wide = list(parse_line("20-19 w-20 11-f"))
    assert decode_line(encode_line(line + wide)) == line + wide


def test_a_verdict_is_never_replaced_by_a_weaker_one():
    def after(outcome, budget):
        row = Verdict(1, outcome, 5, budget, None, 0, 0.0, 1, b"\3" if outcome == "won" else None)
        database.write(lambda connection: verdicts.save(connection, "indian", [row]))
        return database.query("SELECT outcome, budget FROM results")

    with open_store(Path("s.db"), create=True) as database:
        assert (
            after("budget_exceeded", 100)
            == after("budget_exceeded", 10)
            == [("budget_exceeded", 100)]
        )
        assert after("won", 50) == after("budget_exceeded", 999) == after("won", 7) == [("won", 50)]
        assert database.query("SELECT count(*) FROM lines") == [(1,)]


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
        assert_refused(midship(command), "no solved deals yet")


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
    job = SolveJob(DealGroup(GAMES["indian"]), "auto", 10**6)
    win = job.run(Deal(1))
    rows = {"won": win, "lost": win._replace(outcome="lost", line=None, moves=None)}

    def work(batch, _pool):
        with open_store(Path("midship.db"), create=True) as other:
            other.write(lambda connection: job.save(connection, [rows[stored]]))
        batch._unsaved[job] += [rows[arriving], job.run(Deal(2))]
        batch._save()

    monkeypatch.setattr(Batch, "run", work)
    result = midship("solve", "--game", "indian", "--count", 2)
    assert_refused(result, "a proof was wrong. indian 1 ")
    assert result.returncode == 70
    assert "Verified 2 deals" in midship("verify").stdout
