"""A list that has only seeds may come from a solver that won other deals than this one does."""

import json
from pathlib import Path

import pytest

from midship_cli.tabletop import winnable
from solver import Outcome, deal, replay, solve

MISSED = 121600  # Solver 3 won it within the default budget.
COMMANDS = ["verify", "daily --json --list", "play --daily --list", "play --winnable --list"]


def write_list(game, seed):
    Path("list.json").write_text(json.dumps({"game": game, "solver_version": 3, "seeds": [seed]}))


def test_a_seed_that_only_the_earlier_solver_won_gets_a_larger_budget(midship):
    assert solve(deal(MISSED)).outcome is Outcome.BUDGET_EXCEEDED
    write_list("midshipman", MISSED)
    verified = midship("verify", "list.json")
    assert "Verified 1 deal" in verified.stdout
    assert "SAT" not in verified.stderr
    day = json.loads(midship("daily", "--json", "--details", "--list", "list.json").stdout)
    assert replay(deal(MISSED), " ".join(day["solution"])).is_won


@pytest.mark.parametrize("command", COMMANDS)
def test_a_seed_that_every_search_misses_goes_on_to_the_formulas(midship, monkeypatch, command):
    monkeypatch.setattr(winnable, "solve", lambda start, _budget: solve(start, 1))
    write_list("busy-aces", 1)
    result = midship(*command.split(), "list.json")
    assert (result.returncode, result.stderr.count("Trying a SAT solver")) == (0, 1)


def test_with_little_memory_it_skips_the_larger_budget(midship, monkeypatch):
    monkeypatch.setattr("midship_cli.system.machine.usable_memory", lambda: 2**20)
    write_list("busy-aces", 1)
    assert "Verified 1 deal" in midship("verify", "list.json", "--budget", 1).stdout
    missed = midship("verify", "list.json", "--budget", 2, "--no-prove")
    assert "no win was found within 2 positions" in missed.stdout


def test_verify_can_stop_short_of_the_formulas(midship):
    write_list("busy-aces", 1)
    result = midship("verify", "list.json", "--budget", 1, "--no-prove")
    assert result.returncode == 1
    assert "seed 1: no win was found within 10 positions, so it may be lost" in result.stdout


@pytest.mark.slow
def test_the_formulas_can_show_that_a_listed_seed_is_lost(midship):
    write_list("forty-thieves", 1)
    assert "seed 1: it is proved lost" in midship("verify", "list.json", "--budget", 10).stdout


def test_without_python_sat_the_miss_is_explained(midship, monkeypatch):
    monkeypatch.setattr("solver.proof.sat.importlib.util.find_spec", lambda _name: None)
    write_list("busy-aces", 1)
    result = midship("verify", "list.json", "--budget", 1)
    assert "within 10 positions: proving needs the package python-sat" in result.stdout
    assert "Trying" not in result.stderr
