"""Sending cards home at once finds wins sooner, and may never cost a verdict."""

import itertools
import json
from dataclasses import replace

import pytest

from solver import Build, Outcome, deal, play_fairly, solve
from solver.boards import read_board
from solver.game.moves import DRAW
from solver.game.position import positions_along
from solver.kernel.support import EXHAUSTED
from solver.search import schedule
from solver.search.attempt import Attempt
from solver.search.profiles import load_profile
from tests.helpers import KNOWN_POSITIONS

TRAPS = [
    read_board(json.dumps(known["position"])).position
    for known in KNOWN_POSITIONS
    if known["trap"] in ("eager-foundation", "twin-needs-the-foundation")
]


def profile_with(position, eagerness):
    return replace(load_profile(position.rules.build), eagerness=eagerness)


def cards_kept_back(start, eagerness):
    """For each card that could go home when the stock is turned, its ranks over the lowest out."""
    attempt = Attempt(start, profile_with(start, eagerness), 6000)
    attempt.run(6000)
    line = attempt.best_line()
    for position, move in zip(positions_along(start, line), line[1:], strict=False):
        tops = (cards[-1] for cards in (*position.piles, position.waste) if cards)
        ready = (card for card in tops if position.foundation_for(card) is not None)
        if move == DRAW:
            yield from (card // 4 - min(position.foundations) for card in ready)


@pytest.mark.parametrize("eagerness", [3, 6])
def test_eagerness_is_the_number_of_ranks_that_go_home_at_once(eagerness):
    kept = [gap for seed in range(1, 21) for gap in cards_kept_back(deal(seed), eagerness)]
    assert min(kept) == eagerness


def test_at_13_no_card_is_kept_back():
    assert not [gap for seed in range(1, 21) for gap in cards_kept_back(deal(seed), 13)]


def test_the_traps_catch_an_eager_search_and_are_won_all_the_same():
    caught = 0
    for trap in TRAPS:
        caught += Attempt(trap, profile_with(trap, 13), 6000).run(6000) == EXHAUSTED
        assert solve(trap).outcome is Outcome.WON
    assert caught > len(TRAPS) / 2 > 10


def test_no_trap_is_lost_if_every_layered_search_is_eager(monkeypatch):
    """The exhaustive search then runs after eager ones, and must find the win by itself."""
    for trap in TRAPS:
        turns = [schedule.Turn(6000, profile_with(trap, 13)), schedule.Turn(6000, None)]
        monkeypatch.setattr(schedule, "turns", lambda *_, each=turns: itertools.cycle(each))
        assert solve(trap).outcome is Outcome.WON


@pytest.mark.parametrize("build", Build)
def test_the_default_budget_has_restarts_of_both_kinds(build):
    first, *restarts = itertools.takewhile(lambda turn: turn.profile, schedule.turns(build))
    assert first.profile.eagerness
    assert {bool(turn.profile.eagerness) for turn in restarts} == {False, True}


@pytest.mark.parametrize("build", Build)
def test_a_larger_budget_goes_on_to_all_the_careful_searches(build):
    careful = list(itertools.islice(schedule.turns(build, careful=True), 30))
    assert not any(turn.profile and turn.profile.eagerness for turn in careful)
    every = list(itertools.islice(schedule.turns(build), 60))
    start = every.index(careful[0])
    assert every[start : start + 30] == careful
    assert sum(turn.positions for turn in every[:start]) < 2_000_000


def test_the_expert_never_searches_eagerly(monkeypatch):
    seen, begin = set(), Attempt.__init__

    def noting(attempt, position, profile, *rest, **named):
        seen.add((bool(profile.network.startswith("fair")), profile.eagerness))
        begin(attempt, position, profile, *rest, **named)

    monkeypatch.setattr(Attempt, "__init__", noting)
    for game in ("midshipman", "forty-and-eight"):
        play_fairly(deal(1, game), 50)
    assert seen == {(False, 0), (True, 0)}
