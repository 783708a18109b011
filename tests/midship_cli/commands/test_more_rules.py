"""The commands, in games with runs, redeals or the Aces at home."""

import json
import re
from pathlib import Path

import jsonschema
import pytest

from midship_cli.tabletop.steps import folded
from solver import DRAW, GAMES, deal, parse_game, parse_line
from solver.boards import position_to_json, position_to_text
from tests.helpers import ROOT, assert_refused, run_position, sql, write_deals

ALL_THREE = "indian,runs=yes,redeals=1,aces=home"


def play(midship, position, typed, *flags):
    Path("board.txt").write_text(position_to_text(position))
    return midship("play", "--board", "board.txt", *flags, stdin=typed).stdout


@pytest.mark.parametrize("typed", ["1-2:3", "1 2:3", "1 - 2 : 3", "QC", "qc-2"])
def test_a_run_is_one_move(midship, typed):
    game = play(midship, run_position("runs=yes"), f"{typed}\nu\nr\nq\n")
    assert "You move the run QC JC TC from pile 1 to KC on pile 2." in game
    assert "Took back: move the run QC JC TC from pile 1" in game
    assert game.endswith("--moves 1-2:3\n")


def test_a_quick_move_takes_the_run_if_the_top_card_cannot_go_alone(midship):
    piles = ((49, 44, 40), (48,), (50, 36))
    table = run_position("runs=yes")._replace(piles=piles, stock=(), waste=())
    assert "You move the run QC JC from" in play(midship, table, "1\nq\n", "--no-auto-complete")


def test_a_run_that_no_pile_takes(midship):
    game = play(midship, run_position("runs=yes"), "d w-3\nJC\n1-f:2\nq\n", "--no-auto-complete")
    assert "no pile takes the run of 2 from JC" in game
    assert "'1-f:2' is not a move" in game


def test_d_turns_the_waste_over_and_can_be_undone(midship):
    game = play(midship, run_position("redeals=1"), "d\nd\nu\nd d d\nq\n")
    assert game.count("You turn the waste over, unshuffled") == 2
    assert re.findall("Redeals left (.)", game) == list("11010")
    assert "no redeal is left" in game


def test_a_card_is_named_once_whatever_the_redeals(midship):
    table = run_position("redeals=2")._replace(stock=(52,), redeals_used=1)
    game = play(midship, table, "d\nKH\nd\nd\nh\nq\n", "--fair")
    assert game.count("An unknown card has turned up") == 1
    assert game.endswith("redeals left: 0\n")
    assert "waste: KH" in game


def test_a_solution_names_its_redeal_and_runs(midship):
    def solution(game):
        return "".join(midship("show", n, "--game", game, "--solution").stdout for n in (1, 24))

    assert re.search(
        r"\d\. turn the waste over.*leaves 0 redeals \[d\]\n", solution("forty-and-eight")
    )
    assert re.search(r"\d\. move the run \w\w \w\w.*\[\d-\d+:\d\]", solution("number-ten"))


def test_serve_takes_and_gives_runs(midship):
    board = position_to_json(run_position("runs=yes,redeals=1"))
    asks = [{"ask": "status"}, {"ask": "hint", "moves": "1-2:3 d d"}]
    lines = "\n".join(json.dumps(ask | {"board": board}) for ask in asks)
    status, hint = map(json.loads, midship("serve", stdin=lines).stdout.splitlines())
    assert "1-2:3" in status["legal_moves"]
    assert hint["outcome"] == "won"


@pytest.mark.parametrize("own", [False, True])
def test_from_a_sweep_to_a_verified_export(midship, own):
    write_deals("deals.jsonl", {seed: deal(seed, ALL_THREE) for seed in (1, 2)})
    deals = ("--boards", "deals.jsonl") if own else ("--count", 2)
    midship("solve", "--game", "indian,aces=home,runs=no/yes,redeals=0-1", *deals, "--db", "a.db")
    midship("merge", "a.db")
    assert "Verified 8 deals" in midship("verify").stdout
    midship("export", "--game", ALL_THREE, "--details", "-o", "out.json", *["--own"] * own)
    export = json.loads(Path("out.json").read_text())
    schema = ROOT / "docs" / f"export{'-own' * own}.schema.json"
    jsonschema.validate(export, json.loads(schema.read_text()))
    assert export["deals"][0]["position"]["redeals_left"] == 1
    assert "Verified 2 deals" in midship("verify", "out.json").stdout
    if not own:
        daily = json.loads(midship("daily", "--list", "out.json", "--json").stdout)
        assert daily["position"] == position_to_json(deal(daily["seed"], ALL_THREE))


def test_with_runs_another_face_down_count_is_another_game(midship):
    flags = ("--game", "number-ten", "--face-down", 3)
    midship("simulate", *flags, "--count", 1, "--effort", 5)
    assert sql("midship.db", "SELECT game, face_down FROM fair_games") == [("rank-and-file", 3)]
    assert_refused(midship("export", *flags, "--fair-won"), "another game")
    write_deals("deals.jsonl", {1: deal(1, "number-ten")})
    assert "stops a run" in midship("simulate", *flags, "--boards", "deals.jsonl").stderr


def test_games_gives_every_rule_and_whose_names(midship):
    listed = json.loads(midship("games", "--json").stdout)
    assert (list(listed), listed["forty-and-eight"]["redeals"]) == (list(GAMES), 1)
    text = midship("games").stdout
    assert re.search(r"josephine .* runs\n", text)
    assert "emperor: Deauville" in text
    books_lucas = parse_game(re.search(r"--game (piles=13\S+)", text)[1])
    assert books_lucas == parse_game("thirty-nine-steps,aces=home")


def test_a_fair_plan_through_a_known_stock_folds_its_turns(midship):
    asked = (
        "hint",
        "3",
        "--game",
        "forty-and-eight",
        "--moves",
        "d x73",
        "--fair",
        "--effort",
        "50",
    )
    rows = re.findall(r"(?m)^ *[0-9-]+\. .*\[(.*)\]$", midship(*asked).stdout)
    plan = json.loads(midship(*asked, "--json").stdout)["plan"]
    assert parse_line(" ".join(rows)) == parse_line(plan)
    assert len(rows) < len(plan)


@pytest.mark.parametrize(("turns", "text"), [(99, "d x99"), (100, "d x99 d"), (130, "d x99 d x31")])
def test_turns_across_a_redeal_are_folded_so_that_they_read_back(turns, text):
    assert folded([DRAW] * turns) == text
    assert parse_line(text) == (DRAW,) * turns
