"""Files that released versions wrote. Never regenerate them."""

import csv
import json
import re
import shutil
from pathlib import Path

import jsonschema
import pytest

from midship_cli.store.database import open_store
from tests.helpers import DATA, RELEASED, ROOT, assert_refused, sql, stored_results

SCHEMA = json.loads((ROOT / "docs" / "export.schema.json").read_text())


def without_the_solvers_grades(export):
    text = re.sub(r'  "difficulty_note".*\n', "", export.read_text())
    return re.sub(r'"difficulty":"\w+"', '"difficulty":null', text)


def assert_holds(now, then):
    """Everything that was there still is. New keys may have joined it."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_holds(now[key], value)
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_holds(*pair)
    else:
        assert now == (pytest.approx(then) if isinstance(then, float) else then)


def assert_kept(query, old, table):
    no_mean_score = (None,) * (table == "grades")
    rows = [row + no_mean_score for row in sql(old, f"SELECT * FROM {table}")]
    assert query(f"SELECT * FROM {table}") == rows != []


@pytest.fixture(params=["read-only", "written to"])
def released(request, midship, make_read_only):
    shutil.copy(RELEASED / "store.db", "midship.db")
    if request.param == "read-only":
        make_read_only("midship.db")
    else:
        assert "\n0 new" in midship("solve", "--count", 3).stdout
    before = Path("midship.db").read_bytes()
    yield
    assert stored_results("midship.db") == stored_results(RELEASED / "store.db")
    assert Path("midship.db").read_bytes() == before


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("details", "--details"),
        ("fair-won", "--fair-won"),
        ("house-rules", "--details --game piles=8,depth=4,face_down=1,build=any-suit"),
    ],
)
def test_the_store_gives_the_same_exports(midship, released, name, flags):
    file = RELEASED / f"export-{name}.json"
    assert midship("export", *flags.split()).stdout == without_the_solvers_grades(file)
    jsonschema.validate(json.loads(file.read_text()), SCHEMA)
    assert midship("verify", file).returncode == 0


def test_the_store_gives_the_same_figures(midship, released, no_charts):
    assert "Verified 9 deals" in midship("verify").stdout
    now = json.loads(midship("report", "--json").stdout)
    then = json.loads((RELEASED / "summary.json").read_text())
    assert (then["games"]["forty-thieves"]["lost"], then["fair_play"][0]["deals"]) == (1, 3)
    assert_holds(now, {key: then[key] for key in then.keys() - {"findings", "warnings"}})
    tables = (folder / "results.csv" for folder in (Path("midship-report"), RELEASED))
    assert_holds(*(list(csv.DictReader(file.read_text().splitlines())) for file in tables))


def test_the_first_formats_still_open(midship):
    shutil.copy(DATA / "store-1.db", "midship.db")
    assert "Verified 6 deals" in midship("verify").stdout
    assert "Verified 3 deals" in midship("verify", DATA / "export-1.json").stdout
    released = json.loads(without_the_solvers_grades(DATA / "export-1.json"))
    assert json.loads(midship("export", "--details").stdout)["deals"] == released["deals"]


@pytest.mark.parametrize("read_only", [True, False])
def test_a_schema_4_store_opens_whole(midship, make_read_only, no_charts, read_only):
    old = DATA / "store-4.db"
    store = Path(shutil.copy(old, "midship.db"))
    if read_only:
        make_read_only(store)
    with open_store(store, create=not read_only) as database:
        query = database.query
        for table in ("lines", "proof_tries", "fair_games", "own_deals", "grades", "tip_games"):
            assert_kept(query, old, table)
        assert query("SELECT * FROM why_runs") == sql(old, "SELECT * FROM walks") != []
        results = query("SELECT * FROM results")
        assert [row[:-1] for row in results] == sql(old, "SELECT * FROM results")
        assert query("SELECT game FROM results WHERE won_by_prove") == [("own:forty-thieves",)]
        assert query("SELECT game, solver_version, seed + 0, budget FROM search_tries") == [
            *[("forty-thieves", 2, 1, 100), ("indian", 2, 5, 10), ("indian", 2, 9, 10)]
        ]
        kinds = "command, player, player_version, effort, budget"
        assert query(f"SELECT DISTINCT {kinds} FROM runs WHERE game = 'midshipman'") == [
            ("simulate", "casual", 1, 0, 0),
            ("simulate", "expert", 2, 100, 0),
            ("solve", "", 0, 0, 1_000_000),
            ("tips", "casual", 1, 0, 0),
        ]
        assert len(query("SELECT * FROM runs")) == len(sql(old, "SELECT * FROM runs"))
    summary = json.loads(midship("report", "--json").stdout)
    assert summary["own_games"]["forty-thieves"]["won_by_prove"] == 1
    assert sum("hand-picked" in warning for warning in summary["warnings"]) == 2
    assert (store.read_bytes() == old.read_bytes()) == read_only


def test_a_schema_5_store_opens_whole_with_its_cut_off_proof_apart():
    old = DATA / "store-5.db"
    cut_off, ran_out = sql(old, "SELECT * FROM proof_tries")
    with open_store(Path(shutil.copy(old, "midship.db")), create=True) as database:
        query = database.query
        for table in ("results", "lines", "search_tries", "fair_games", "grades", "runs"):
            assert_kept(query, old, table)
        assert query("SELECT * FROM proof_tries") == [ran_out]
        assert query("SELECT * FROM cut_offs") == [("forty-thieves", 0, 300_000, cut_off[1], 1.51)]


def test_a_schema_6_store_keeps_its_grades_and_plays_again_only_those_that_need_it(midship):
    old, strict = DATA / "store-6.db", ("--game", "forty-thieves")
    with open_store(Path(shutil.copy(old, "midship.db"))) as database:
        for table in ("results", "lines", "search_tries", "grades", "runs"):
            assert_kept(database.query, old, table)
    assert (
        midship("export", "--graded", "--limit", 2).stdout == (DATA / "graded-6.json").read_text()
    )
    assert "\n0 new" in midship("grade", "--count", 6, "--plays", 20).stdout

    (entry,) = json.loads(midship("export", *strict, "--details").stdout)["deals"]
    assert (entry["difficulty"], entry["win_chance"] > 0, "mean_score" in entry) == (
        None,
        True,
        False,
    )
    midship("grade", *strict, "--count", 6, "--plays", 30)  # Fewer plays do not stand in.
    again = "grade --game forty-thieves --count 6 --plays 40"
    assert_refused(midship("export", *strict, "--graded"), f"`midship {again}`")
    assert "\n6 new" in midship(*again.split()).stdout
    assert json.loads(midship("export", *strict, "--graded").stdout)["seeds"] == [2]

    listing = ("grade", "--count", 6, "--plays", 20, "--json")
    assert midship(*listing).stdout == midship(*listing, "--db", "new.db").stdout
    midship("merge", old)
    now = sql("midship.db", "SELECT * FROM grades WHERE plays != 30 AND mean_score IS NOT NULL")
    assert [row[:-1] for row in now] == sql(old, "SELECT * FROM grades")


def test_fill_grades_again_what_it_needs(midship):
    shutil.copy(DATA / "store-6.db", "midship.db")
    sql("midship.db", "UPDATE grades SET plays = 300")
    wanted = ("export", "--game", "forty-thieves", "--difficulty", "easy", "--limit", 1, "--fill")
    assert json.loads(midship(*wanted).stdout)["seeds"] == [2]


def test_an_experts_run_goes_to_each_version_that_played():
    store = Path(shutil.copy(DATA / "store-4.db", "midship.db"))
    sql(store, "UPDATE fair_games SET player_version = 1 WHERE game = 'indian' AND seed + 0 = 1")
    sql(store, "DELETE FROM fair_games WHERE game = 'midshipman'")
    with open_store(store) as database:
        select = "SELECT player_version FROM runs WHERE player = 'expert' AND game = ?"
        assert database.query(select, ["indian"]) == [(1,), (2,)]
        assert database.query(select, ["midshipman"]) == [(2,)]
