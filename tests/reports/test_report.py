import csv
import json
import shlex
from pathlib import Path

import pandas as pd
import pytest

from midship_cli.store.database import open_store
from midship_cli.store.frames import load_dataset
from reports.caveats import warnings_for
from reports.comparisons import compare_solved
from tests.helpers import assert_refused, sql

FOLDER = Path("midship-report")


def _warnings(store):
    with open_store(Path(store)) as database:
        return " ".join(warnings_for(load_dataset(database, [])))


def test_the_folder_matches_the_store(midship, store):
    summary = json.loads(midship("report", "--json").stdout)
    assert summary == json.loads((FOLDER / "summary.json").read_text())
    for game, outcome, count in sql(
        store, "SELECT game, outcome, count(*) FROM results GROUP BY 1, 2"
    ):
        assert summary["games"][game][outcome] == count
    rows = list(csv.DictReader((FOLDER / "results.csv").read_text().splitlines()))
    assert " ".join(rows[0]) == "game seed outcome positions budget moves best_score seconds proof"
    assert (len(rows), rows[0]["moves"].isdigit()) == (600, True)
    released = "intervals outcomes not_won_by_budget won_by_budget effort line_lengths best_scores"
    for kind in ("png", "svg"):
        drawn = {file.stem for file in FOLDER.glob(f"*.{kind}")}
        assert drawn == {"overview", "fair_rates", "fair_scores", *released.split()}
    assert summary["headline"].startswith("Indian is easier than Midshipman: ")
    games = list(csv.reader((FOLDER / "fair_games.csv").read_text().splitlines()))
    assert " ".join(games[0]) == "game seed face_down player player_version effort won score"
    assert sum(int(row[6]) for row in games[1:]) == sum(s["won"] for s in summary["fair_play"])
    assert "Indian is easier" in summary["findings"][0]
    assert summary["warnings"] == []
    assert summary["fair_comparisons"][0]["shared_seeds"] == 30

    retry = summary["games"]["midshipman"]["retry_command"]
    assert midship(*shlex.split(retry)[1:], "--budget", 10**7).returncode == 0
    sql(store, "DELETE FROM fair_games")
    assert (FOLDER / "undecided-indian.txt").exists()
    (FOLDER / "undecided-mine.txt").write_text("24")
    printed = midship("report", "--game", "midshipman", "--markdown").stdout
    assert "| midshipman | 300 | 300 | 0 | 0 |" in printed
    assert "Warning" not in printed
    assert not (FOLDER / "best_scores.png").exists()
    assert [file.name for file in FOLDER.glob("undecided-*")] == ["undecided-mine.txt"]


def test_one_deal_that_was_not_won(midship):
    midship("solve", "--count", 1, "--budget", 1, "--game", "piles=8,depth=4,build=other-suit")
    assert "0 of 1 deal (0%) proved" in " ".join(midship("report").stdout.split())
    row = list(csv.reader((FOLDER / "results.csv").read_text().splitlines()))[1]
    assert row[:3] == ["piles=8,depth=4,build=other-suit", "1", "budget_exceeded"]


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        ("UPDATE runs SET listed = 1 WHERE game = 'indian'", "300 hand-picked seeds"),
        (
            "UPDATE runs SET finished = 0",
            "solve --game indian --start 1 --count 300 --budget 20000",
        ),
        ("UPDATE results SET budget = 99999 WHERE game = 'indian'", "different budgets"),
        ("UPDATE results SET budget = 99999 WHERE seed LIKE '%7'", "mixed budgets"),
        ("UPDATE results SET solver_version = 7 WHERE game = 'indian'", "mix solver versions"),
    ],
)
def test_misleading_rates_get_a_warning(store, change, warning):
    sql(store, change)
    assert warning in _warnings(store)


def test_a_stopped_run_vouches_only_for_what_it_reached(midship, store):
    huge = f"'solve', 'indian', 1, '', 0, 0, 20000, 0, '{1:021d}', '{10**8:021d}', 0"
    sql(store, f"INSERT INTO runs VALUES ({huge})")
    assert _warnings(store) == ""
    midship("solve", "--game", "indian", "--budget", 20000, "--seeds", "-", stdin="5000 7000")
    assert "2 hand-picked seeds" in _warnings(store)


def test_effort_is_compared_within_the_smaller_budget():
    def solved(costs, budget):
        outcomes = ["won" if cost <= budget else "budget_exceeded" for cost in costs]
        positions = [min(cost, budget) for cost in costs]
        return pd.DataFrame(
            {
                "seed": range(len(costs)),
                "outcome": outcomes,
                "positions": positions,
                "budget": budget,
                "won_by_prove": False,
            }
        )

    costs = [(a, b) for a in (10, 50, 900) for b in (10, 50, 900)]
    first, second = zip(*costs, strict=True)
    ratio = compare_solved(("a", "b"), (solved(first, 1000), solved(second, 100)))["effort_ratio"]
    assert (ratio["seeds"], ratio["ratio"]) == (4, pytest.approx(1))


def test_bad_input(midship, store):
    assert_refused(midship("report", "--game", "maria"), "no maria deals")
    assert_refused(midship("report", "--out", f"{store}/inside"), "cannot write")
    assert_refused(midship("report", "--json", "--markdown"), "cannot be used together")
    assert not FOLDER.exists()


@pytest.mark.usefixtures("no_charts")
def test_commands_in_markdown_are_in_code_blocks(midship, store):
    sql(store, "UPDATE runs SET finished = 0")
    prose = midship("report", "--markdown").stdout.split("```")
    assert len(prose) > 8
    assert [part for part in prose[::2] if "midship s" in part or "midship p" in part] == []


@pytest.mark.usefixtures("no_charts")
def test_the_headline_sets_nothing_unlike_side_by_side(midship, store):
    starved = "outcome = 'budget_exceeded', budget = 9, positions = 9"
    sql(store, f"UPDATE results SET {starved} WHERE game = 'indian'")
    edited = "SELECT game, face_down, 0, seed % 2 + 1, 'a:b', seed, won, score FROM fair_games"
    sql(store, f"INSERT INTO fair_games {edited}")
    sql(store, "DELETE FROM fair_games WHERE player = 'expert'")
    headline = json.loads(midship("report", "--json").stdout)["headline"]
    assert ("different budgets" in headline, "winnable" in headline) == (True, False)
    assert "a:b (version " in headline
