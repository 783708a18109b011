import json
import shutil
from pathlib import Path

import pytest

from midship_cli.store import verdicts
from midship_cli.store.database import open_store
from midship_cli.store.line_codec import decode_line, encode_line
from midship_cli.store.verdicts import Verdict
from solver import parse_line
from tests.helpers import DATA, assert_refused, sql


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


def test_the_first_formats_still_open(midship):
    """These two files were written by version 0.1.0. Never regenerate them."""
    shutil.copy(DATA / "store-1.db", "midship.db")
    assert "Verified 6 deals" in midship("verify").stdout
    assert "Verified 3 deals" in midship("verify", DATA / "export-1.json").stdout
    released = json.loads((DATA / "export-1.json").read_text())
    assert json.loads(midship("export", "--details").stdout)["deals"] == released["deals"]
