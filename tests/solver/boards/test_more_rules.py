"""Boards of games with runs, redeals or the Aces at home."""

import json
import random

import pytest

from midship_cli.formats.own_deals import read_deals
from midship_cli.tabletop.drawing import Pen, draw
from solver import DRAW, InputError, deal, parse_game, replay
from solver.boards import position_to_json, position_to_solvitaire, position_to_text, read_board
from solver.game.view import view_of
from tests.helpers import mid_game, text_file

ALL_THREE = "midshipman,runs=yes,redeals=2,aces=home"
REDEALT = replay(deal(1, "forty-and-eight"), [DRAW] * 75)
BARE = position_to_text(REDEALT).rpartition("\n")[0]


@pytest.mark.parametrize("game", ["number-ten", "san-juan-hill", "forty-and-eight", ALL_THREE])
def test_every_form_reads_back(game):
    start = deal(3, game)
    redealt = replay(start, [DRAW] * (len(start.stock) + 3 * bool(start.rules.redeals)))
    for position in (start, mid_game(random.Random(1), game), redealt):
        text = position_to_text(position)
        assert ("redeals left" in text) == bool(position.rules.redeals)
        for board in (text, json.dumps(position_to_json(position)), draw(position, Pen(), True)):
            assert read_board(board, position.rules).position == position
        seen = read_board(draw(position, Pen()), position.rules, allow_unknown=True).position
        assert seen == view_of(position)


@pytest.mark.parametrize("line", ["Redeals Left: 0", "redeals_left,0,,", "redeals left = 0 # x"])
def test_redeals_left_as_typed(line):
    for board in (f"{line}\n{BARE}", f"{BARE}\n{line}"):
        assert [each.position for each in read_deals(text_file(f"{board}\n{board}"), [None])] == [
            REDEALT
        ] * 2


def test_redeals_left_are_the_games_unless_some_are_used():
    fresh = position_to_text(deal(1, "forty-and-eight")).rpartition("\n")[0]
    assert read_board(fresh).position.redeals_left == 1
    for count in range(4):
        rules = parse_game(f"forty-and-eight,redeals={count}")
        assert read_board(f"{BARE}\nredeals left: 1", rules).position.redeals_left == count
        assert read_board(f"{BARE}\nredeals left: 0", rules).position.redeals_left == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("redeals left: 2", "has 1 redeal, so"),
        ("redeals left: -1", "whole number"),
        ("redeals left: 0\nredeals left: 1", "twice"),
        ("redeals: 0", "is not clear"),
        ("", "are not given"),
    ],
)
def test_bad_redeals(line, cause):
    with pytest.raises(InputError, match=cause):
        read_board(f"{BARE}\n{line}")


def test_aces_at_home_need_no_listing():
    start = deal(1, "san-juan-hill")
    board = position_to_json(start) | {"foundations": None}
    assert read_board(json.dumps(board)).position == start
    assert read_board(json.dumps(position_to_solvitaire(start)), start.rules).position == start
    with pytest.raises(InputError, match="give --game with san-juan-hill"):
        read_board(json.dumps(board | {"game": None}))
    with pytest.raises(InputError, match="every Ace at home, but the board has A"):
        read_board(position_to_text(deal(1, "forty-thieves")), start.rules)


@pytest.mark.parametrize(("game", "kinds"), [("emperor", 1), ("rank-and-file", 2)])
def test_an_own_deal_keeps_its_marks_and_they_change_its_id_only_with_runs(game, kinds):
    boards = [deal(1, game), deal(1, game)._replace(face_down=(1,) * 10)]
    read = list(read_deals(text_file("\n".join(map(position_to_text, boards))), [None]))
    assert ([each.position for each in read], len({each.id for each in read})) == (boards, kinds)
