"""A wrong clause would prove winnable deals lost, and nothing else would notice."""

import itertools
import json
import random
from collections import Counter

import pytest
from pysat.solvers import Solver

from solver import Answer, Build, Outcome, deal, prove, replay, solve
from solver.boards import read_board
from solver.game.moves import DRAW, WASTE
from solver.proof.room import FORMULA_VERSION, RoomFormula
from solver.proof.sat import satisfy
from solver.search.solving import solve_exhaustively
from tests.helpers import KNOWN_POSITIONS, UNWINNABLE, random_walk, small_position


def first_moves(formula, start, line):
    """The copies, in the order that the line first moves them."""
    talon = list(formula.order.talon)
    rows = dict(enumerate(map(list, formula.order.piles))) | {WASTE: talon[: len(start.waste)]}
    stock, moved = iter(talon[len(start.waste) :]), []
    for move in line:
        copy = next(stock) if move == DRAW else rows[move.source].pop()
        rows.setdefault(move.target, []).append(copy)
        moved += [copy] * (move != DRAW)
    return list(dict.fromkeys(moved))


def allows(formula, order):
    fixed = [formula.order.before[one][other] for one, other in itertools.combinations(order, 2)]
    with Solver(name="cadical195", bootstrap_with=formula.clauses) as sat:
        return sat.solve(assumptions=fixed)


@pytest.mark.parametrize("game", ["midshipman", "maria", "forty-thieves", "diplomat"])
def test_real_wins_satisfy_it_from_the_deal_and_from_mid_game(game):
    line = solve(deal(2, game)).solution
    for step in (0, 170):
        start = replay(deal(2, game), line[:step])
        formula = RoomFormula(start)
        order = first_moves(formula, start, line[step:])
        assert len(order) == 104 - start.score
        assert allows(formula, order)


@pytest.mark.slow
def test_wandering_wins_of_small_games_satisfy_it():
    generator, builds = random.Random(11), Counter()
    for start in (small_position(generator) for _ in range(200)):
        wander = list(random_walk(start, generator, generator.randint(1, 8)))
        if (rest := solve_exhaustively(wander[-1], 20_000)).outcome is Outcome.WON:
            steps = itertools.pairwise(wander)
            line = [next(m for m in a.legal_moves() if a.play(m) == b) for a, b in steps]
            formula = RoomFormula(start)
            assert allows(formula, first_moves(formula, start, [*line, *rest.solution])), start
            builds[start.rules.build] += 1
    assert min(builds[build] for build in Build) >= 3


@pytest.mark.slow
def test_it_refutes_only_what_the_exhaustive_search_does():
    generator, answers = random.Random(12), Counter()
    for position in (small_position(generator) for _ in range(150)):
        answer = satisfy(RoomFormula(position), 100_000)
        answers[position.rules.build, solve_exhaustively(position).outcome, answer] += 1
    for build in Build:
        assert answers[build, Outcome.WON, Answer.UNSATISFIABLE] == 0
        assert answers[build, Outcome.LOST, Answer.UNSATISFIABLE] >= 3


@pytest.mark.slow
def test_the_known_positions():
    answers = Counter(
        (
            known["outcome"],
            satisfy(RoomFormula(read_board(json.dumps(known["position"]))[0]), 10**5),
        )
        for known in KNOWN_POSITIONS
    )
    assert {answer for outcome, answer in answers if outcome == "won"} == {Answer.SATISFIABLE}
    assert answers["lost", Answer.UNSATISFIABLE] > 10


def test_the_ends_of_a_game():
    start = deal(1)
    assert prove(replay(start, solve(start).solution)) is Answer.SATISFIABLE
    assert prove(read_board(UNWINNABLE.read_text()).position) is Answer.UNSATISFIABLE


def test_signature():
    """If this changes, raise FORMULA_VERSION, and prove the new clauses in docs/proofs.md."""
    formula = RoomFormula(deal(1, "forty-thieves"))
    assert (FORMULA_VERSION, formula.variables, len(formula.clauses)) == (1, 85_336, 564_440)
