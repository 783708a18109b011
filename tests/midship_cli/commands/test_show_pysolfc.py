import json
import shlex

import pytest

from midship_cli.commands.show import PYSOLFC_NAMES
from solver import GAMES
from tests.helpers import DATA


def test_every_game_has_a_command_and_layouts_to_back_it():
    pinned = json.loads((DATA / "pysolfc-digests.json").read_text())
    assert set(PYSOLFC_NAMES) == set(GAMES)
    assert all(f"{game} {seed}" in pinned for game in PYSOLFC_NAMES for seed in (24, 32000))


@pytest.mark.parametrize(
    ("game", "name"),
    [("midshipman", "Midshipman"), ("napoleons-folly", "Napoleon's Folly"), ("maria", "Maria")],
)
def test_the_command_survives_a_shell(midship, game, name):
    command = midship("show", 24, "--game", game).stdout.partition("In PySolFC: ")[2]
    assert shlex.split(command) == ["pysol.py", f"--game={name}", "--deal=24"]


def test_games_that_pysolfc_lacks(midship):
    assert (
        "face up: pysol.py --game=Maria"
        in midship("show", 1, "--game", "midshipman-alternate").stdout
    )
    assert "PySolFC" not in midship("show", 1, "--game", "piles=8,depth=4,build=other-suit").stdout


def test_a_solution_says_how_to_follow_it(midship):
    last = midship("show", 24, "--solution").stdout.splitlines()[-1]
    assert "go by the cards that each step names" in last
