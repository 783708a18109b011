import json

import pytest

from solver import (
    GAMES,
    InputError,
    Outcome,
    Position,
    ReplayError,
    deal,
    replay,
    solve,
)
from solver.boards import read_board
from solver.kernel.engine import using_engine
from solver.search import solving
from solver.search.solving import solve_exhaustively
from tests.helpers import KNOWN_POSITIONS

PLAIN = ("midshipman", "indian", "maria", "forty-thieves", "diplomat")
WITH_RUNS_OR_REDEALS = ("rank-and-file", "final-battle", "forty-and-eight")


def work_on(games, careful):
    starts = (deal(seed, game) for game in games for seed in range(1, 7))
    results = [solve(start, 150_000, careful=careful) for start in starts]
    return sum(r.positions for r in results), sum(len(r.solution) for r in results)


@pytest.mark.parametrize(
    ("games", "work"), [(PLAIN, (901_171, 6375)), (WITH_RUNS_OR_REDEALS, (410_283, 4384))]
)
def test_signature(games, work):
    """If this changes, raise SOLVER_VERSION and measure the documented figures again."""
    assert (solving.SOLVER_VERSION, work_on(games, careful=False)) == (4, work)


@pytest.mark.parametrize(
    ("games", "work"), [(PLAIN, (1_022_874, 6509)), (WITH_RUNS_OR_REDEALS, (253_609, 4959))]
)
def test_signature_of_the_careful_searches(games, work):
    """If this changes, raise PLAYER_VERSION and FORMULA_VERSION too."""
    assert work_on(games, careful=True) == work


@pytest.mark.parametrize("solver", [solve, solve_exhaustively])
def test_known_verdicts(solver):
    for known in KNOWN_POSITIONS:
        position = read_board(json.dumps(known["position"])).position
        assert solver(position).outcome == known["outcome"], known


@pytest.mark.parametrize(
    ("seed", "game"),
    [(1, "midshipman"), (430, "midshipman"), (4, "piles=3,depth=4,build=same-suit")],
)
def test_the_budget_only_stops_the_search(seed, game):
    start = deal(seed, game)
    full = solve(start, 5_000_000)
    assert full.outcome is not Outcome.BUDGET_EXCEEDED
    assert solve(start, full.positions) == full
    short = solve(start, full.positions - 1)
    assert (short.outcome, short.positions) == (Outcome.BUDGET_EXCEEDED, full.positions - 1)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_wins_that_replay(game):
    starts = (deal(seed, game) for seed in range(1, 200))
    start, result = next((s, r) for s in starts if (r := solve(s, 30_000)).outcome is Outcome.WON)
    assert replay(start, result.solution).is_won


@pytest.mark.parametrize("spoil", [lambda line: line[:-1], lambda line: line[1:]])
def test_a_line_that_fails_its_replay_is_a_loud_error(monkeypatch, spoil):
    monkeypatch.setattr(solving, "shorten", lambda _start, line: spoil(line))
    with pytest.raises(ReplayError):
        solve(deal(1))


@pytest.mark.parametrize("place", ["pile", "waste", "stock"])
def test_both_packs_in_one_place_are_safe_to_search(place):
    """The interpreter checks bounds, which compiled code does not."""
    cards = tuple(sorted(list(range(52)) * 2, reverse=True))
    for order in (cards, cards[::-1]):
        pile, waste, stock = (order if place == name else () for name in ("pile", "waste", "stock"))
        start = Position(GAMES["midshipman"], (pile, *[()] * 8), (0,) * 9, stock, waste)
        assert solve(start, 200, "python") == solve(start, 200)
        with using_engine("python"):
            interpreted = solve_exhaustively(start, 200)
        assert interpreted == solve_exhaustively(start, 200)


def test_solve_refuses_what_is_not_a_position():
    with pytest.raises(InputError, match="missing"):
        solve(deal(1)._replace(stock=()))
