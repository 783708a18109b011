import csv
import json
import shlex
from pathlib import Path

import pytest

from midship_cli.store.database import open_store
from midship_cli.store.frames import load_dataset
from reports import charts
from reports.caveats import warnings_for
from tests.helpers import assert_refused, sql

FOLDER = Path("midship-report")


def test_the_folder_matches_the_store(midship, store):
    summary = json.loads(midship("report", "--json").stdout)
    assert summary == json.loads((FOLDER / "summary.json").read_text())
    for game, outcome, count in sql(
        store, "SELECT game, outcome, count(*) FROM results GROUP BY 1, 2"
    ):
        assert summary["games"][game][outcome] == count
    rows = list(csv.DictReader((FOLDER / "results.csv").read_text().splitlines()))
    assert " ".join(rows[0]) == "game seed outcome positions budget moves best_score seconds"
    assert (len(rows), rows[0]["moves"].isdigit()) == (600, True)
    assert {file.stem for file in FOLDER.glob("*.png")} == set(charts.NAMES) - {"fair_variations"}
    assert "Indian is easier" in summary["findings"][0]
    assert summary["warnings"] == []
    assert summary["fair_comparisons"][0]["shared_seeds"] == 30

    retry = summary["games"]["midshipman"]["retry_command"]
    assert midship(*shlex.split(retry)[1:], "--budget", 10**7).returncode == 0
    sql(store, "DELETE FROM fair_games")
    printed = midship("report", "--game", "midshipman", "--markdown").stdout
    assert "| midshipman | 300 | 300 | 0 | 0 |" in printed
    assert "Warning" not in printed
    assert not (FOLDER / "best_scores.png").exists()


def test_one_deal_that_was_not_won(midship):
    midship("solve", "--count", 1, "--budget", 1, "--game", "piles=8,depth=4,build=other-suit")
    assert "0 of 1 deal (0%) proved" in " ".join(midship("report").stdout.split())
    row = list(csv.reader((FOLDER / "results.csv").read_text().splitlines()))[1]
    assert row[:3] == ["piles=8,depth=4,build=other-suit", "1", "budget_exceeded"]


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        ("UPDATE runs SET listed = 1 WHERE game = 'indian'", "300 hand-picked seeds"),
        ("UPDATE runs SET finished = 0", "interrupted"),
        ("UPDATE results SET budget = 99999 WHERE seed LIKE '%7'", "mixed budgets"),
        ("UPDATE results SET solver_version = 7 WHERE game = 'indian'", "mix solver versions"),
    ],
)
def test_misleading_rates_get_a_warning(store, change, warning):
    sql(store, change)
    with open_store(Path(store)) as database:
        assert warning in " ".join(warnings_for(load_dataset(database, [])))


def test_bad_input(midship, store):
    assert_refused(midship("report", "--game", "maria"), "no maria deals")
    assert_refused(midship("report", "--out", f"{store}/inside"), "cannot write")
    assert_refused(midship("report", "--json", "--markdown"), "cannot be used together")
    assert not FOLDER.exists()
