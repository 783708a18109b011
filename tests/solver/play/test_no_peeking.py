"""Whatever the way in, shuffling the unseen cards changes no fair answer."""

import json
import random

import pytest

from midship_cli.commands.serve.requests import Defaults, answer
from solver import Adviser, InputError, deal, play_fairly, replay
from solver.boards import position_to_json, position_to_solvitaire, position_to_text
from solver.game.view import view_of
from tests.helpers import UNWINNABLE, mid_game, small_position, with_unseen_shuffled


def boards_of(position, untouched):
    text, document = position_to_text(position), position_to_json(position)
    yield from (text, document, position_to_solvitaire(position) | {"game": document["game"]})
    yield position_to_text(view_of(position))
    if untouched:
        yield from (text.replace("| ", ""), document | {"face_down": None})
        yield {key: document[key] for key in ("game", "piles", "stock")}


def fair_answers(board):
    adviser = Adviser(budget=50, effort=30)
    hint = json.dumps({"ask": "hint", "board": board}).encode()
    answer(adviser, hint, Defaults())  # It must leave no trace.
    asks = ({"ask": "fair"}, {"ask": "status", "fair": True})
    answers = [
        answer(adviser, json.dumps(ask | {"board": board}).encode(), Defaults()) for ask in asks
    ]
    assert not any("error" in answer for answer in answers), answers
    return answers


@pytest.mark.parametrize("game", ["midshipman", "indian"])
def test_no_format_lets_a_fair_answer_peek(game):
    generator = random.Random(11)
    for untouched in (True, False) * 4:
        position = deal(generator.randrange(1, 10**6), game)
        position = position if untouched else mid_game(generator, game)
        expected = fair_answers(position_to_json(position))
        for board in boards_of(with_unseen_shuffled(position, generator), untouched):
            assert fair_answers(board) == expected


def test_only_a_fair_status_is_blind_to_the_unseen_cards():
    generator, adviser, peeked = random.Random(12), Adviser(), 0
    for position in (small_position(generator) for _ in range(300)):
        hidden = tuple(generator.randrange(len(pile) or 1) for pile in position.piles)
        position = position._replace(face_down=hidden)
        other = with_unseen_shuffled(position, generator)
        assert adviser.status(position, fair=True) == adviser.status(other, fair=True)
        peeked += adviser.status(position) != adviser.status(other)
    assert peeked > 0


def test_serve_says_stuck_from_hidden_cards_unless_asked_to_be_fair():
    def ask(**request):
        line = json.dumps({"ask": "status", "board": UNWINNABLE.read_text()} | request)
        return answer(Adviser(50, 30), line.encode(), Defaults())

    assert [ask(fair=fair)["stuck"] for fair in (None, False, True)] == [True, True, False]
    assert "true or false" in ask(fair="yes")["error"]
    assert "uses hidden cards" in ask(ask="hint", fair=True)["error"]


def test_a_fair_game_in_the_terminal_starts_alike(midship, tmp_path):
    generator, board, games = random.Random(13), tmp_path / "board", set()
    start = replay(deal(24), "d d")
    for _ in range(3):
        board.write_text(position_to_text(with_unseen_shuffled(start, generator)))
        games.add(midship("play", "--board", board, "--fair", stdin="h\nKC\n6S-2\nb\nq").stdout)
    assert len(games) == 1
    assert "Without peeking" in games.pop()


def test_a_whole_fair_game_needs_every_card():
    with pytest.raises(InputError, match="unknown"):
        play_fairly(view_of(deal(1)))
