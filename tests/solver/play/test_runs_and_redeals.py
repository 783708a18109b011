"""Everything that plays, under the rules that move runs, redeal or start with the Aces home."""

import random
from collections import Counter

import pytest

from solver import Adviser, deal, play_casually, play_fairly, replay
from solver.game.cards import UNKNOWN
from solver.game.moves import DRAW
from solver.game.position import positions_along
from solver.game.view import view_of
from solver.kernel.engine import using_engine
from solver.play import fair
from solver.play.aids import is_stuck, looks_stuck, quick_moves
from solver.play.casual import TIP_TRIALS, CasualGames
from solver.play.strategies import play_strategy
from tests.helpers import is_winnable, small_position_with, with_unseen_shuffled
from tests.solver.play.test_adviser import follow_together
from tests.solver.play.test_casual import seen

EVERY_RULE = "emperor,piles=6,runs=yes,redeals=3,aces=home"
GAMES = ["rank-and-file", "san-juan-hill", "forty-and-eight", "emperor,redeals=1", EVERY_RULE]


def small_positions(seed, count):
    """Those that have used a redeal have a stock that is known."""
    generator = random.Random(seed)
    for _ in range(count):
        redeals = generator.randrange(3)
        position = small_position_with(generator, generator.random() < 0.7, redeals, True)
        yield position._replace(redeals_used=generator.randint(0, redeals))


@pytest.mark.parametrize("game", GAMES)
def test_neither_player_peeks_or_gives_up_a_redeal(game):
    generator, start = random.Random(1), deal(1, game)
    for play in (play_casually, lambda position: play_fairly(position, 20)):
        played = play(start)
        history = [start, *positions_along(start, played.line)]
        assert (played.won, played.score) == (history[-1].is_won, history[-1].score)
        assert DRAW not in history[-1].legal_moves()
        assert any(move.cards > 1 for move in played.line) == start.rules.runs
        for position in generator.sample(history, 10):
            other = with_unseen_shuffled(position, generator)
            moves = fair.plan(position, 20)
            assert fair.plan(other, 20) == moves
            assert replay(other, moves[:-1]).face_down == position.face_down
            assert play_casually(other).line[:1] == play_casually(position).line[:1]


def test_the_expert_wins_what_can_be_won_once_it_knows_every_card():
    generator, won = random.Random(2), 0
    for _ in range(60):
        start = small_position_with(generator, True, 2, False)._replace(redeals_used=1)
        if is_winnable(start, 300):
            assert play_fairly(start).won
            won += 1
    assert won > 10


def test_a_stock_that_was_left_out_stays_unknown_after_a_redeal():
    position = replay(deal(1, "forty-and-eight"), "d x73")
    view = view_of(position._replace(stock=(UNKNOWN,) * len(position.stock)))
    assert (view_of(position).stock, set(view.stock)) == (position.stock, {UNKNOWN})
    assert Adviser(effort=20).fair(view).plan.count(DRAW) == 1
    assert not looks_stuck(view)


@pytest.mark.parametrize("game", GAMES)
def test_every_casual_game_obeys_the_referee_in_both_engines(game):
    compiled = CasualGames(deal(5, game))
    with using_engine("python"):
        interpreted = CasualGames(deal(5, game))
    assert compiled.play(noise=77) == interpreted.play(noise=77)
    assert compiled.replay_last() == interpreted.replay_last()
    for noise, tips in enumerate(TIP_TRIALS):
        score = compiled.play(tips, noise)
        end = replay(deal(5, game), compiled.replay_last().line)
        assert end.score == score
        assert DRAW not in end.legal_moves()


def test_a_strategy_sees_the_stock_only_after_a_redeal():
    known = set()

    def turn(position):
        known.update((position.redeals_used, card != UNKNOWN) for card in position.stock)
        return "d" if DRAW in position.legal_moves() else None

    assert len(play_strategy(deal(1, "forty-and-eight"), turn).line) == 72 + 1 + 72
    assert known == {(0, False), (1, True)}


def test_a_quick_move_takes_a_run_where_its_top_card_cannot_go_alone():
    position = seen("## 8H 7S / 9C")
    assert quick_moves(position) == []
    with_runs = position._replace(rules=deal(1, "midshipman,piles=2,runs=yes").rules)
    assert list(map(str, quick_moves(with_runs))) == ["1-2:2"]


def is_tight(position):
    tops = (cards[-1] for cards in (*position.piles, position.waste) if cards)
    return all(position.piles) and all(position.foundation_for(card) is None for card in tops)


def reached_before_scoring(start):
    """Every position that it can come to, or None if a card can go home."""
    met, waiting = {start}, [start]
    while waiting:
        position = waiting.pop()
        after = [position.play(move) for move in position.legal_moves()]
        if any(each.score > start.score for each in after):
            return None
        waiting += (each for each in after if each not in met)
        met.update(after)
    return met


def test_stuck_means_that_no_run_or_redeal_helps():
    stuck = 0
    for start in filter(is_tight, small_positions(3, 8000)):
        reached = reached_before_scoring(start)
        assert is_stuck(start) == bool(reached)
        all_seen = start.redeals_used or not start.stock
        no_news = reached and all_seen and all(p.face_down == start.face_down for p in reached)
        assert looks_stuck(view_of(start)) == bool(no_news)
        stuck += bool(no_news)
    assert stuck > 5


def test_hints_win_what_can_be_won_and_never_circle():
    starts, adviser = list(small_positions(4, 40)), Adviser()
    ends = follow_together(starts, lambda position: adviser.hint(position).move)
    pairs = zip(starts, ends, strict=True)
    verdicts = Counter((is_winnable(start, 300), end.is_won) for start, end in pairs)
    assert verdicts[True, False] == verdicts[False, True] == 0
    assert min(verdicts[True, True], verdicts[False, False]) >= 5


def test_unproved_hints_never_circle():
    adviser, starts = Adviser(30), [deal(1, "forty-and-eight"), deal(1, EVERY_RULE)]
    ends = follow_together(starts, lambda position: adviser.hint(position).move)
    assert all(end.score > start.score for start, end in zip(starts, ends, strict=True))


def test_fair_hints_play_the_experts_game():
    adviser, starts = Adviser(effort=20), [deal(2, game) for game in GAMES]
    ends = follow_together(starts, lambda p: adviser.fair(view_of(p)).move)
    assert [end.score for end in ends] == [play_fairly(start, 20).score for start in starts]


def test_skipping_past_a_redeal_needs_no_search():
    adviser, start = Adviser(), replay(deal(24, "midshipman,redeals=1"), "d x68")
    line = adviser.hint(start).solution
    step = line.index(DRAW) + 3
    assert adviser.hint(replay(start, line[:step]), budget=1).solution == line[step:]
