"""Which game a board is, and which of its cards are face down."""

import json
import random
import re

import pytest

from solver import GAMES, InputError, deal, replay
from solver.boards import position_to_json, position_to_solvitaire, position_to_text, read_board
from solver.game.cards import card_name
from solver.game.view import view_of
from tests.helpers import INPUTS, mid_game

MARIA = deal(1, "maria")
TEXT = position_to_text(MARIA).partition("\n")[2]
JSON = {key: value for key, value in position_to_json(MARIA).items() if key != "game"}


def unmarked_forms(position):
    text = position_to_text(position).replace("| ", "")
    yield text
    yield re.sub(r"(?m)^\d+:", ":", text).replace("stock", "Talon")
    yield json.dumps(position_to_json(position) | {"face_down": None})
    face_up = position._replace(face_down=(0,) * len(position.piles))
    yield json.dumps(position_to_solvitaire(face_up))


def as_rows(position):
    rows = (" ".join(map(card_name, row)) for row in zip(*position.piles, strict=True))
    return "\n".join([*rows, "stock: " + " ".join(map(card_name, position.stock))])


@pytest.mark.parametrize("case", INPUTS["boards"], ids=lambda case: case["name"])
def test_boards_that_people_bring(case):
    if "ambiguous" in case:
        with pytest.raises(InputError, match=r"names no game.*: add `game: NAME`"):
            read_board(case["text"])
    else:
        assert position_to_json(read_board(case["text"]).position) == case["means"]


@pytest.mark.parametrize("game", ["midshipman", "indian", "emperor", "maria"])
def test_without_marks_only_an_untouched_deal_has_face_down_cards(game):
    start = deal(5, game)
    under_way = replay(start, "d")._replace(face_down=(0,) * len(start.piles))
    for position in (start, under_way):
        for text in unmarked_forms(position):
            assert read_board(text, start.rules).position == position


@pytest.mark.parametrize("counts", [(0,) * 9, (3,) * 9, (1, *[0] * 8)])
def test_counts_and_marks_stand(counts):
    position = deal(5)._replace(face_down=counts)
    for text in (position_to_text(position), json.dumps(position_to_json(position))):
        assert read_board(text).position == position


@pytest.mark.parametrize(
    "board",
    [
        *(f"{title}\n{TEXT}" for title in ("MARIA", "# Maria", "**Maria**", "Maria,,", "[Maria]")),
        f"Variant: Maria\n{TEXT}",
        f"Rules: Maria\n{TEXT}",
        json.dumps(JSON | {"rules": "maria"}),
        json.dumps(JSON | {"rules": MARIA.rules.as_dict()}),
        f"Maria\ngame: maria\n{TEXT}",
        f"Maria\n{json.dumps(JSON)}",
        json.dumps(JSON | {"title": "Maria"}),
        json.dumps(JSON | {"game": "maria", "variant": "classic"}),
        json.dumps({"game": "maria", "position": JSON}),
    ],
    ids=lambda board: board[:12],
)
def test_a_name_counts_wherever_it_is(board):
    assert read_board(board) == (MARIA, None)


@pytest.mark.parametrize("key", ["variant", "rules"])
@pytest.mark.parametrize("value", ["daily", 2, True, "", {"scoring": 1, "piles": 9}, ["a"]])
def test_an_apps_own_variant_names_no_game(key, value):
    for board in (json.dumps(JSON | {key: value}), f"{key}: {value}\n{TEXT}"):
        assert read_board(board, MARIA.rules) == (MARIA, None)
        with pytest.raises(InputError, match="names no game"):
            read_board(board)


@pytest.mark.parametrize("title", ["Maria on Tuesday", "# game: maria"])
def test_a_title_counts_only_if_it_is_all_name(title):
    with pytest.raises(InputError, match="names no game"):
        read_board(f"{title}\n{TEXT}")


def test_an_apps_own_variant_is_no_misspelling_whatever_it_says():
    with pytest.raises(InputError, match="names no game") as refusal:
        read_board(json.dumps(JSON | {"variant": "did you mean it"}))
    assert "did you mean" not in str(refusal.value)


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (f"Midshipman\ngame: maria\n{TEXT}", "different games, midshipman and maria"),
        (json.dumps(JSON | {"game": "maria", "variant": "indian"}), "different games"),
        (json.dumps({"game": "indian", "position": JSON | {"game": "maria"}}), "different games"),
        (json.dumps(JSON | {"variant": "mariah"}), "did you mean maria"),
        (json.dumps(JSON | {"rules": {"piles": 9, "depth": 4}}), "names no game"),
    ],
    ids=range(5),
)
def test_doubtful_names_are_refused_unless_overridden(board, cause):
    with pytest.raises(InputError, match=cause):
        read_board(board)
    assert read_board(board, MARIA.rules).position == MARIA


def test_a_board_with_no_game_is_refused_with_its_own_among_those_that_fit():
    generator = random.Random(3)
    for game in [*GAMES] * 4:
        with pytest.raises(InputError, match=f"--game with (.* )?{game}(,|$)"):
            read_board(position_to_text(mid_game(generator, game)).partition("\n")[2])


def test_rows_keep_their_marks_and_a_square_board_is_piles():
    for position in (deal(2), deal(2, "indian"), view_of(deal(2))):
        assert read_board(as_rows(position), position.rules, True).position == position
    square = deal(2, "piles=4,depth=4,build=any-suit")
    bare = re.sub(r"(?m)^\d: ", "", position_to_text(square))
    assert read_board(bare).position == square


def test_piles_counted_from_0_get_a_notice():
    board = re.sub(r"(?m)^\d", lambda label: str(int(label[0]) - 1), TEXT)
    assert "moves count them from 1" in read_board(board, MARIA.rules).notice


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (re.sub("9: .*", "", TEXT), "missing " + " ".join(map(card_name, sorted(MARIA.piles[8])))),
        (re.sub("9: .*", "game: maria", TEXT), "missing .*; there are 100 cards in all"),
        (TEXT.replace("\n2:", " KH\n2:"), r"KH is there 3 times \(pile 1, "),
        (re.sub("stock: .*", "stock:", TEXT), r"missing( \w\w){68};"),
        (TEXT.replace("waste:", "waste: AC AS AH AD 2C 2S 2H 2D"), "also extra 2H 2D;"),
    ],
    ids=range(5),
)
def test_missing_and_extra_cards_are_named(board, cause):
    with pytest.raises(InputError, match=cause):
        read_board(board)
