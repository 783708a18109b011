import json
from pathlib import Path

import jsonschema
import pytest

from reports.export import EASY_UP_TO, MEDIUM_UP_TO, difficulty_of
from solver import replay
from solver.boards import read_board
from tests.helpers import ROOT, assert_refused, sql

SCHEMA = json.loads((ROOT / "docs" / "export.schema.json").read_text())
pytestmark = pytest.mark.usefixtures("store")


def exported(midship, *flags):
    document = json.loads(midship("export", *flags).stdout)
    jsonschema.validate(document, SCHEMA)
    return document


def test_it_lists_the_wins_in_the_same_bytes_each_time(midship, store):
    won = sql(store, "SELECT seed FROM results WHERE game = 'midshipman' AND outcome = 'won'")
    assert exported(midship)["seeds"] == [int(seed) for (seed,) in won]
    midship("export", "--details", "-o", "out.json")
    assert Path("out.json").read_text() == midship("export", "--details").stdout


def test_details_need_no_shuffle(midship):
    document = exported(midship, "--details", "--limit", 32, "--game", "indian")
    assert document["count"] == len(document["deals"]) == 32
    for entry in document["deals"]:
        start = read_board(json.dumps(entry["position"])).position
        assert replay(start, " ".join(entry["solution"])).is_won
        assert ("fair_play" in entry) == (entry["seed"] <= 30)


def test_difficulties_split_the_list_at_fixed_thresholds(midship):
    grades = [
        exported(midship, "--difficulty", grade)["seeds"] for grade in ("easy", "medium", "hard")
    ]
    assert sorted(seed for grade in grades for seed in grade) == exported(midship)["seeds"]
    edges = (EASY_UP_TO, EASY_UP_TO + 1, MEDIUM_UP_TO, MEDIUM_UP_TO + 1)
    assert list(map(difficulty_of, edges)) == ["easy", "medium", "medium", "hard"]


def test_fair_won_goes_by_one_setting(midship, store):
    fair = sql(store, "SELECT seed FROM fair_games WHERE game = 'midshipman' AND won")
    expected = sorted({int(seed) for (seed,) in fair} & set(exported(midship)["seeds"]))
    assert exported(midship, "--fair-won")["seeds"] == expected
    sql(store, "INSERT INTO fair_games SELECT game, face_down, 77, 1, seed, 1, 104 FROM fair_games")
    assert_refused(midship("export", "--fair-won"), "choose one with --effort")
    assert exported(midship, "--fair-won", "--effort", 40)["seeds"] == expected


def test_a_failed_export_leaves_the_old_file(midship, store, solved_store):
    Path("out.json").write_text("old")
    assert_refused(
        midship("export", "--limit", 500, "-o", "out.json"),
        "midship solve --game midshipman --count",
    )
    assert_refused(midship("export", "-o", "no/folder.json"), "cannot write")
    assert_refused(midship("export", "-o", store), "the store itself")
    assert_refused(midship("export", "-o", store, "--db", solved_store), "is a database")
    assert_refused(midship("export", "-o", "new/"), "is a folder")
    assert Path("out.json").read_text() == "old"
    assert sorted(file.name for file in Path().iterdir()) == ["midship.db", "out.json"]


def test_verify_names_each_deal_that_fails(midship):
    document = exported(midship, "--details", "--limit", 5)
    assert "Verified 5" in midship("verify", "-", stdin=json.dumps(document)).stdout
    first, second, third, fourth, fifth = document["deals"]
    first["solution"].pop()
    second["solution"][0] = "w-f"
    third["position"]["stock"].reverse()
    fourth["position"]["face_down"][0] = 0
    fifth["position"]["game"] = "maria"
    result = midship("verify", "-", stdin=json.dumps(document))
    assert_refused(result, "5 of 5")
    causes = ("103 of 104", "move 1 (w-f) is illegal", "not the ones", "face-down", "another game")
    for line, seed, cause in zip(
        result.stdout.splitlines(), document["seeds"], causes, strict=True
    ):
        assert f"seed {seed}:" in line
        assert cause in line


def test_verify_solves_a_list_without_lines(midship):
    assert midship("verify", "-", stdin="1-3").returncode == 0
    assert "undecided" in midship("verify", "-", "--budget", 10, stdin="1").stdout


def test_verify_goes_by_a_game_column(midship):
    table = "game,seed\nindian,1\nDiplomat,2\nindian,3"
    assert "3 deals of indian, diplomat" in midship("verify", "-", stdin=table).stdout
    assert "2 deals of indian:" in midship("verify", "-", "--game", "indian", stdin=table).stdout
    assert_refused(midship("verify", "-", "--game", "maria", stdin=table), "not maria")


def test_verify_checks_the_store(midship, store):
    assert_refused(midship("verify", store), "--db")
    assert midship("verify").returncode == 0
    sql(store, "UPDATE lines SET moves = x'0303' WHERE id = 1")
    assert_refused(midship("verify"), "1 of")
    sql(store, "DELETE FROM results WHERE outcome = 'won'")
    assert_refused(midship("verify"), "no wins")
