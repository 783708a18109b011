import itertools

import pytest

from solver import GAMES, InputError, deal, parse_game
from solver.game.naming import parse_games, steps_between
from solver.game.packing import pack, unpack


def test_a_name_with_changes_and_a_sweep():
    assert parse_game("Midshipman, piles=10, depth=3, face-down=1") == GAMES["indian"]
    games = parse_games("midshipman,piles=8-10,build=other-suit/any-suit")
    assert [(each.piles, each.build[:3]) for each in games] == list(
        itertools.product((8, 9, 10), ("oth", "any"))
    )
    assert games[2] == GAMES["midshipman"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("midshipman,piles=1-20,depth=3-5", "60 games, and the limit is 50"),
        ("midshipman,piles=1-999999", "limit is 50"),
        ("midshipman,piles=10-8", "runs backwards"),
        ("midshipman,depth=2-4", "face_down must be"),
    ],
)
def test_bad_sweeps(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_games(text)


def test_one_game_is_not_a_sweep():
    with pytest.raises(InputError, match="several games"):
        parse_game("midshipman,piles=8-10")


def test_each_step_between_two_games_changes_one_rule():
    extremes = ["piles=20,depth=5,build=any-suit", "piles=1,depth=104,face_down=103,build=any-suit"]
    for start, end in itertools.permutations([*GAMES.values(), *map(parse_game, extremes)], 2):
        games = steps_between(start, end)
        assert (games[0], games[-1], len(games) - 1) == (start, end, len(start.differences(end)))
        assert {len(a.differences(b)) for a, b in itertools.pairwise(games)} == {1}


def test_the_packed_position_is_a_stored_format():
    start = deal(1)
    assert pack(start)[:23] == bytes([0] * 8 + [255] + [2] * 9 + [255, 22, 38, 28, start.stock[3]])
    assert unpack(start.rules, pack(start)) == start
