import json
import os
from pathlib import Path

import jsonschema
import psutil
import pytest

from solver import GAMES, deal, grade_of, mean_score, replay, win_chance
from solver.boards import read_board
from tests.helpers import ROOT, assert_refused, is_gone, sql, wait_for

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


def test_a_difficulty_is_the_deals_grade_or_null(midship):
    assert_refused(midship("export", "--difficulty", "easy"), "`midship grade --game midshipman")
    midship("grade", "--count", 12, "--plays", 30)
    document = exported(midship, "--details", "--limit", 20)
    assert "difficulty_note" not in document
    for entry in document["deals"]:
        chance = win_chance(deal(entry["seed"]), 30) if entry["seed"] <= 12 else None
        grade = None if chance is None else grade_of(chance, GAMES["midshipman"])
        assert (entry.get("win_chance"), entry["difficulty"]) == (chance, grade)
    for grade in ("easy", "medium", "hard"):
        chosen = exported(midship, "--difficulty", grade)
        assert chosen == exported(midship, "--difficulty", grade, "--graded")
        assert chosen["deals"] == [
            each for each in document["deals"] if each["difficulty"] == grade
        ]


def test_a_strict_game_goes_by_the_mean_score(midship):
    game = ("--game", "forty-thieves")
    document = exported(midship, *game, "--difficulty", "easy", "--limit", 1, "--fill")
    (entry,) = document["deals"]
    assert (document["difficulty_by"], entry["difficulty"]) == ("mean_score", "easy")
    assert entry["mean_score"] == mean_score(deal(entry["seed"], "forty-thieves"))


def test_the_closing_line_says_how_to_get_the_other_game(midship):
    for output in ((), ("-o", "out.json")):
        (closing,) = midship("export", *output).stderr.splitlines()
        assert "The store also has indian: export again with --game indian" in closing
    assert "also" not in midship("export", "--game", "midshipman", "-o", "out.json").stderr


def test_the_next_export_removes_the_drafts_of_killed_ones(midship, launch):
    def drafts():
        return [path.name for path in Path().glob(".midship-draft-*")]

    slow = launch("export", "--fill", "--limit", 10**5, "--workers", 1, "-o", "slow.json")
    at_work = wait_for(drafts)
    reused = Path(f".midship-draft-0a-{os.getppid()}")  # Older than the process of that number.
    reused.mkdir()
    os.utime(reused, (0, 0))
    midship("export", "-o", "out.json")
    assert drafts() == at_work
    slow.kill()
    wait_for(lambda: is_gone(psutil.Process(slow.pid)))  # It is not reaped yet.
    midship("export", "-o", "out.json")
    assert drafts() == []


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
    assert_refused(midship("export", "-o", "new/"), "is a folder", 2)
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
@pytest.mark.parametrize(("output", "status"), [("-", 0), ("/dev/stdout", 1)])
def test_a_redirected_stream_keeps_what_it_had(midship, launch, output, status):
    Path("log").write_text("old\n")
    with open("log", "a") as log:
        assert launch("export", "-o", output, stdout=log).wait(60) == status
    assert Path("log").read_text() == "old\n" + midship("export").stdout * (not status)
