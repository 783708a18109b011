"""A rule that is added must be stated for every part of a proof, and until then is not trusted."""

import dataclasses
import random

import pytest

from solver import InputError, Outcome, Proof, Reductions, Rules, deal, prove, solve
from solver.boards import read_board
from solver.game.rules import RULES
from solver.proof.scope import PROVED_FOR
from solver.search.solving import solve_exhaustively
from tests.helpers import UNWINNABLE, small_position_with


def test_every_part_of_a_proof_states_every_rule():
    """If this fails, prove the part for the new rule in docs/proofs.md, or state its default."""
    assert list(RULES) == [field.name for field in dataclasses.fields(Rules)]
    assert PROVED_FOR.keys() == {*Proof, *Reductions._fields}
    for part, scope in PROVED_FOR.items():
        assert scope.keys() == RULES.keys(), part


def forget(monkeypatch, part, rule):
    monkeypatch.setitem(PROVED_FOR, part, {k: v for k, v in PROVED_FOR[part].items() if k != rule})


@pytest.mark.parametrize("reduction", Reductions._fields)
def test_a_reduction_is_off_for_a_rule_that_it_does_not_state(monkeypatch, reduction):
    generator, others = random.Random(2), Reductions()._replace(**{reduction: False})
    starts = [small_position_with(generator, True, 0, False) for _ in range(20)]
    usual = [solve_exhaustively(start) for start in starts]
    without = [solve_exhaustively(start, reductions=others) for start in starts]
    forget(monkeypatch, reduction, "runs")
    assert [solve_exhaustively(start) for start in starts] == without != usual


@pytest.mark.parametrize("formula", [Proof.ROOM, Proof.LIFTING])
def test_a_formula_refuses_it(monkeypatch, formula):
    forget(monkeypatch, formula, "aces")
    with pytest.raises(InputError, match="not proved for a game with the Aces home"):
        prove(deal(1, "san-juan-hill"), formula=formula)


def test_the_search_calls_nothing_lost_under_it(monkeypatch):
    start = read_board(UNWINNABLE.read_text()).position
    start = start._replace(rules=dataclasses.replace(start.rules, runs=True))
    assert solve(start).outcome is Outcome.LOST
    forget(monkeypatch, "exhaustive", "runs")
    assert solve(start).outcome is Outcome.BUDGET_EXCEEDED
