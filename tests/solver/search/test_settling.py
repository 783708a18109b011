import random
from collections import Counter

import pytest

from solver import Answer, Outcome, Proof, deal, prove, replay, settle, solve
from solver.boards import read_board
from solver.kernel.guide import Pull, new_guide
from solver.kernel.status import WON
from solver.proof.cnf import Formula
from solver.proof.order import Order
from solver.proof.proving import DEFAULT_CONFLICTS, Stage, stages
from solver.search import hunting, settling
from solver.search.attempt import Attempt
from solver.search.following import Follower
from solver.search.profiles import load_profile
from solver.search.solving import solve_exhaustively
from tests.helpers import LOST_BY_LIFTING, UNWINNABLE, small_position
from tests.solver.proof.witness import steps_of


@pytest.mark.parametrize("played", [0, 90])
@pytest.mark.parametrize(
    ("game", "seed"),
    [("forty-thieves", 2), ("josephine", 10**9 + 3), ("forty-and-eight", 10**9 + 6)],
)
def test_the_order_of_a_real_win_is_followed_to_its_end(game, seed, played):
    """Not every order is: a line may rearrange more than the follower has positions for."""
    line = solve(deal(seed, game)).solution
    start = replay(deal(seed, game), line[:played])
    steps = steps_of(Order(Formula(), start), start, line[played:])
    order = [step.copy for step in steps if step.is_first]
    reached = Follower(start, order).explore(30_000)
    assert reached[-1].done.bit_count() == len(order)
    assert all(replay(start, each.line) == each.position for each in reached[::8])


def test_an_impossible_order_stops_short():
    start = deal(2, "forty-thieves")
    follower = Follower(start, range(104))  # Each pile from the bottom.
    assert len(follower.explore(30_000)) < 40
    assert follower.positions < 30_000


def test_it_agrees_with_the_exhaustive_search():
    generator, outcomes = random.Random(3), Counter()
    for position in (small_position(generator) for _ in range(25)):
        found = settle(position)
        outcomes[found.outcome] += 1
        assert found.outcome in (solve_exhaustively(position).outcome, Outcome.BUDGET_EXCEEDED)
        assert found.solution is None or replay(position, found.solution).is_won
    assert min(outcomes[Outcome.WON], outcomes[Outcome.LOST]) >= 3


def test_asking_for_other_models_changes_no_answer():
    generator, granted = random.Random(5), Counter()
    lost = [read_board(each).position for each in LOST_BY_LIFTING.read_text().splitlines()]
    for position in (*lost, *(small_position(generator) for _ in range(8))):
        for stage in stages(position, DEFAULT_CONFLICTS, Proof.LIFTING):
            for copy in stage.first_moves[:8] if stage.formula is Proof.ROOM else ():
                order = stage.steering.with_spare_pile(copy)
                granted[order is not None] += 1
                assert order is None or sorted(order) == sorted(stage.first_moves)
                last = stage.first_moves[-1]
                order = stage.steering.afresh_with(last, copy)
                assert order is None or order.index(last) < order.index(copy)
        assert stage.answer is prove(position, formula=Proof.LIFTING)
    assert min(granted[True], granted[False]) >= 3


def test_the_order_of_a_real_win_guides_a_search_that_fails_without_it():
    start, profile = deal(10**9 + 12, "forty-thieves"), load_profile("same-suit")
    steps = steps_of(Order(Formula(), start), start, solve(start).solution)
    guide = new_guide(start, [step.copy for step in steps if step.is_first], Pull(1500, 1000))
    assert Attempt(start, profile, 20_000).run(20_000) != WON
    guided = Attempt(start, profile, 20_000, guide=guide)
    assert guided.run(20_000) == WON
    assert replay(start, guided.best_line()).is_won


def test_it_searches_on_from_part_way_along_a_model_when_none_is_left(monkeypatch):
    start = deal(2, "forty-thieves")
    steps = steps_of(Order(Formula(), start), start, solve(start).solution)
    order = [step.copy for step in steps if step.is_first]
    order[70:] = order[:69:-1]  # Play cannot follow this part.

    def one_model_and_no_answer(*_):
        yield Stage(Proof.LIFTING, Answer.SATISFIABLE, order, None)
        yield Stage(Proof.LIFTING, Answer.RAN_OUT, [], None)

    monkeypatch.setattr(settling, "stages", one_model_and_no_answer)
    monkeypatch.setattr(hunting.Hunt, "_finish", lambda *_: None)
    monkeypatch.setattr(hunting, "_GUIDES_A_MODEL", 0)
    found = settle(start)
    assert (found.outcome, found.answer) == (Outcome.WON, Answer.SATISFIABLE)
    assert replay(start, found.solution).is_won

    monkeypatch.setattr(hunting, "_MODELS_REVISITED", 0)
    assert settle(start).outcome is Outcome.BUDGET_EXCEEDED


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
