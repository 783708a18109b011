"""The checker in docs/proofs.md shares no code with midship, and must agree with its referee."""

import json
import random
import runpy
import sys
from pathlib import Path

import pytest

from solver import deal, replay
from solver.boards import position_to_json
from tests.helpers import python_block, small_position_with, write_deals

GAMES = ["midshipman", "rank-and-file", "forty-and-eight", "san-juan-hill", "diplomat"]
ALL_HOME = {
    "piles": [[]] * 9,
    "stock": [],
    "waste": [],
    "foundations": ["KC", "KS", "KH", "KD"] * 2,
}
UNFINISHED = "the line ends before the win"


def run_checker(monkeypatch, export):
    Path("check.py").write_text(python_block("proofs.md"))
    Path("export.json").write_text(json.dumps(export))
    monkeypatch.setattr(sys, "argv", ["check.py", "export.json"])
    return runpy.run_path("check.py")


def exported(midship, game):
    midship("solve", "--game", game, "--count", 3, "--budget", 30_000)
    return json.loads(midship("export", "--game", game, "--details").stdout)


@pytest.fixture
def check(midship, monkeypatch):
    return run_checker(monkeypatch, exported(midship, "indian"))["check"]


def fault_of(check, start, line):
    try:
        check(start.rules.as_dict(), position_to_json(start), line)
    except (ValueError, KeyError) as fault:
        return str(fault)
    return None


@pytest.mark.parametrize("game", GAMES)
def test_it_passes_an_export(midship, monkeypatch, capsys, game):
    export = exported(midship, game)
    run_checker(monkeypatch, export)
    assert capsys.readouterr().out.startswith(f"All {export['count']} lines win, under")


@pytest.mark.parametrize(
    ("tamper", "fault"),
    [
        (lambda deal: deal["solution"].pop(), UNFINISHED),
        (lambda deal: deal["solution"].remove("d"), "fails"),
        (lambda deal: deal["solution"].append("d"), "no card to turn"),
        (lambda deal: deal["solution"].insert(0, "1-2:2"), "not one card"),
        (lambda deal: deal["position"]["stock"].pop(), "not two packs"),
        (lambda deal: deal["position"]["piles"].append([]), "number of piles"),
        (lambda deal: deal["position"].update(face_down=[0] * 9), "not a fresh deal"),
        (lambda deal: deal.update(position=ALL_HOME, solution=[]), "not a fresh deal"),
    ],
)
def test_it_names_a_tampered_deal(midship, monkeypatch, tamper, fault):
    export = exported(midship, "midshipman")
    tamper(export["deals"][1])
    with pytest.raises(SystemExit, match=fault) as refusal:
        run_checker(monkeypatch, export)
    assert str(refusal.value).startswith("Deal 2 fails")


def test_every_listed_seed_needs_a_line(midship, monkeypatch):
    export = exported(midship, "midshipman")
    export["seeds"][0] = 109945
    with pytest.raises(ValueError, match="deals are missing"):
        run_checker(monkeypatch, export)
    del export["deals"]
    with pytest.raises(ValueError, match="export it with --details"):
        run_checker(monkeypatch, export)


def test_it_passes_own_deals_that_are_under_way(midship, monkeypatch, capsys):
    write_deals("deals.jsonl", {"b": replay(deal(1), "1-f d"), 7: deal(2)})
    midship("solve", "--boards", "deals.jsonl")
    run_checker(monkeypatch, json.loads(midship("export", "--own", "--details").stdout))
    assert capsys.readouterr().out.startswith("All 2 lines win")


def test_it_allows_just_the_moves_that_the_referee_does(check):
    generator, verdicts = random.Random(1), set()
    starts = [deal(1, game) for game in GAMES]
    starts += [small_position_with(generator, n % 2 == 0, n % 3, hidden=True) for n in range(60)]
    for start in starts:
        position, line = start, []
        places = [*map(str, range(1, len(start.piles) + 1)), "w", "f"]
        while len(line) < 25 and (legal := list(map(str, position.legal_moves()))):
            guess = "-".join(generator.choices(places, k=2))
            for move in (guess, f"{guess}:2", "d", *legal):
                is_allowed = fault_of(check, start, [*line, move]) in (None, UNFINISHED)
                assert is_allowed == (move in legal), (position, move)
                verdicts.add(is_allowed)
            line.append(generator.choice(legal))
            position = replay(start, " ".join(line))
    assert verdicts == {True, False}
