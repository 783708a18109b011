import json
import shutil
from pathlib import Path

import pytest

from solver import deal
from tests.helpers import RELEASED, assert_refused, sql, stored_results, write_deals

TABLES = ("fair_games", "proof_tries", "runs", "own_deals", "grades", "tip_games", "walks")


def contents(store):
    return [stored_results(store), *(sql(store, f"SELECT * FROM {table}") for table in TABLES)]


def halve(store, name, kept, first, last):
    shutil.copy(store, name)
    for table in ("results", "fair_games"):
        sql(name, f"DELETE FROM {table} WHERE NOT seed + 0 {kept}")
    sql(name, f"UPDATE runs SET first_seed = max(first_seed, '{first:021d}')")
    sql(name, f"UPDATE runs SET last_seed = min(last_seed, '{last:021d}')")


@pytest.mark.usefixtures("no_charts")
def test_two_halves_report_as_the_whole(midship, store):
    whole = json.loads(midship("report", "--json").stdout)
    halve(store, "a.db", "<= 20", 1, 20)
    halve(store, "b.db", "> 20", 21, 300)
    Path(store).unlink()
    assert midship("merge", "a.db", "b.db").returncode == 0
    assert json.loads(midship("report", "--json").stdout) == whole
    assert "Verified" in midship("verify").stdout


def test_order_and_repetition_do_not_matter(midship, store):
    shutil.copy(RELEASED / "store.db", "old.db")
    write_deals("deals.jsonl", {7: deal(1)})
    midship("grade", "--boards", "deals.jsonl", "--plays", 3)
    shutil.copy(store, "weak.db")
    sql("weak.db", "UPDATE results SET outcome = 'budget_exceeded', line_id = NULL, budget = 9")
    sql("weak.db", """UPDATE own_deals SET id = '"7"'""")
    sources = [store, "old.db", "weak.db"]
    before = [Path(each).read_bytes() for each in sources]
    midship("merge", *sources, "--db", "x.db")
    midship("merge", *sources[::-1], "--db", "y.db")
    assert contents("x.db") == contents("y.db")
    assert {row for row in stored_results(store) if row[2] == "won"} < set(stored_results("x.db"))
    assert sql("x.db", "SELECT proof FROM results WHERE outcome = 'lost'") == [("exhaustive",)]
    assert sql("y.db", "SELECT count(*) FROM lines") == sql(
        "y.db", "SELECT count(line_id) FROM results"
    )
    merged = Path("x.db").read_bytes()
    assert "0 rows" in midship("merge", *sources, "--db", "x.db").stdout
    assert [Path(each).read_bytes() for each in (*sources, "x.db")] == [*before, merged]


@pytest.mark.parametrize("step", [1, -1])
def test_a_win_against_a_loss_is_loud(midship, store, step):
    shutil.copy(store, "wrong.db")
    sql("wrong.db", "UPDATE results SET outcome = 'lost', line_id = NULL WHERE seed + 0 = 1")
    result = midship("merge", *[store, "wrong.db"][::step], "--db", "all.db")
    assert_refused(result, "a proof was wrong. indian 1, midshipman 1 ")
    assert (result.returncode, stored_results("all.db")) == (70, stored_results(store))


def test_refusals_come_before_any_change(midship, store):
    for name, seed in (("a.db", 1), ("b.db", 2)):
        write_deals("deals.jsonl", {"same": deal(seed)})
        midship("grade", "--boards", "deals.jsonl", "--plays", 1, "--db", name)
    assert_refused(midship("merge", "a.db", "b.db", "--db", "all.db"), "id 'same' has two")
    assert_refused(midship("merge", "a.db", "deals.jsonl", "--db", "all.db"), "not a midship")
    assert_refused(midship("merge", "a.db", "gone.db", "--db", "all.db"), "no store at gone.db")
    assert_refused(midship("merge", "a.db", store), "both a source and --db")
    assert not Path("all.db").exists()
