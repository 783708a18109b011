import random
from collections import Counter

import pytest

from solver import Answer, Outcome, Proof, deal, prove, replay, settle, solve
from solver.boards import read_board
from solver.proof.proving import DEFAULT_CONFLICTS, Stage, stages
from solver.search import hunting
from solver.search.following import Reached
from solver.search.footholds import Foothold, Footholds
from solver.search.solving import solve_exhaustively
from tests.helpers import LOST_BY_LIFTING, small_position, small_position_with
from tests.solver.search.test_following import STRICT, order_of

LOST = [read_board(each).position for each in LOST_BY_LIFTING.read_text().splitlines()]


def test_asking_for_other_models_changes_no_answer():
    generator, granted = random.Random(5), Counter()
    for position in (*LOST, *(small_position(generator) for _ in range(8))):
        for stage in stages(position, DEFAULT_CONFLICTS, Proof.LIFTING):
            model, steering = stage.first_moves, stage.steering
            for depth, copy in enumerate(model[:8]):
                beginning, last = model[:depth], model[-1]
                roomy = steering.order_after(beginning, spare=[copy])
                swapped = steering.order_after(beginning, pairs=[(last, copy)])
                assert swapped is None or swapped.index(last) < swapped.index(copy)
                for order in (roomy, swapped):
                    granted[order is not None] += 1
                    assert order is None or order[:depth] == beginning
                if order := roomy or swapped:
                    assert sorted(order) == sorted(model)
                    steering.rule_out(order)
        assert stage.answer is prove(position, formula=Proof.LIFTING)
    assert min(granted[True], granted[False]) >= 3


def test_no_beginning_of_a_real_win_is_ruled_out():
    line = solve(deal(2, "forty-thieves")).solution
    start = replay(deal(2, "forty-thieves"), line[:-90])
    order = order_of(start, line[-90:])
    for stage in stages(start, DEFAULT_CONFLICTS, Proof.LIFTING):
        assert not stage.steering.rule_out(order)
        for depth in range(0, len(order) + 1, 5):
            assert stage.steering.order_after(order[:depth])[:depth] == order[:depth]


def tight_position(seed):
    generator = random.Random(seed)
    runs, redeals = generator.random() < 0.6, generator.choice([0, 0, 1, 2, 3])
    return small_position_with(generator, runs, redeals, generator.random() < 0.3)


def test_models_alone_win_every_small_position_that_can_be_won(monkeypatch):
    monkeypatch.setattr(hunting.Hunt, "_finish", lambda *_: Outcome.BUDGET_EXCEEDED)
    monkeypatch.setattr(hunting, "_NUDGES", [])
    monkeypatch.setattr(hunting, "_FOLLOWED_POSITIONS", 3_000)
    redeals_in_wins = set()
    # In the last three, the first model leaves no foothold.
    for position in map(tight_position, (*range(50), 603, 1122, 1254)):
        found = settle(position)
        assert (found.outcome is Outcome.WON) == (
            solve_exhaustively(position).outcome is Outcome.WON
        )
        if found.solution:
            redeals_in_wins.add(replay(position, found.solution).redeals_used)
    assert redeals_in_wins >= {0, 1}


class _Advice:
    """In place of a formula: any beginning goes on in one order."""

    def __init__(self, order):
        self._order = order

    def order_after(self, beginning, **_):
        return [*beginning, *(copy for copy in self._order if copy not in beginning)]

    def rule_out(self, _):
        return False


@pytest.mark.parametrize(("steps", "wins"), [(0, False), (20, True)])
def test_it_goes_on_from_a_foothold_after_the_formula_runs_out(monkeypatch, steps, wins):
    start = deal(10**9 + 12, "forty-thieves")
    order = order_of(start, solve(start).solution)
    cheating = order[:20] + order[:19:-1]
    monkeypatch.setattr(hunting.Hunt, "_finish", lambda *_: Outcome.BUDGET_EXCEEDED)
    monkeypatch.setattr(hunting, "_NUDGES", [])
    monkeypatch.setattr(hunting, "_PULLS", [STRICT])
    monkeypatch.setattr(hunting, "_FOLLOWED_POSITIONS", 5_000)
    monkeypatch.setattr(hunting, "_STEPS", 0)
    hunt = hunting.Hunt(start)
    assert hunt.through(Stage(Proof.ROOM, Answer.SATISFIABLE, cheating, _Advice(order), 0)) is None

    monkeypatch.setattr(hunting, "_STEPS", steps)
    line = hunt.through(Stage(Proof.LIFTING, Answer.RAN_OUT, [], _Advice(order), 0, is_last=True))
    assert (line is not None and replay(start, line).is_won) == wins


def test_the_first_model_is_followed_loosely_before_any_step(monkeypatch):
    start = deal(10**9 + 12, "forty-thieves")
    order = order_of(start, solve(start).solution)
    monkeypatch.setattr(hunting.Hunt, "_finish", lambda *_: Outcome.BUDGET_EXCEEDED)
    monkeypatch.setattr(hunting, "follow", None)
    line = hunting.Hunt(start).through(Stage(Proof.ROOM, Answer.SATISFIABLE, order, None, 0))
    assert replay(start, line).is_won


def foothold_at(depth):
    return Foothold(Reached.at_start(deal(1))._replace(first_moves=tuple(range(depth))), [])


def test_every_depth_gets_turns_and_the_deepest_get_most():
    footholds = Footholds(random.Random(1).random)
    assert footholds.choose() is None
    for depth in (4, 30, 60):
        footholds.add(foothold_at(depth), goes_next=depth == 4)
    turns = [footholds.choose().depth for _ in range(100)]
    assert turns[0] == 4
    assert 2 < turns.count(4) < turns.count(30) < turns.count(60)

    footholds.drop(foothold_at(60))
    assert {footholds.choose().depth for _ in range(20)} == {4, 30}
