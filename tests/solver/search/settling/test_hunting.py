import random
from collections import Counter
from itertools import pairwise

import pytest

from solver import Answer, Outcome, Proof, deal, prove, replay, settle, solve
from solver.boards import read_board
from solver.proof.proving import DEFAULT_CONFLICTS, Stage, stages
from solver.search.settling import hunting
from solver.search.settling.following import Reached
from solver.search.settling.footholds import Foothold, Footholds
from solver.search.solving import solve_exhaustively
from tests.helpers import LOST_BY_LIFTING, small_position, small_position_with
from tests.solver.search.settling.test_following import STRICT, order_of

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
            for one, other in pairwise(model[:6]):
                for order in steering.orders_reversing([(one, other)]):
                    granted["reversed"] += 1
                    assert order.index(other) < order.index(one)
        assert stage.answer is prove(position, formula=Proof.LIFTING)
    assert min(granted[True], granted[False], granted["reversed"]) >= 3


def test_no_beginning_of_a_real_win_is_ruled_out():
    line = solve(deal(2, "forty-thieves")).solution
    start = replay(deal(2, "forty-thieves"), line[:-90])
    order = order_of(start, line[-90:])
    for stage in stages(start, DEFAULT_CONFLICTS, Proof.LIFTING):
        assert not stage.steering.rule_out(order)
        for depth in range(0, len(order) + 1, 5):
            assert stage.steering.order_after(order[:depth])[:depth] == order[:depth]


def test_reversals_stop_once_their_conflicts_are_spent(monkeypatch):
    start = replay(deal(2, "forty-thieves"), solve(deal(2, "forty-thieves")).solution[:-90])
    for stage in stages(start, DEFAULT_CONFLICTS, Proof.ROOM):
        first, second = stage.first_moves[:2]
        granted = [(second, first)] * 3  # The model itself reverses it.
        assert len(list(stage.steering.orders_reversing(granted))) == 3
        monkeypatch.setattr("solver.proof.steering._ALL_REVERSALS_CONFLICTS", 0)
        assert len(list(stage.steering.orders_reversing(granted))) == 1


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

    def __init__(self, order, reversed_orders=()):
        self._order, self._reversed_orders = order, reversed_orders

    def orders_reversing(self, pairs):
        for order in self._reversed_orders if pairs else ():
            self._order = order
            yield order

    def order_after(self, beginning, **_):
        return [*beginning, *(copy for copy in self._order if copy not in beginning)]

    def rule_out(self, _):
        return False


@pytest.fixture
def misled(monkeypatch):
    """A deal, a real win's order and one that cheats, for a small hunt that has no steps."""
    start = deal(10**9 + 12, "forty-thieves")
    order = order_of(start, solve(start).solution)
    monkeypatch.setattr(hunting.Hunt, "_finish", lambda *_: Outcome.BUDGET_EXCEEDED)
    monkeypatch.setattr(hunting, "_NUDGES", [])
    monkeypatch.setattr(hunting, "_PULLS", [STRICT])
    monkeypatch.setattr(hunting, "_FOLLOWED_POSITIONS", 5_000)
    monkeypatch.setattr(hunting, "_STEPS", 0)
    return start, order, order[:20] + order[:19:-1]


@pytest.mark.parametrize(("steps", "wins"), [(0, False), (20, True)])
def test_it_goes_on_from_a_foothold_after_the_formula_runs_out(monkeypatch, misled, steps, wins):
    start, order, cheating = misled
    hunt = hunting.Hunt(start)
    assert hunt.through(Stage(Proof.ROOM, Answer.SATISFIABLE, cheating, _Advice(order), 0)) is None

    monkeypatch.setattr(hunting, "_STEPS", steps)
    line = hunt.through(Stage(Proof.LIFTING, Answer.RAN_OUT, [], _Advice(order), 0, is_last=True))
    assert (line is not None and replay(start, line).is_won) == wins


@pytest.mark.parametrize(("starts", "wins"), [(1, False), (2, True)])
def test_it_starts_afresh_when_its_steps_are_spent(monkeypatch, misled, starts, wins):
    start, order, cheating = misled
    monkeypatch.setattr(hunting, "_FRESH_STARTS", starts)
    advice = _Advice(cheating, reversed_orders=[cheating, order])
    stage = Stage(Proof.LIFTING, Answer.SATISFIABLE, cheating, advice, 0, is_last=True)
    line = hunting.Hunt(start).through(stage)
    assert (line is not None and replay(start, line).is_won) == wins


def test_the_first_model_is_followed_loosely_before_any_step(monkeypatch):
    start = deal(10**9 + 12, "forty-thieves")
    order = order_of(start, solve(start).solution)
    monkeypatch.setattr(hunting.Hunt, "_finish", lambda *_: Outcome.BUDGET_EXCEEDED)
    monkeypatch.setattr(hunting, "follow", None)
    line = hunting.Hunt(start).through(Stage(Proof.ROOM, Answer.SATISFIABLE, order, None, 0))
    assert replay(start, line).is_won


def foothold_after(*first_moves):
    return Foothold(Reached.at_start(deal(1))._replace(first_moves=first_moves), [])


def foothold_at(depth):
    return foothold_after(*range(depth))


def test_a_choice_is_shared_if_play_has_made_it_and_never_the_other():
    footholds, talon = Footholds(random.Random(1).random), range(50, 56)
    assert footholds.shared_choices(talon) == []
    footholds.add(foothold_after(50, 52), goes_next=False)
    assert footholds.shared_choices(talon) == [(50, 51), (52, 51), (52, 53)]
    footholds.add(foothold_after(7, 50, 53, 52), goes_next=False)
    assert footholds.shared_choices(talon) == [(50, 51), (52, 51), (53, 54)]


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
