import itertools
import json
import random
from collections import Counter

import pytest

from solver import (
    GAMES,
    Build,
    InputError,
    Move,
    Outcome,
    Position,
    Reductions,
    ReplayError,
    deal,
    replay,
    solve,
)
from solver.boards import read_board
from solver.game.position import walk
from solver.kernel.engine import load_engine
from solver.kernel.entry_points import INTERPRETED
from solver.search import schedule, solving
from solver.search.shorten import shorten
from solver.search.solving import solve_exhaustively
from tests.helpers import KNOWN_POSITIONS, random_walk, small_position


def test_signature():
    """If this changes, raise SOLVER_VERSION and measure the documented figures again."""
    games = ("midshipman", "indian", "maria", "forty-thieves", "diplomat")
    results = [solve(deal(seed, game), 150_000) for game in games for seed in range(1, 7)]
    totals = sum(r.positions for r in results), sum(len(r.solution) for r in results)
    assert (solving.SOLVER_VERSION, *totals) == (1, 1_539_301, 5671)


@pytest.mark.parametrize("solver", [solve, solve_exhaustively])
def test_known_verdicts(solver):
    for known in KNOWN_POSITIONS:
        position = read_board(json.dumps(known["position"])).position
        assert solver(position).outcome == known["outcome"], known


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
    monkeypatch.setattr(solving, "shorten", lambda _engine, _start, line: spoil(line))
    with pytest.raises(ReplayError):
        solve(deal(1))


def test_shortening_cuts_a_loop():
    start = deal(1, "busy-aces")
    line = list(solve(start).solution)
    step, position = next((n, p) for n, p in enumerate(walk(start, line), 1) if () in p.piles)
    source = next(pile for pile, cards in enumerate(position.piles) if cards)
    loop = [Move(source, position.piles.index(())), Move(position.piles.index(()), source)] * 5
    assert len(shorten(load_engine(), start, line[:step] + loop + line[step:])) <= len(line)


def test_shortening_a_wandering_line_keeps_it_a_win():
    generator, shortened = random.Random(4), 0
    for start in (small_position(generator) for _ in range(150)):
        wander = list(random_walk(start, generator, 12))
        rest = solve(wander[-1])
        if rest.outcome is Outcome.WON:
            steps = itertools.pairwise(wander)
            line = [next(m for m in a.legal_moves() if a.play(m) == b) for a, b in steps]
            line += rest.solution
            short = shorten(INTERPRETED, start, line)
            assert replay(start, short).is_won
            assert short == shorten(load_engine(), start, line)
            shortened += len(short) < len(line)
    assert shortened > 10


@pytest.mark.parametrize("place", ["pile", "waste", "stock"])
def test_both_packs_in_one_place_are_safe_to_search(place):
    """The interpreter checks bounds, which compiled code does not."""
    cards = tuple(sorted(list(range(52)) * 2, reverse=True))
    for order in (cards, cards[::-1]):
        pile, waste, stock = (order if place == name else () for name in ("pile", "waste", "stock"))
        start = Position(GAMES["midshipman"], (pile, *[()] * 8), (0,) * 9, stock, waste)
        assert solve(start, 200, "python") == solve(start, 200)
        assert solve_exhaustively(start, 200, "python") == solve_exhaustively(start, 200)


def test_solve_refuses_what_is_not_a_position():
    with pytest.raises(InputError, match="missing"):
        solve(deal(1)._replace(stock=()))


@pytest.mark.parametrize("build", Build)
def test_a_large_budget_gives_the_proof_a_third_and_fits_4_gb(build):
    left, proving = 100_000_000, 0
    for share, profile in schedule.turns(build):
        proving += 0 if profile else min(share, left)
        if (left := left - share) <= 0:
            break
    assert proving >= 100_000_000 / 3
    assert schedule.peak_bytes(100_000_000) < 3.5 * 2**30
