import random
from dataclasses import replace

import pytest

from solver import deal, play_fairly, replay, solve
from solver.game.cards import UNKNOWN
from solver.game.position import positions_along
from solver.game.view import view_of
from solver.play import fair
from solver.search.attempt import Attempt
from solver.search.profiles import load_profile
from tests.helpers import with_unseen_shuffled


def test_a_view_holds_no_unseen_card():
    view = view_of(deal(1))
    assert (len(view.stock), view.piles[0]) == (68, (UNKNOWN, UNKNOWN, *deal(1).piles[0][2:]))
    assert view == view_of(with_unseen_shuffled(deal(1), random.Random(1)))
    assert set(view.stock) == {UNKNOWN}


def test_shuffling_the_unseen_cards_never_changes_the_decision():
    generator, moments = random.Random(5), []
    for game in ("midshipman", "indian", "emperor", "forty-thieves", "diplomat"):
        for start in (deal(seed, game) for seed in (1, 2, 3)):
            positions = list(positions_along(start, play_fairly(start, 60).line))
            moments += [(p, fair.plan(p, 60)) for p in generator.sample(positions, 12)]
    generator.shuffle(moments)
    for position, moves in moments:
        other = with_unseen_shuffled(position, generator)
        solve(other, 60)  # Nothing may linger from a search that knew the cards.
        assert fair.plan(other, 60) == moves
        assert replay(other, moves).score == replay(position, moves).score


def test_an_evaluation_that_reads_the_stocks_order_finds_nothing_there(monkeypatch):
    view = view_of(deal(3))
    curious = replace(load_profile("same-suit"), network="fair-same-suit")
    monkeypatch.setitem(fair.PROFILES, view.rules.build, curious)
    moves = fair.plan(view, 200)
    for seed in range(1, 9):
        for capacity in (200, 800):
            Attempt(deal(seed), load_profile("same-suit"), capacity).run(capacity)
        assert fair.plan(view, 200) == moves


def test_signature():
    """If this changes, raise PLAYER_VERSION and measure the documented figures again."""
    games = [play_fairly(deal(seed)) for seed in range(1, 11)]
    totals = sum(game.score for game in games), sum(len(game.line) for game in games)
    assert (fair.PLAYER_VERSION, *totals) == (3, 1040, 5378)


def test_signature_with_runs_and_redeals():
    games = [play_fairly(deal(1, game), 100) for game in ("forty-and-eight", "number-ten")]
    totals = sum(game.score for game in games), sum(len(game.line) for game in games)
    assert (fair.PLAYER_VERSION, *totals) == (3, 152, 477)


@pytest.mark.parametrize("game", ["indian", "maria", "limited", "diplomat"])
def test_the_score_is_the_referees(game):
    played = play_fairly(deal(1, game), 50)
    end = replay(deal(1, game), played.line)
    assert (played.won, played.score) == (end.is_won, end.score)
