import itertools
import json
import random

import pytest

from solver import Adviser, InputError, Outcome, deal, play_fairly, replay, solve
from solver.boards import read_board
from solver.game.position import positions_along
from solver.game.view import view_of
from solver.kernel import deadline
from solver.play import memory
from solver.search.solving import solve_exhaustively
from tests.helpers import KNOWN_POSITIONS, random_walk, small_position


def follow_together(starts, advise):
    """Play every game a move at a time, in turn. Return where each ended."""
    now, met = list(starts), [{start} for start in starts]
    playing = list(range(len(now)))
    while playing:
        for game in list(playing):
            if (move := advise(now[game])) is None:
                playing.remove(game)
                continue
            now[game] = now[game].play(move)
            assert now[game] not in met[game], "it circled"
            met[game].add(now[game])
    return now


def test_interleaved_games_are_won_from_bare_boards(monkeypatch):
    monkeypatch.setattr(memory, "MOST_GAMES", 21)
    adviser = Adviser()
    ends = follow_together([deal(s) for s in (*range(1, 20), 1)], lambda p: adviser.hint(p).move)
    assert all(end.is_won for end in ends)
    kept = adviser._memory
    assert len(kept._awaited["solver"]) + len(kept._answered["solver"]) <= 42


def test_one_kind_of_question_pushes_out_no_line_of_another(monkeypatch):
    monkeypatch.setattr(memory, "MOST_GAMES", 2)
    adviser, starts = Adviser(effort=20), [deal(24), deal(25)]
    lines = [adviser.hint(start).solution for start in starts]
    for seed in range(1, 6):
        adviser.fair(deal(seed))
    for start, line in zip(starts, lines, strict=True):
        assert adviser.hint(start.play(line[0]), budget=1).solution == line[1:]


def test_a_fair_hint_never_follows_the_solvers_line():
    adviser, start = Adviser(effort=20), deal(24, "forty-thieves")
    adviser.hint(start, budget=3_000)
    adviser.hint(view_of(start))
    assert adviser.fair(start) == Adviser(effort=20).fair(start)


def test_fair_hints_never_circle():
    """In these, one of the player's plans goes back over the last."""
    adviser = Adviser()
    starts = [deal(14), *(deal(seed, "midshipman-alternate") for seed in (9, 20, 41, 48))]
    ends = follow_together(starts, lambda p: adviser.fair(view_of(p)).move)
    assert [end.score for end in ends] == [play_fairly(start).score for start in starts]


@pytest.mark.parametrize("budget", [1, 30, 300])
def test_unproved_hints_never_circle(budget):
    adviser = Adviser(budget)
    starts = [deal(seed, "forty-thieves") for seed in (1, 3, 4)]
    assert all(end.score for end in follow_together(starts, lambda p: adviser.hint(p).move))


def test_skipping_along_the_last_line_needs_no_search():
    adviser = Adviser()
    line = adviser.hint(deal(24)).solution
    assert adviser.hint(replay(deal(24), line[:30]), budget=1).solution == line[30:]
    adviser.hint(deal(25))
    assert adviser.hint(deal(24), line[:60], budget=1).solution == line[60:]


def test_the_best_line_brings_its_score_home():
    gains = 0
    for known in (each for each in KNOWN_POSITIONS if each["outcome"] == "lost"):
        start = read_board(json.dumps(known["position"])).position
        hint = Adviser().hint(start)
        assert (hint.outcome, hint.move, hint.solution) == (Outcome.LOST, None, ())
        assert replay(start, hint.best_line).score == hint.best_score
        gains += hint.best_score > start.score
    assert gains > 5


def test_a_review_names_the_very_move_that_lost():
    generator, blamed = random.Random(4), 0
    for start in (small_position(generator) for _ in range(150)):
        history = list(random_walk(start, generator, 12))
        moves = [
            next(m for m in a.legal_moves() if a.play(m) == b)
            for a, b in itertools.pairwise(history)
        ]
        winnable = [solve_exhaustively(each).outcome is Outcome.WON for each in history]
        review = Adviser().review(start, moves)
        assert review.last_winnable_move == (sum(winnable) - 1 if winnable[0] else None)
        assert review.proved == (not winnable[-1])
        if winnable[0] and not winnable[-1]:
            saved = history[review.last_winnable_move].play(review.better_move)
            assert solve_exhaustively(saved).outcome is Outcome.WON
            blamed += 1
    assert blamed > 2


def test_a_win_from_the_formulas_is_kept_to():
    generator, settled = random.Random(6), 0
    for start in (small_position(generator) for _ in range(12)):
        hinting, reviewing = Adviser(1), Adviser(1)
        if Adviser(1).hint(start).outcome is Outcome.BUDGET_EXCEEDED and solve(start).solution:
            line = hinting.hint(start, prove=True).solution
            assert reviewing.review(start, line[:1], prove=True).last_winnable_move == 1
            for adviser in (hinting, reviewing):
                assert adviser.hint(start.play(line[0])).solution == line[1:] != ()
            settled += 1
    assert settled > 2


def test_a_review_claims_no_more_than_it_proved():
    review = Adviser(20_000).review(deal(1), "d x68")
    history = [deal(1), *positions_along(deal(1), "d x68")]
    assert solve(history[review.last_winnable_move].play(review.better_move)).solution
    assert not review.proved


def test_a_deadline_stops_the_search_with_an_unproved_move(monkeypatch):
    ticks = iter(range(10**6))
    monkeypatch.setattr(deadline.time, "monotonic", lambda: next(ticks))
    start = deal(1, "forty-thieves")
    hint = Adviser().hint(start, seconds=12)
    assert (hint.outcome, hint.out_of_time) == (Outcome.BUDGET_EXCEEDED, True)
    assert 2_000 < hint.positions < 30_000
    assert hint.move in start.legal_moves()
    assert Adviser().hint(deal(24), seconds=1_000).solution == solve(deal(24)).solution
    with pytest.raises(InputError, match="seconds"):
        Adviser().hint(start, seconds=0)
