import itertools
import random
from collections import Counter

import pytest

from solver import (
    Outcome,
    Reductions,
    deal,
    solve,
)
from solver.kernel.support import FULL, PAUSED
from solver.search import solving
from solver.search.solving import solve_exhaustively
from tests.helpers import small_position


def test_no_reduction_changes_a_verdict():
    generator, verdicts = random.Random(2), Counter()
    for position in (small_position(generator) for _ in range(250)):
        plain = solve_exhaustively(position, 20_000, reductions=Reductions(False, False, False))
        if plain.outcome is Outcome.BUDGET_EXCEEDED:
            continue
        verdicts[plain.outcome] += 1
        assert solve(position).outcome == plain.outcome
        for switches in itertools.product((True, False), repeat=3):
            reduced = solve_exhaustively(position, reductions=Reductions(*switches))
            assert reduced.outcome == plain.outcome, (position, switches)
    assert min(verdicts[Outcome.WON], verdicts[Outcome.LOST]) > 40


def test_a_proof_without_reductions_visits_every_position_once():
    generator, checked = random.Random(3), 0
    for start in (small_position(generator) for _ in range(120)):
        result = solve_exhaustively(start, 1500, reductions=Reductions(False, False, False))
        if result.outcome is Outcome.LOST:
            seen, frontier = {start}, {start}
            while frontier:
                frontier = {p.play(move) for p in frontier for move in p.legal_moves()} - seen
                seen |= frontier
            assert (result.positions, result.best_score) == (len(seen), max(p.score for p in seen))
            checked += 1
    assert checked > 10


def test_a_proof_survives_its_table_growing():
    result = solve_exhaustively(deal(123, "forty-thieves"), 5_000_000)
    assert (result.outcome, result.positions > 100_000) == (Outcome.LOST, True)


@pytest.mark.parametrize("status", [PAUSED, FULL])
def test_only_an_exhausted_search_says_lost(monkeypatch, status):
    monkeypatch.setattr(solving.ExhaustiveSearch, "run", lambda _search, _limit: status)
    assert solve_exhaustively(deal(1)).outcome is Outcome.BUDGET_EXCEEDED
