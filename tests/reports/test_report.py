import csv
import json
import re
import shlex
import shutil
from pathlib import Path

import pandas as pd
import pytest

import midship_cli
from solver import InputError
from solver.search.solving import SOLVER_VERSION
from tests.helpers import DATA, assert_refused, sql

FOLDER = Path("midship-report")


@pytest.fixture
def warnings(midship, no_charts):
    return lambda: " ".join(json.loads(midship("report", "--json").stdout)["warnings"])


def test_the_folder_matches_the_store(midship, store):
    summary = json.loads(midship("report", "--json").stdout)
    assert summary == json.loads((FOLDER / "summary.json").read_text())
    for game, outcome, count in sql(
        store, "SELECT game, outcome, count(*) FROM results GROUP BY 1, 2"
    ):
        assert summary["games"][game][outcome] == count
    rows = list(csv.DictReader((FOLDER / "results.csv").read_text().splitlines()))
    assert " ".join(rows[0]) == (
        "game seed outcome positions budget moves best_score seconds proof "
        "proof_answer proof_conflicts proof_seconds solver_version"
    )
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
    midship("solve", "--game", "indian", "--start", 301, "--count", 1, "--budget", 1)
    midship("report")
    sql(store, "DELETE FROM fair_games")
    assert (FOLDER / "undecided-indian.txt").exists()
    (FOLDER / "undecided-mine.txt").write_text("24")
    printed = midship("report", "--game", "midshipman", "--markdown").stdout
    assert "| Midshipman | 300 | 300 | 0 | 0 |" in printed
    assert "Warning" not in printed
    assert not (FOLDER / "best_scores.png").exists()
    assert [file.name for file in FOLDER.glob("undecided-*")] == ["undecided-mine.txt"]


@pytest.mark.usefixtures("no_charts")
def test_the_terminal_gets_the_headline_and_one_table(midship, store):
    brief, full = midship("report"), midship("report", "--full").stdout
    assert len((brief.stdout + brief.stderr).splitlines()) <= 30
    assert "index.html" in brief.stderr
    headline, table, hint = brief.stdout.split("\n\n")
    assert (headline in full, table in full, "--full" in hint) == (True, True, True)
    assert full.index("A position is one") > full.index("What are the rules?")


@pytest.mark.usefixtures("no_charts")
def test_games_csv_and_the_versions(midship, store):
    summary = json.loads(midship("report", "--json").stdout)
    games = pd.read_csv(FOLDER / "games.csv")
    assert " ".join(games) == (
        "game deals won lost budget_exceeded interval_low interval_high median_positions"
    )
    pd.testing.assert_frame_equal(games, midship_cli.load(store).games)
    for row in games.itertuples():
        game = summary["games"][row.game]
        figures = [game[key] for key in games.columns[1:5]]
        assert row[2:] == pytest.approx([*figures, *game["interval"], game["median_positions"]])
    assert midship("--version").stdout.split()[-1] == summary["midship_version"]
    made_by = f"midship {summary['midship_version']}, from results of solver {SOLVER_VERSION}"
    assert made_by in (FOLDER / "index.html").read_text()


@pytest.mark.usefixtures("no_charts")
def test_many_games_have_one_command_that_retries_just_their_undecided_deals(midship):
    midship("solve", "--game", "indian,piles=10-14", "--count", 2, "--budget", 100)
    midship("solve", "--game", "indian", "--count", 4, "--budget", 100)
    (command,) = re.findall(r"(?m)^  midship (.*)", midship("report", "--full").stdout)
    assert "12 new" in midship(*shlex.split(command)).stdout
    assert sql("midship.db", "SELECT outcome, budget, count(*) FROM results GROUP BY 1, 2") == [
        ("won", 1000, 12)
    ]
    assert json.loads(midship("report", "--json").stdout)["warnings"] == []


def test_one_deal_that_was_not_won(midship):
    midship("solve", "--count", 1, "--budget", 1, "--game", "piles=8,depth=4,build=other-suit")
    assert "with 8 piles, 1 is undecided" in " ".join(midship("report").stdout.split())
    row = list(csv.reader((FOLDER / "results.csv").read_text().splitlines()))[1]
    assert row[:3] == ["piles=8,depth=4,build=other-suit", "1", "budget_exceeded"]


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        ("UPDATE runs SET listed = 1 WHERE game = 'indian'", "300 hand-picked seeds"),
        (
            "UPDATE runs SET finished = 0; DELETE FROM results WHERE seed + 0 = 200",
            "solve --budget 20000 --game indian --start 1 --count 300",
        ),
        ("UPDATE results SET budget = 99999 WHERE game = 'indian'", "different budgets"),
        ("UPDATE results SET budget = 99999 WHERE seed LIKE '%7'", "mixed budgets"),
        ("UPDATE results SET solver_version = 7 WHERE game = 'indian'", "mix solver versions"),
    ],
)
def test_misleading_rates_get_a_warning(store, warnings, change, warning):
    for statement in change.split(";"):
        sql(store, statement)
    assert warning in warnings()


