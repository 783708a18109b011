"""What a player on a website can see, in `show`, `hint`, `play` and `serve`."""

import json
from itertools import islice
from pathlib import Path

import pytest

from midship_cli.tabletop.game import Game
from solver import UNKNOWN, card_name, deal, replay
from solver.boards import position_to_text, read_board
from solver.game.view import unknown_on_top, view_of
from tests.helpers import assert_refused, scouted

REAL = replay(deal(1), "d x5")
ON_SCREEN = view_of(REAL)._replace(waste=(UNKNOWN,) * 4 + REAL.waste[-1:])


@pytest.fixture(autouse=True)
def _boards(_own_folder):
    Path("screen").write_text(position_to_text(ON_SCREEN))
    Path("scouted").write_text(position_to_text(scouted(deal(24))))


@pytest.mark.parametrize("typed", ["?? ?? ?? ?? 3S", "?? x4 3S", "##X4, 3s"])
def test_only_the_top_of_the_waste_is_needed(midship, typed):
    board = position_to_text(ON_SCREEN).replace("waste: ## ## ## ## 3S", f"waste: {typed}")
    drawing = midship("show", "--board", "-", stdin=board).stdout
    assert read_board(drawing, allow_unknown=True).position == ON_SCREEN


def test_a_waste_that_is_typed_top_first_is_refused(midship):
    board = position_to_text(ON_SCREEN._replace(waste=ON_SCREEN.waste[::-1]))
    assert_refused(midship("hint", "--board", "-", stdin=board), "bottom card first")


def test_a_hint_says_which_card_to_type(midship):
    said = midship("hint", "--board", "screen").stdout
    assert "unproved" in said
    assert "move 3S from the waste to 4D on pile 8" in said
    assert "the new card is card 4 of the waste, from the bottom." in said
    assert_refused(midship("hint", "--board", "screen", "--prove"), "needs every card")


def test_the_card_is_placed_in_the_board_as_it_was_given(midship):
    Path("board").write_text(position_to_text(view_of(deal(24))))
    said = midship("hint", "--board", "board", "--moves", "d 4S d 8S d JD d 5D").stdout
    assert "the new card is card 5 of the stock" in said


@pytest.mark.parametrize("board", ["screen", "scouted"])
def test_serve_answers_as_hint_does(midship, board):
    answer = json.loads(midship("hint", "--board", board, "--json").stdout)
    assert (answer["outcome"], answer["unknown"]) == ("budget_exceeded", True)
    assert answer["move"] == answer["plan"][0]
    asks = [
        {"ask": ask, "board": Path(board).read_text()}
        for ask in ("hint", "fair", "status", "review")
    ]
    served = midship("serve", stdin="\n".join(map(json.dumps, asks))).stdout.splitlines()
    hint, fair, status, review = map(json.loads, served)
    assert (hint, bool(fair["plan"]), status["stuck"]) == ({"id": None} | answer, True, False)
    assert "needs every card" in review["error"]


def test_play_asks_for_a_card_that_is_uncovered_in_the_waste(midship):
    game = midship("play", "--board", "screen", stdin="w-8\n2c\nu\nw-8\n7s\n").stdout
    assert game.count("An unknown card has turned up on the waste") == 2
    assert "waste: ## ## ## 7S" in game


def test_following_hints_in_play_and_typing_each_card_wins(midship, monkeypatch):
    def typed_lines():
        yield "h"
        while True:
            record = games[0]._record
            place = unknown_on_top(record.position)
            real = replay(deal(24), record.moves)
            yield "y x900" if place is None else card_name(real.cards_at(place)[-1])

    games = []
    monkeypatch.setattr("midship_cli.commands.play._typed_lines", lambda: islice(typed_lines(), 99))
    monkeypatch.setattr(
        "midship_cli.commands.play.Game", lambda *given: games.append(Game(*given)) or games[0]
    )
    assert "You won" in midship("play", "--board", "scouted").stdout


def test_a_waste_that_was_not_counted_is_told_what_to_add(midship):
    board = position_to_text(ON_SCREEN._replace(waste=ON_SCREEN.waste[-1:]))
    assert_refused(midship("hint", "--board", "-", stdin=board), "`?? x4`")
