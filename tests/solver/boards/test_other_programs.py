"""Boards as other programs write them, and boards that name no game."""

import json
import pickle
import time
from pathlib import Path

import pytest

from solver import GAMES, InputError, deal
from solver.boards import position_to_solvitaire, position_to_text, read_board
from solver.game.cards import card_name
from tests.helpers import DATA, assert_refused

BOARDS = json.loads((DATA / "boards.json").read_text())
BRACKETS = BOARDS["talon and angle brackets"]["text"]
COLONS = BOARDS["colon piles and suit-rank foundations"]["text"]


def nameless(position):
    return position_to_text(position).partition("\n")[2]


@pytest.mark.parametrize("name", [name for name in BOARDS if BOARDS[name]["game"]])
def test_seed_7_as_others_write_it(name):
    rules = GAMES[BOARDS[name]["game"]]
    assert read_board(BOARDS[name]["text"], rules).position == deal(7, rules)


@pytest.mark.parametrize(
    ("board", "game"),
    [
        (BRACKETS.lower(), "midshipman"),
        (BRACKETS.replace("7D 7H", "<7D> <7H>"), "midshipman"),
        (f"Founds: H-0 C-0\nFreecells: - -\n{BRACKETS}", "midshipman"),
        (f"Talon trouble\n{BRACKETS}", "midshipman"),
        (f"Talon\n:-) my game\n:\n{position_to_text(deal(7))}", "midshipman"),
        (COLONS.replace("\n: ", "\n"), "forty-thieves"),
        (COLONS.replace("9D AS 3D", "9D AS\n3D"), "forty-thieves"),
        ("\n".join(COLONS.splitlines()[2:] + COLONS.splitlines()[:2]), "forty-thieves"),
    ],
    ids=range(8),
)
def test_variations(board, game):
    assert read_board(board, GAMES[game]).position == deal(7, game)


def test_foundations_in_mid_game_and_empty_piles():
    board = "Foundations: H-K H-Q C-K C-10 D-13 D-K S-K S-K\nTalon: KC\n:\n: <KH> QC JC\n:"
    position = read_board(f"game: piles=3,depth=2,build=any-suit\n{board}").position
    assert position.foundations == (13, 10, 13, 13, 13, 12, 13, 13)
    assert [list(map(card_name, pile)) for pile in position.piles] == [[], ["KH", "QC", "JC"], []]
    assert position.face_down == (0, 1, 0)


def test_case_marks_face_down_cards_only_in_a_game_that_has_them():
    board = json.dumps(position_to_solvitaire(deal(1, "emperor")))
    for game in ("emperor", "streets"):
        assert read_board(board, GAMES[game]).position == deal(1, game)


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (BRACKETS.replace("<TC> <2S>", "TC <2S>"), "line 2: pile 1: 'TC' is face up under"),
        (BRACKETS.replace("JH 4S", "<JH> <4S>"), "its top card is face up"),
        (BRACKETS + "Freecells: 4S", "no free cells"),
        (BRACKETS + "stock: 4S", "stock is given twice"),
        (COLONS.replace("H-0", "H-14"), "'H-14' is not a card"),
        (
            BOARDS["ten piles of four, and no game named"]["text"],
            "one of napoleons-folly, streets, emperor, forty-thieves, napoleons-exile, josephine, ",
        ),
        (BOARDS["lower case in a face-up game"]["text"], "10 piles of 4 and names no game"),
        (nameless(deal(1, "limited")), "--game with limited$"),
        (nameless(deal(1, "piles=9,depth=5,build=any-suit")), "as in piles=9,depth=5,"),
    ],
    ids=range(9),
)
def test_refusals(board, cause):
    with pytest.raises(InputError, match=cause):
        read_board(board)


@pytest.mark.parametrize(
    "start", ["x", ":", "1", "pile", "Talon:", "stock: 6", "game: a.", "<KC", "[", "/104"]
)
def test_a_long_run_of_spaces_is_quick(start):
    began = time.process_time()
    with pytest.raises(InputError):
        read_board(start + " " * 1_000_000 + "x")
    assert time.process_time() - began < 5


@pytest.mark.parametrize(
    ("name", "saved", "program"),
    [
        ("a.kpat", b'<?xml version="1.0"?>\n<kpat-game game-type="fortyeight">', "KPatience"),
        ("a.pso", pickle.dumps("PySolFC"), "PySolFC"),
    ],
)
def test_a_saved_game_is_named(midship, name, saved, program):
    Path(name).write_bytes(saved)
    for command in ("hint --board", "solve --boards"):
        assert_refused(midship(*command.split(), name), f"{name}: it is a game saved by {program}")
