import hashlib
import json

import pytest

from solver import (
    GAMES,
    IllegalMoveError,
    InputError,
    MalformedMoveError,
    deal,
    parse_game,
    parse_line,
    replay,
)
from solver.boards import position_to_json
from solver.game.deals import parse_seed
from tests.helpers import DATA

PYSOLFC = json.loads((DATA / "pysolfc-digests.json").read_text())  # Of PySolFC 3.6.1's layouts.


@pytest.mark.parametrize(("name", "digest"), PYSOLFC.items())
def test_deals_are_pysolfcs(name, digest):
    game, seed = name.split()
    layout = position_to_json(deal(int(seed), game))
    text = json.dumps([layout["piles"], layout["stock"]])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize(
    ("seed", "pile", "stock"), [(1, "3D JD QC AD", "6H TH 8C"), (32000, "KH 6C QD TS", "KC AS 7D")]
)
def test_each_generator_deals_known_cards(seed, pile, stock):
    layout = position_to_json(deal(seed))
    assert (layout["piles"][0], layout["stock"][:3]) == (pile.split(), stock.split())


def test_seed_labels():
    assert [parse_seed(text) for text in ("#ms24", "#24", "#00000000000000032000")] == [
        24,
        24,
        32000,
    ]


@pytest.mark.parametrize("text", ["0", "-1", "ms32000", "1.23E+19", "x", str(10**20 + 1), "٣"])
def test_bad_seeds(text):
    with pytest.raises(InputError):
        parse_seed(text)


def test_house_rules_have_one_name():
    assert (
        parse_game("Build=Other Suit, depth=4,piles=8").name == "piles=8,depth=4,build=other-suit"
    )
    assert parse_game("piles=9,depth=4,build=alternate-color").name == "maria"
    assert all(parse_game(name).name == name for name in GAMES)


@pytest.mark.parametrize(
    "name",
    [
        *("Napoleon at St. Helena", "NAPOLEON AT ST HELENA", "Napoleon at St.Helena"),
        *("napoleon-at-st.-helena", "Big Forty", "le cadran", "fortyThieves"),
    ],
)
def test_forty_thieves_other_names(name):
    assert parse_game(name).name == "forty-thieves"


@pytest.mark.parametrize(
    ("name", "game"),
    [
        *(("40 Thieves", "forty-thieves"), ("Deauville", "emperor"), ("Maria Luisa", "maria")),
        *(("Rank & File", "rank-and-file"), ("fortyAndEight", "forty-and-eight")),
        *(("Pack of Thieves", "josephine"), ("Kettle Hill", "san-juan-hill")),
    ],
)
def test_other_names(name, game):
    assert parse_game(name).name == game


@pytest.mark.parametrize("name", ["60 Thieves", "Big Streets", "Unlimited", "Forty-Nine", "Spider"])
def test_another_game_is_no_misspelling(name):
    with pytest.raises(InputError, match="`midship games` lists them"):
        parse_game(name)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Napoleon at Saint Helena", "did you mean forty-thieves"),
        ("midshipmen", "did you mean midshipman"),
        ("piles=8,depth=4", "need build"),
        ("piles=0,depth=4,build=any-suit", "piles must be"),
        ("piles=20,depth=6,build=any-suit", "depth must be"),
        ("piles=8,depth=4,face_down=4,build=any-suit", "face_down must be"),
    ],
)
def test_bad_games(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_game(text)


def test_a_face_down_card_turns_up_on_top():
    position = replay(deal(1), "1-f")
    assert (position.score, position.face_down[0]) == (1, 2)
    assert replay(deal(1), "1-f 3-2 1-3").face_down[0] == 1


def test_malformed_and_illegal_moves_are_told_apart():
    with pytest.raises(MalformedMoveError, match="move 2 is malformed"):
        parse_line("d f-3")
    with pytest.raises(IllegalMoveError, match=r"move 2 \(3-5\) is illegal: 8S cannot go on 9S"):
        replay(deal(1), "d 3-5")
