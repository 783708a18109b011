import json
import resource
import shutil
from pathlib import Path

import pytest

from solver import deal
from tests.helpers import (
    DATA,
    RELEASED,
    assert_refused,
    run_process,
    sql,
    stored_results,
    write_deals,
)

TABLES = (
    *("search_tries", "proof_tries", "fair_games", "grades", "tip_games"),
    *("runs", "why_runs", "own_deals"),
)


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
    assert_refused(result, "a proof was wrong. indian 1, midshipman 1 ", 70)
    assert stored_results("all.db") == stored_results(store)


def test_refusals_come_before_any_change(midship, store):
    for name, seed in (("a.db", 1), ("b.db", 2)):
        write_deals("deals.jsonl", {"same": deal(seed)})
        midship("grade", "--boards", "deals.jsonl", "--plays", 1, "--db", name)
    assert_refused(midship("merge", "a.db", "b.db", "--db", "all.db"), "id 'same' has two")
    assert_refused(midship("merge", "a.db", "deals.jsonl", "--db", "all.db"), "not a midship")
    assert_refused(midship("merge", "a.db", "gone.db", "--db", "all.db"), "no store at gone.db")
    assert_refused(midship("merge", "a.db", store), "both a source and --db")
    assert not Path("all.db").exists()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("DELETE FROM lines", "a win has lost its line"),
        ("UPDATE lines SET moves = x'03'", "is both won and lost, and the win is damaged"),
        ("DROP TABLE tip_games", "bad.db is damaged"),
        ("UPDATE own_deals SET cards = x'00' WHERE id = '7'", "id '7' has two"),
    ],
)
def test_a_bad_last_source_leaves_the_store_as_it_was(midship, store, damage, cause):
    shutil.copy(DATA / "store-4.db", "bad.db")
    midship("merge", "bad.db")
    sql(store, "UPDATE results SET outcome = 'lost', line_id = NULL WHERE seed + 0 = 1")
    sql("bad.db", damage)
    before = Path(store).read_bytes()
    assert_refused(midship("merge", DATA / "store-3.db", "bad.db"), cause)
    assert Path(store).read_bytes() == before


def test_every_table_arrives_whole(midship):
    source = shutil.copy(DATA / "store-4.db", "old.db")
    midship("merge", source)
    assert "\n0 new" in midship("solve", "--count", 3, "--db", source).stdout
    assert contents("midship.db") == contents(source)
    names = sql(source, "SELECT name FROM sqlite_master")
    left_out = "cut_offs"  # Its times are one machine's.
    assert {name for (name,) in names} == {"results", "lines", left_out, *TABLES}


def test_more_sources_than_may_be_open_at_once(midship):
    midship("solve", "--game", "indian", "--count", 1, "--budget", 1, "--db", "one.db")
    sources = [shutil.copy("one.db", f"{seed}.db") for seed in range(1, 41)]
    for seed, source in enumerate(sources, 1):
        sql(source, f"UPDATE results SET seed = '{seed:021d}'")
    result = run_process(
        "merge", *sources, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (24, 24))
    )
    assert (result.stderr, len(stored_results("midship.db"))) == ("", 40)
