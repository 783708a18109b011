import json
import shlex

import pytest

from solver import deal
from solver.play.aids import is_stuck
from tests.helpers import UNWINNABLE


@pytest.mark.parametrize("flags", [(), ("--no-auto-complete",), ("--fair", "--game", "indian")])
def test_following_hints_wins(midship, flags):
    game = midship("play", 24, *flags, stdin="h\ny\n" * 900).stdout
    assert "You won" in game
    assert ("Auto-complete sends" in game) == ("--no-auto-complete" not in flags)


def test_play_explains_undoes_and_resumes(midship):
    game = midship("play", 1, stdin="3-5\nf-1\nnonsense\nad\n\nu\n3\nd\nq\n").stdout
    assert "8S cannot go on 9S" in game
    assert "no card comes back" in game
    assert "type ? for help" in game
    resume = shlex.split(game.splitlines()[-1])
    assert resume == ["midship", "play", "1", "--moves", "1-f 3-2 d"]
    assert "Score 1/104" in midship(*resume[1:]).stdout


def test_play_draws_from_the_daily_lists(midship):
    seed = json.loads(midship("daily", "--json").stdout)["seed"]
    assert f"seed {seed}." in midship("play", "--daily").stdout
    assert "indian, seed 500" in midship("play", "--winnable", "--game", "indian").stdout


def test_being_stuck(midship):
    assert "You are stuck" in midship("play", "--board", UNWINNABLE).stdout
    assert not is_stuck(deal(1))


def test_fair_play_is_not_told_what_the_hidden_cards_hold(midship):
    assert "You are stuck" not in midship("play", "--fair", "--board", UNWINNABLE).stdout
    turned = midship("play", "--fair", "--board", UNWINNABLE, "--moves", "d x68")
    assert "You are stuck" in turned.stdout
