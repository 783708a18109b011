import json
import os
from pathlib import Path

import jsonschema
import pytest

from midship_cli.export.difficulty import THRESHOLDS, difficulty_of
from solver import replay
from solver.boards import read_board
from solver.search.solving import SOLVER_VERSION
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
    assert (max(THRESHOLDS), THRESHOLDS[1]) == (SOLVER_VERSION, (4_000, 10_000))
    assert min(map(len, grades)) > 45
    for version, (easy, medium) in THRESHOLDS.items():
        edges = [difficulty_of(each, version) for each in (easy, easy + 1, medium, medium + 1)]
        assert edges == ["easy", "medium", "medium", "hard"]


def test_each_row_is_graded_as_its_own_solver_was(midship, store):
    sql(store, "UPDATE results SET positions = 4000, solver_version = 1 + seed % 3")
    document = exported(midship, "--details", "--limit", 20)
    graded = {(entry["solver_version"], entry["difficulty"]) for entry in document["deals"]}
    assert graded == {(1, "easy"), (2, "medium"), (3, "medium")}
    for version, (easy, medium) in THRESHOLDS.items():
        sentence = f"solver {version}, easy is up to {easy}, medium up to {medium}"
        assert sentence in document["difficulty_note"]
    assert {seed % 3 for seed in exported(midship, "--difficulty", "easy")["seeds"]} == {0}


def test_fair_won_goes_by_one_setting(midship, store):
    fair = sql(store, "SELECT seed FROM fair_games WHERE game = 'midshipman' AND won")
    expected = sorted({int(seed) for (seed,) in fair} & set(exported(midship)["seeds"]))
    assert exported(midship, "--fair-won")["seeds"] == expected
    others = "SELECT game, face_down, 77, 1, player, seed, 1, 104 FROM fair_games"
    sql(store, f"INSERT INTO fair_games {others}")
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


@pytest.mark.parametrize("output", [(), ("-o", "out.json")])
@pytest.mark.parametrize("moves", ["x'0303'", "substr(moves, 1, 50)", "zeroblob(200)", "x'ff'"])
def test_a_line_that_does_not_replay_is_never_exported(midship, store, moves, output):
    Path("out.json").write_text("old")
    seed = exported(midship)["seeds"][2]
    line = f"SELECT line_id FROM results WHERE game = 'midshipman' AND seed + 0 = {seed}"
    sql(store, f"UPDATE lines SET moves = {moves} WHERE id = ({line})")
    result = midship("export", "--details", *output)
    assert_refused(result, f"nothing was exported: midshipman seed {seed}:")
    assert (result.stdout, Path("out.json").read_text()) == ("", "old")


def test_a_store_cut_short_exports_no_illegal_line(midship, store):
    games = ("midshipman", "indian")
    whole = {game: midship("export", "--details", "--game", game).stdout for game in games}
    os.truncate(store, os.path.getsize(store) - 12)
    for game in games:
        result = midship("export", "--details", "--game", game)
        assert result.stdout == ("" if result.returncode else whole[game])


@pytest.mark.skipif(os.name == "nt", reason="Windows has no /dev")
@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_redirected_stream_is_added_to(midship, launch, stream):
    Path("log").write_text("old\n")
    with open("log", "a") as log:
        assert launch("export", "-o", f"/dev/{stream}", **{stream: log}).wait(60) == 0
    assert Path("log").read_text() == "old\n" + midship("export").stdout
