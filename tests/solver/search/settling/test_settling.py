import random
from collections import Counter

import pytest

from solver import Answer, Outcome, Proof, deal, replay, settle, solve
from solver.boards import read_board
from solver.search.solving import solve_exhaustively
from tests.helpers import LOST_BY_LIFTING, UNWINNABLE, small_position


def test_it_agrees_with_the_exhaustive_search():
    generator, outcomes = random.Random(3), Counter()
    for position in (small_position(generator) for _ in range(25)):
        found = settle(position)
        outcomes[found.outcome] += 1
        assert found.outcome in (solve_exhaustively(position).outcome, Outcome.BUDGET_EXCEEDED)
        assert found.solution is None or replay(position, found.solution).is_won
    assert min(outcomes[Outcome.WON], outcomes[Outcome.LOST]) >= 3


def test_a_loss_names_the_weakest_formula_that_proves_it():
    boards = [UNWINNABLE.read_text(), *LOST_BY_LIFTING.read_text().splitlines()]
    proofs = [settle(read_board(each).position).proof for each in boards]
    assert proofs == [Proof.ROOM, Proof.LIFTING, Proof.LIFTING]


def test_running_out_decides_nothing():
    found = settle(deal(3, "forty-thieves"), conflicts=1)
    assert (found.outcome, found.answer) == (Outcome.BUDGET_EXCEEDED, Answer.RAN_OUT)


def test_a_finished_game_is_won_in_no_moves():
    found = settle(replay(deal(1), solve(deal(1)).solution))
    assert (found.outcome, found.solution) == (Outcome.WON, ())


@pytest.mark.slow
def test_it_wins_a_deal_that_the_search_cannot():
    start = deal(1_000_000_026, "forty-thieves")
    assert solve(start).outcome is Outcome.BUDGET_EXCEEDED
    assert replay(start, settle(start).solution).is_won
