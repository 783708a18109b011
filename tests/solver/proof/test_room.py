"""A wrong clause would prove winnable deals lost, and nothing else would notice."""

import json
import random
from collections import Counter

import pytest

from solver import Answer, Build, InputError, Outcome, Proof, deal, prove, replay, solve
from solver.boards import read_board
from solver.proof import lifting
from solver.proof.room import FORMULA_VERSION, RoomFormula
from solver.search.solving import solve_exhaustively
from tests.helpers import KNOWN_POSITIONS, LOST_BY_LIFTING, UNWINNABLE, small_position
from tests.solver.proof.witness import allows, wandering_wins

GAMES = ["midshipman", "maria", "forty-thieves", "diplomat"]


@pytest.mark.parametrize(
    ("game", "left"),
    [
        *((game, 60) for game in GAMES),
        (GAMES[0], 999),
        *(pytest.param(game, 999, marks=pytest.mark.slow) for game in GAMES[1:]),
    ],
)
def test_real_wins_satisfy_them_from_the_deal_and_from_mid_game(game, left):
    line = solve(deal(2, game)).solution
    assert allows(replay(deal(2, game), line[:-left]), [line[-left:]]) == [True]


@pytest.mark.parametrize("count", [pytest.param(400, marks=pytest.mark.slow), 24])
def test_wandering_wins_of_small_games_satisfy_them(count):
    generator, builds = random.Random(count), set()
    for start in (small_position(generator) for _ in range(count)):
        if lines := list(wandering_wins(start, generator)):
            assert all(allows(start, lines)), start
            builds.add(start.rules.build)
    assert builds == set(Build)


@pytest.mark.slow
def test_they_refute_only_what_the_exhaustive_search_does():
    generator, answers = random.Random(12), Counter()
    for position in (small_position(generator) for _ in range(150)):
        answer = prove(position, formula=Proof.LIFTING)
        answers[position.rules.build, solve_exhaustively(position).outcome, answer] += 1
    for build in Build:
        assert answers[build, Outcome.WON, Answer.UNSATISFIABLE] == 0
        assert answers[build, Outcome.LOST, Answer.UNSATISFIABLE] >= 3


@pytest.mark.slow
def test_the_known_positions():
    answers = Counter(
        (
            known["outcome"],
            prove(read_board(json.dumps(known["position"]))[0], formula=Proof.LIFTING),
        )
        for known in KNOWN_POSITIONS
    )
    assert {answer for outcome, answer in answers if outcome == "won"} == {Answer.SATISFIABLE}
    assert answers["lost", Answer.UNSATISFIABLE] > 10


def test_the_ends_of_a_game():
    start = deal(1)
    assert prove(replay(start, solve(start).solution)) is Answer.SATISFIABLE
    assert prove(read_board(UNWINNABLE.read_text()).position) is Answer.UNSATISFIABLE


def test_only_a_formula_can_be_asked_for():
    with pytest.raises(InputError, match="room or lifting"):
        prove(deal(1), formula=Proof.EXHAUSTIVE)


def test_signature():
    """If this changes, raise FORMULA_VERSION, and prove the new clauses in docs/proofs.md."""
    formula = RoomFormula(deal(1, "forty-thieves"))
    assert (FORMULA_VERSION, formula.variables, len(formula.clauses)) == (7, 85_400, 564_612)
    formula = RoomFormula(read_board(LOST_BY_LIFTING.read_text().splitlines()[1]).position)
    lifting.add_all(formula)
    assert (formula.variables, len(formula.clauses)) == (29_599, 144_893)
