"""The hardest deals of the census, in docs/census."""

import json

import pytest

from tests.helpers import ROOT

FILES = ROOT / "docs" / "census"


def read(name):
    return json.loads((FILES / name).read_text())


@pytest.mark.parametrize("game", ["midshipman", "indian"])
def test_its_lines_win(midship, game):
    assert midship("verify", FILES / f"{game}-won.json").returncode == 0


@pytest.mark.slow
def test_its_losses_are_proved_again(midship):
    assert midship("verify", FILES / "midshipman-lost.json").returncode == 0


def test_the_readme_counts_what_the_files_hold():
    won = read("midshipman-won.json")["seeds"]
    lost = [each["seed"] for each in read("midshipman-lost.json")["losses"]]
    undecided = list(map(int, (FILES / "midshipman-undecided.txt").read_text().split()))
    assert len({*won, *lost, *undecided}) == len(won) + len(lost) + len(undecided)
    readme = " ".join((ROOT / "README.md").read_text().split())
    wins = 10**6 - len(lost) - len(undecided)
    assert f"{wins:,} can be won, {len(lost)} cannot, and {len(undecided)} are undecided" in readme
    assert f"Every seed below {min(lost + undecided)} can be won. That one is proved lost" in readme
    assert min(lost + undecided) in lost
