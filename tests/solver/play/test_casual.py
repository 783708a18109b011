import random

import pytest

from solver import (
    UNKNOWN,
    Build,
    Position,
    Rules,
    deal,
    play_casually,
    replay,
)
from solver.game.cards import parse_card
from solver.game.position import positions_along
from solver.game.view import view_of
from solver.kernel.casual.habits import choose
from solver.kernel.engine import using_engine
from solver.kernel.spelling import spell_out
from solver.play.casual import CASUAL_VERSION, TIP_TRIALS, USUAL, CasualGames
from tests.helpers import with_unseen_shuffled
from tests.solver.kernel.test_kernel import loaded


def seen(piles, waste=""):
    """Piles are separated by `/`, and `##` is face down."""
    rows = tuple(tuple(map(parse_card, pile.split())) for pile in piles.split("/"))
    hidden = tuple(row.count(UNKNOWN) for row in rows)
    rules = Rules(len(rows), 4, 2, Build.OTHER_SUIT)
    return Position(rules, rows, hidden, (UNKNOWN,) * 9, tuple(map(parse_card, waste.split())))


@pytest.mark.parametrize(
    ("tip", "position", "without", "following"),
    [
        ("uncover_first", seen("2C 5H / ## 8D / 6S / 9C"), "1-3", "2-4"),
        ("short_piles", seen("KS QH JS TH 9S 8H 7S / 2C", "6H"), "w-1", "d"),
        ("empty_pile_for_king", seen("## 3C KH / / 7D"), "d", "1-2"),
        ("waste_strings", seen("3C 8H / 9S / 5C", "3S 4H"), "1-2", "w-3"),
        ("twin_with_hidden", seen("## AH / ## ## AH"), "1-f", "2-f"),
    ],
)
def test_each_tip_changes_a_move(tip, position, without, following):
    moves = [
        str(spell_out(position, [choose(loaded(position), USUAL._replace(**{tip: on}), 0)])[0])
        for on in (False, True)
    ]
    assert moves == [without, following]


def test_it_never_peeks():
    generator = random.Random(3)
    for start in (deal(seed, game) for seed in (1, 2, 3) for game in ("midshipman", "emperor")):
        for tips in TIP_TRIALS:
            line = play_casually(start, tips).line
            for position in generator.sample([start, *positions_along(start, line[:-1])], 4):
                other = with_unseen_shuffled(position, generator)
                assert view_of(other) == view_of(position)
                assert play_casually(other, tips).line[:1] == play_casually(position, tips).line[:1]


@pytest.mark.parametrize("game", ["midshipman", "maria", "limited", "diplomat"])
def test_every_variation_obeys_the_referee_in_both_engines(game):
    compiled = CasualGames(deal(5, game))
    with using_engine("python"):
        interpreted = CasualGames(deal(5, game))
    assert compiled.play(USUAL, 77) == interpreted.play(USUAL, 77)
    for noise, tips in enumerate(TIP_TRIALS):
        score = compiled.play(tips, noise)
        assert replay(deal(5, game), compiled.replay_last().line).score == score


def test_signature():
    """If this changes, raise CASUAL_VERSION and measure the documented figures again."""
    games = [play_casually(deal(seed)) for seed in range(1, 201)]
    assert 30 <= sum(game.won for game in games) <= 110
    varied = [CasualGames(deal(seed)).varied_scores(20).count(104) for seed in range(1, 6)]
    assert (CASUAL_VERSION, sum(game.score for game in games), varied) == (
        1,
        9873,
        [0, 10, 0, 0, 2],
    )
