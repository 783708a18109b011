import json
import random
import re
from pathlib import Path

import pytest

from solver import GAMES, InputError, deal, solve
from solver.boards import position_to_json, position_to_solvitaire, position_to_text, read_board
from solver.game.validate import check_position
from tests.helpers import assert_refused, mid_game, small_position

WRITERS = [
    position_to_text,
    lambda position: json.dumps(position_to_json(position)),
    lambda position: json.dumps(position_to_solvitaire(position)),
]
TEXT = position_to_text(deal(24))
JSON = position_to_json(deal(24))


@pytest.mark.parametrize("write", WRITERS)
def test_each_format_round_trips(write):
    generator = random.Random(6)
    for game in [*GAMES, "piles=3,depth=9,face_down=5,build=any-suit"]:
        for position in (mid_game(generator, game), small_position(generator)):
            if write is not WRITERS[-1] or not position.rules.redeals:  # Solvitaire's has none.
                assert read_board(write(position), position.rules).position == position


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.lower().encode(),
        TEXT.upper().encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n\r\n").encode("utf-16"),
        re.sub(r"T(?=[CSHD])", "10", TEXT).encode(),
        TEXT.translate(str.maketrans("CSHD", "♣♠♥♦")).encode(),
        TEXT.replace(" ", ", ").encode(),
        f"Game of the day, 25 December\n# from my table\n\n{TEXT}".encode(),
        f"Partie difficile à finir\n{TEXT}".encode("cp1252"),
        re.sub(r"(?m)^\d: ", "", TEXT).encode(),
        re.sub(r"(?m)^(\d):", r"Pile \1:", TEXT).replace("9D AS", "9D\n  AS").encode(),
        f"```json\n{json.dumps(JSON)}\n```\n".encode(),
        f"```\r\n{TEXT}\r\n```".encode(),
        json.dumps(JSON).lower().encode("utf-16"),
    ],
)
def test_boards_as_people_save_them(midship, saved):
    Path("board").write_bytes(saved)
    assert json.loads(midship("show", "--board", "board", "--json").stdout) == JSON


@pytest.mark.parametrize(
    "title",
    [
        *("Game 24", "Game #24", "Game night", "As dealt", "Waste of time", "1 May", "25 December"),
        *("[2026-01-01] game", "[ My game ]", "Stock market", "D-5", "[1]", "[24]"),
    ],
)
def test_titles_that_look_like_a_board(title):
    for board in (TEXT, re.sub(r"(?m)^\d: ", "", TEXT), json.dumps(JSON)):
        assert read_board(f"{title}\n{board}").position == deal(24)


def test_solvitaires_own_output():
    position = deal(1, "maria")
    printed = position_to_solvitaire(position) | {"foundations": [""] * 8, "waste": ""}
    assert read_board(json.dumps(printed), position.rules).position == position
    assert position_to_solvitaire(deal(1))["tableau piles"][0] == ["3d", "Jd", "QC", "AD"]
    assert position_to_solvitaire(deal(1))["stock"][-2:] == ["10H", "6H"]


def test_overridden_rules_get_a_notice(midship):
    assert "as maria" in midship("show", "--board", "-", "--game", "maria", stdin=TEXT).stderr
    assert midship("show", "--board", "-", stdin=TEXT).stderr == ""


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ("", "empty"),
        (TEXT.replace("KC", "6S", 1), "6S is there 3 times (pile 1, stock); missing KC"),
        (TEXT.replace("JC AC", "JC ##", 1), "unknown card among its face-up"),
        (TEXT.replace("KC", "KX", 1), "line 2: pile 1: 'KX' is not a card"),
        (re.sub("1: .*", "1: CK S6", TEXT), "line 2: pile 1: 'CK' is not a card"),
        (re.sub("1: .*", "KC six queen", TEXT), "line 2 was read as a title"),
        (re.sub("1: .*", "1: # # JC AC", TEXT), "write ## for a face-down card"),
        (re.sub(r"game: \w+|\w+:", "", TEXT), "which cards are the stock"),
        (json.dumps(JSON).replace("face_down", "facedown"), 'write "face_down"'),
        (TEXT.replace("midshipman", "indian"), "10 piles"),
        (TEXT + " AC 2C 3C", "only two foundations"),
        (json.dumps(JSON | {"face_down": [4] * 9}), "top card is face up"),
        (json.dumps(JSON | {"piles": 7}), '"piles"'),
        ("[" * 100_000, "nested too deeply"),
        ("7C " * 400_000, "too large"),
    ],
    ids=lambda value: value[-30:],
)
def test_bad_boards(midship, board, cause):
    assert_refused(midship("hint", "--board", "-", stdin=board), cause)


def test_arbitrary_text_gives_our_error_or_a_valid_position():
    generator, accepted = random.Random(7), 0
    scraps = [
        *'[]{}":,|#\n -\u0661é',
        "##",
        "null",
        "1e999",
        "-1",
        "true",
        "KC",
        "stock:",
        "[]",
        "game",
    ]
    for _ in range(2500):
        text = generator.choice(WRITERS)(
            small_position(generator) if generator.random() < 0.5 else deal(1)
        )
        for _ in range(generator.randint(1, 3)):
            at = generator.randrange(len(text))
            text = (
                text[:at] + generator.choice(scraps) + text[at + generator.choice((0, 1, 4, 20)) :]
            )
        try:
            position = read_board(text).position
        except InputError:
            continue
        check_position(position)
        assert solve(position, 20).positions <= 20
        accepted += 1
    assert accepted > 10