def test_a_stopped_run_vouches_only_for_what_it_reached(midship, store, warnings):
    huge = f"'solve', 'indian', 1, '', 0, 0, 20000, 0, '{1:021d}', '{10**8:021d}', 0"
    sql(store, f"INSERT INTO runs VALUES ({huge})")
    assert warnings() == ""
    midship("solve", "--game", "indian", "--budget", 20000, "--seeds", "-", stdin="5000 7000")
    assert "2 hand-picked seeds" in warnings()


@pytest.mark.usefixtures("no_charts")
def test_the_methods_commands_make_the_same_report(midship):
    midship(
        "solve", "--game", "midshipman,piles=9-10", "--start", 5, "--count", 3, "--budget", 9000
    )
    midship("simulate", "--count", 4, "--player", "casual", "--face-down", 0)
    midship("tips", "--count", 5)
    midship("why", "--count", 2, "--effort", 5, "--to", "maria", "--budget", 500)
    first = json.loads(midship("report", "--json").stdout)
    page = (FOLDER / "index.html").read_text()
    methods = re.findall(r'(?s)class="method".*?<code>(.*?)</code>', re.sub("</?span>", "", page))
    linked = set(re.findall(r'<a href="([^#"]+)"', page))
    assert linked == {file.name for file in FOLDER.glob("[!.]*")} - {"index.html"}
    Path("midship.db").unlink()
    for command in dict.fromkeys("\n".join(methods[::-1]).splitlines()):
        assert midship(*shlex.split(command)[1:]).returncode == 0
    again = json.loads(midship("report", "--json").stdout)
    assert [again[key] == first[key] for key in ("fair_play", "tips")] == [True, True]
    assert [game["seed_ranges"] for game in again["games"].values()] == [
        game["seed_ranges"] for game in first["games"].values()
    ]
    steps = pd.read_csv(FOLDER / "why.csv").groupby("step").won.sum().tolist()
    assert steps == [step["fair_won"] for step in again["why"][0]["steps"]]


@pytest.mark.usefixtures("no_charts")
def test_a_notebook_gets_the_rows_of_the_csv_files(midship):
    shutil.copy(DATA / "store-4.db", "midship.db")
    before = Path("midship.db").read_bytes()
    frames = midship_cli.load("midship.db")
    assert Path("midship.db").read_bytes() == before
    midship("report")
    for name, frame in frames._asdict().items():
        written = pd.read_csv(FOLDER / f"{name}.csv")
        assert (list(frame.columns), len(frame)) == (list(written.columns), len(written))
        assert frame.game.tolist() == written.game.tolist() != []
    tried = pd.concat([frames.results, frames.own_results]).dropna(subset="proof_answer")
    columns = tried[["proof_answer", "proof_conflicts", "proof_seconds"]]
    stored = sql("midship.db", "SELECT answer, conflicts, seconds FROM proof_tries")
    assert sorted(columns.itertuples(index=False, name=None)) == sorted(stored) != []


def test_an_empty_store_loads_and_a_missing_one_is_named(midship):
    midship("grade", "--count", 1, "--plays", 1)
    assert [len(frame) for frame in midship_cli.load()] == [0] * 5
    with pytest.raises(InputError, match=r"no store at none\.db"):
        midship_cli.load("none.db")


def test_bad_input(midship, store):
    assert_refused(midship("report", "--game", "maria"), "no maria deals")
    assert_refused(midship("report", "--out", f"{store}/inside"), "cannot write")
    assert_refused(midship("report", "--json", "--markdown"), "cannot be used together", 2)
    assert not FOLDER.exists()


@pytest.mark.usefixtures("no_charts")
def test_commands_in_markdown_are_in_code_blocks(midship, store):
    sql(store, "UPDATE runs SET finished = 0")
    for table in ("results", "fair_games"):
        sql(store, f"DELETE FROM {table} WHERE seed + 0 = 2")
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
    summary = json.loads(midship("report", "--json").stdout)
    assert ("within 9 positions" in summary["headline"], "winnable" in summary["headline"]) == (
        0,
        0,
    )
    assert "different budgets" in " ".join(summary["warnings"])
    assert "a:b (version " in " ".join(summary["findings"])
