"""Runs and redeals in both searches, against an unpruned search of `Position`s."""

import itertools
import random
from collections import Counter

import pytest

from solver import Outcome, Reductions, replay, solve
from solver.search.solving import solve_exhaustively
from tests.helpers import is_winnable, small_position_with

SWITCHES = list(itertools.starmap(Reductions, itertools.product([True, False], repeat=3)))


@pytest.mark.parametrize("count", [25, pytest.param(400, marks=pytest.mark.slow)])
@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize(("runs", "redeals"), [(True, 0), (False, 1), (True, 3)])
def test_every_search_agrees_with_brute_force(runs, redeals, hidden, count):
    generator, verdicts = random.Random(count), Counter()
    for _ in range(count):
        start = small_position_with(generator, runs, redeals, hidden)
        if (winnable := is_winnable(start)) is None:
            continue
        expected = Outcome.WON if winnable else Outcome.LOST
        verdicts[expected] += 1
        for result in (
            solve(start),
            *(solve_exhaustively(start, 10**6, each) for each in SWITCHES),
        ):
            assert result.outcome is expected, start
            assert replay(start, result.solution).is_won == winnable
    assert min(verdicts[Outcome.WON], verdicts[Outcome.LOST]) >= count // 12


def test_a_face_down_card_can_lose_a_game_with_runs():
    generator, differing = random.Random(5), 0
    for _ in range(1500):
        start = small_position_with(generator, runs=True, redeals=0, hidden=True)
        face_up = start._replace(face_down=(0,) * len(start.piles))
        if solve_exhaustively(start).outcome != solve_exhaustively(face_up).outcome:
            assert (is_winnable(start, 10**5), is_winnable(face_up, 10**5)) == (False, True)
            differing += 1
    assert differing >= 2
