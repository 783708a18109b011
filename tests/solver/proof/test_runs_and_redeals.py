"""Runs and redeals in both searches and the formulas, against an unpruned search of `Position`s."""

import dataclasses
import itertools
import random
from collections import Counter

import pytest
from pysat.solvers import Solver

from solver import (
    GAMES,
    Answer,
    InputError,
    Outcome,
    Position,
    Proof,
    Reductions,
    deal,
    prove,
    replay,
    settle,
    solve,
)
from solver.boards import read_board
from solver.game.moves import DRAW
from solver.proof.cnf import Formula
from solver.proof.order import Order
from solver.search.solving import solve_exhaustively
from tests.helpers import is_winnable, small_position_with
from tests.solver.proof.witness import allows, wandering_wins

NEW_RULES = [(True, 0), (False, 1), (True, 3)]
SWITCHES = list(itertools.starmap(Reductions, itertools.product([True, False], repeat=3)))


@pytest.mark.parametrize("count", [25, pytest.param(400, marks=pytest.mark.slow)])
@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize(("runs", "redeals"), NEW_RULES)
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
    assert min(verdicts[Outcome.WON], verdicts[Outcome.LOST]) >= count // 20 + 1


@pytest.mark.parametrize("reductions", SWITCHES)
def test_a_win_may_need_part_of_a_run_moved_to_an_empty_pile(reductions):
    """The layered search leaves such a move out, so a proof cannot use its list of moves."""
    board = """game: piles=2,depth=4,build=same-suit,runs=yes
    1: JS TS 9S
    2:
    stock:
    waste: 8S KS JS 7S KS QS QS
    foundations: KC KC TS 6S KH KH KD KD"""
    start = read_board(board).position
    assert is_winnable(replay(start, "1-2:2 1-f"))
    assert solve_exhaustively(start, reductions=reductions).outcome is Outcome.WON
    assert solve(start, reductions=reductions).outcome is Outcome.WON


def test_a_face_down_card_can_lose_a_game_with_runs():
    generator, differing = random.Random(5), 0
    for _ in range(1500):
        start = small_position_with(generator, runs=True, redeals=0, hidden=True)
        face_up = start._replace(face_down=(0,) * len(start.piles))
        if solve_exhaustively(start).outcome != solve_exhaustively(face_up).outcome:
            assert (is_winnable(start, 10**5), is_winnable(face_up, 10**5)) == (False, True)
            differing += 1
    assert differing >= 2


@pytest.mark.parametrize("count", [12, pytest.param(200, marks=pytest.mark.slow)])
@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize(("runs", "redeals"), NEW_RULES)
def test_wandering_wins_satisfy_the_formulas(runs, redeals, hidden, count):
    generator, moves = random.Random(count), []
    for _ in range(count):
        start = small_position_with(generator, runs, redeals, hidden)
        if lines := list(wandering_wins(start, generator)):
            assert all(allows(start, lines)), start
            moves += itertools.chain(*lines)
    assert any(move.cards > 1 for move in moves) if runs else DRAW in moves


@pytest.mark.parametrize("left", [60, pytest.param(999, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    "game", ["josephine", "rank-and-file", "final-battle", "forty-and-eight", "san-juan-hill"]
)
def test_real_wins_satisfy_them(game, left):
    line = solve(deal(2, game)).solution
    assert allows(replay(deal(2, game), line[:-left]), [line[-left:]]) == [True]


@pytest.mark.parametrize("count", [20, pytest.param(300, marks=pytest.mark.slow)])
@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize(("runs", "redeals"), NEW_RULES)
def test_settling_agrees_with_brute_force(runs, redeals, hidden, count):
    generator, outcomes = random.Random(count), Counter()
    for _ in range(count):
        start = small_position_with(generator, runs, redeals, hidden)
        if (winnable := is_winnable(start)) is not None:
            outcomes[winnable, settle(start).outcome] += 1
    assert outcomes[True, Outcome.LOST] == outcomes[False, Outcome.WON] == 0
    assert min(outcomes[True, Outcome.WON], outcomes[False, Outcome.LOST]) >= count // 20


def can_leave_in(order, turned, redeals):
    left = sorted(order)
    for copy in order:
        redeals -= left.index(copy) + 1 < turned
        turned = left.index(copy)
        left.remove(copy)
    return redeals >= 0


@pytest.mark.parametrize("turned", [0, 3, 6])
@pytest.mark.parametrize("redeals", range(4))
def test_the_talon_may_leave_in_just_the_orders_that_the_redeals_allow(redeals, turned):
    rules, cards = dataclasses.replace(GAMES["maria"], redeals=redeals), tuple(range(6))
    order = Order(formula := Formula(), Position(rules, (), (), cards[turned:], cards[:turned]))
    with Solver(name="glucose4", bootstrap_with=formula.clauses) as sat:
        for each in itertools.permutations(cards):
            fixed = [order.before[one][other] for one, other in itertools.pairwise(each)]
            assert sat.solve(assumptions=fixed) == can_leave_in(each, turned, redeals), each


def test_the_room_formula_knows_that_a_face_down_card_stays_out_of_a_run():
    generator = random.Random(5)
    starts = (small_position_with(generator, True, 0, True) for _ in range(1500))
    pairs = ((start, start._replace(face_down=(0,) * len(start.piles))) for start in starts)
    answers = {
        (prove(start), prove(face_up))
        for start, face_up in pairs
        if solve_exhaustively(start).outcome != solve_exhaustively(face_up).outcome
    }
    assert (Answer.UNSATISFIABLE, Answer.SATISFIABLE) in answers
    assert all(face_up is Answer.SATISFIABLE for _, face_up in answers)


def test_the_lifting_formula_refuses_runs():
    with pytest.raises(InputError, match="lifting formula is not proved for a game with runs"):
        prove(deal(1, "josephine"), formula=Proof.LIFTING)
