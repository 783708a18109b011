"""`tips`, `why`, sweeps and `grade`."""

import json
from pathlib import Path

import jsonschema
import pytest

from solver import deal, play_casually, play_fairly, win_chance
from solver.play.casual import USUAL
from tests.helpers import ROOT, assert_refused


@pytest.mark.usefixtures("no_charts")
def test_tips_are_paired_games_that_stay_out_of_fair_play(midship):
    measured = json.loads(midship("tips", "--count", 60, "--json").stdout)
    names = "uncover-first short-piles empty-pile-for-king waste-strings twin-with-hidden"
    assert [tip["name"] for tip in measured["tips"]] == names.split()
    for tip in measured["tips"]:
        for key, on in (("won_with", True), ("won_without", False)):
            tips = USUAL._replace(**{tip["name"].replace("-", "_"): on})
            assert tip[key] == sum(play_casually(deal(seed), tips).won for seed in range(1, 61))
        assert tip["interval"][0] < tip["difference"] < tip["interval"][1]
    summary = json.loads(midship("report", "--json").stdout)
    assert (summary["tips"], summary["fair_play"]) == ([measured], [])
    assert "Keep the piles short" in Path("midship-report/index.html").read_text()
    again = midship("tips", "--count", 7)
    assert ("0 new" in again.stderr, "on 7 deals" in again.stdout) == (True, True)


@pytest.mark.parametrize("command", [("tips",), ("why", "--effort", 5, "--budget", 500)])
def test_a_list_is_hand_picked_though_a_stored_range_covers_it(midship, command):
    assert "hand-picked" not in midship(*command, "--count", 3).stdout
    again = midship(*command, "--seeds", "-", stdin="1 3")
    assert ("0 new" in again.stderr, "hand-picked" in again.stdout) == (True, True)


def test_why_changes_one_rule_at_a_time(midship):
    flags = ("--count", 6, "--effort", 20)
    route = json.loads(midship("why", *flags, "--json").stdout)
    assert [step["change"] for step in route["steps"]] == [
        None,
        "piles=10",
        "depth=3",
        "face_down=1",
    ]
    for step in route["steps"]:
        games = (play_fairly(deal(seed, step["game"]), 20) for seed in range(1, 7))
        assert step["fair_won"] == sum(game.won for game in games)
    again = midship("why", *flags)
    assert (again.stderr.count("0 new"), "depend on the order" in again.stdout) == (2, True)
    summary = json.loads(midship("report", "--json").stdout)
    assert (summary["why"], "Indian" in summary["headline"]) == ([route], True)
    drawn = {file.stem for file in Path("midship-report").glob("*.svg")}
    assert {"why", "by_piles", "by_depth", "by_face_down"} <= drawn
    assert_refused(midship("why", "--to", "midshipman"), "two different games")


@pytest.mark.usefixtures("no_charts")
def test_a_sweep(midship):
    sweep = ("--game", "midshipman,piles=9-11")
    assert "6 new" in midship("solve", *sweep, "--count", 2).stdout
    assert len(json.loads(midship("report", *sweep, "--json").stdout)["games"]) == 3
    assert "nothing to prove" in midship("prove", *sweep).stdout
    many = ("--game", "indian,piles=1-20,depth=3/4", "--game", "indian,piles=1-20,depth=5")
    assert_refused(midship("simulate", *many), "60 games, and the limit is 50")


def test_grades_and_their_export(midship, store):
    assert_refused(midship("export", "--graded"), "`midship grade --game")
    graded = json.loads(midship("grade", "--count", 12, "--plays", 30, "--json").stdout)["deals"]
    assert [each["win_chance"] for each in graded] == [
        win_chance(deal(s), 30) for s in range(1, 13)
    ]
    document = json.loads(midship("export", "--graded", "--difficulty", "easy").stdout)
    jsonschema.validate(document, json.loads((ROOT / "docs" / "export.schema.json").read_text()))
    easy = {each["seed"]: each["win_chance"] for each in graded if each["difficulty"] == "easy"}
    assert {each["seed"]: each["win_chance"] for each in document["deals"]} == easy != {}
    assert document["difficulty_by"] == "win_chance"


def test_exports_go_by_the_expert_unless_told(midship, store):
    before = [midship("export", flag).stdout for flag in ("--details", "--fair-won")]
    midship("simulate", "--count", 12, "--player", "casual", "--game", "midshipman")
    assert [midship("export", flag).stdout for flag in ("--details", "--fair-won")] == before
    casual = json.loads(midship("export", "--fair-won", "--player", "casual").stdout)
    assert casual["seeds"] == [seed for seed in range(1, 13) if play_casually(deal(seed)).won]
