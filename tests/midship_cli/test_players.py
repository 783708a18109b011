import json
from pathlib import Path

import pytest

from midship_cli.players import find_player
from solver import InputError, deal, play_strategy
from tests.helpers import assert_refused, sql

TURNER = "import helper\ndef play(seen):\n    return helper.MOVE if seen.stock else None\n"
ONE_GAME = ("simulate", "--game", "midshipman", "--workers", 1)


@pytest.mark.usefixtures("no_charts")
@pytest.mark.workers
def test_players_are_kept_apart_and_compared(midship):
    Path("solver.py").write_text(TURNER)
    Path("helper.py").write_text("MOVE = 'd'")
    players = ("--player", "./solver.py:play", "--player", "Casual", "--player", "expert")
    assert "12 new" in midship(*ONE_GAME, "--count", 4, "--effort", 9, *players).stdout
    assert "0 new" in midship(*ONE_GAME, "--count", 4, "--player", "solver:play").stdout
    Path("helper.py").write_text("MOVE = ['d', 'd']")
    assert "4 new" in midship(*ONE_GAME, "--count", 4, "--player", "solver:play").stdout
    summary = json.loads(midship("report", "--json").stdout)
    names = [each["player"] for each in summary["fair_play"]]
    assert names == ["expert", "casual", "solver:play", "solver:play"]
    assert len(summary["fair_comparisons"]) == 6
    assert summary["fair_comparisons"][0]["player"] == ["expert", "casual"]


@pytest.mark.workers
def test_a_fault_names_the_seed_and_keeps_earlier_games(midship):
    source = "def play(seen):\n    return '9-9' if seen.piles[0][-1] == CARD else None"
    Path("mine.py").write_text(source.replace("CARD", str(deal(2).piles[0][-1])))
    result = midship(*ONE_GAME, "--count", 5, "--player", "mine:play")
    assert_refused(result, "mine:play, seed 2: move 1 (9-9) is illegal")
    assert sql("midship.db", "SELECT seed + 0 FROM fair_games") == [(1,)]


@pytest.mark.parametrize(
    ("strategy", "cause"),
    [
        (lambda seen: 1 / 0, r"at move 1 it raised ZeroDivisionError: division by zero \(line"),
        (lambda seen: 17, "move 1 is not a move: it returned '17'"),
        (lambda seen: ["d", "d", "8-8"], r"move 3 \(8-8\) is illegal"),
        (lambda seen: "1-2" if seen.piles[0] else "2-1", "going round in circles: move 5000"),
    ],
)
def test_faults_name_the_move(strategy, cause):
    start = deal(1, "piles=3,depth=1,build=any-suit")
    spaced = start._replace(piles=(start.piles[0], (), start.piles[2] + start.piles[1]))
    with pytest.raises(InputError, match=cause):
        play_strategy(spaced, strategy)


def test_a_function_sees_no_hidden_card():
    shown = []
    play_strategy(deal(1), shown.append)
    assert len({*shown[0].stock, *(card for pile in shown[0].piles for card in pile[:2])}) == 1


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        ("genius", "not a player"),
        ("nowhere:play", "No module named 'nowhere'"),
        ("fine:other", "no function other"),
        ("broken:play", "SyntaxError"),
    ],
)
def test_a_player_that_cannot_load(midship, player, cause):
    Path("fine.py").write_text("def play(seen): pass")
    Path("broken.py").write_text("def play(")
    assert_refused(midship("simulate", "--player", player), cause)
    assert not Path("midship.db").exists()


def test_line_endings_are_not_an_edit():
    versions = []
    for text in (b"def f(seen):\n pass", b"def f(seen):\r\n pass", b"def f(seen):\n return"):
        Path("mine.py").write_bytes(text)
        versions.append(find_player("mine:f", 0).version)
    assert versions[0] == versions[1] != versions[2]
