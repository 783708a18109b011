import re

import pytest

from midship_cli.tabletop.drawing import Pen
from midship_cli.tabletop.steps import describe, in_words, rows, steps_of
from solver import DRAW, FOUNDATION, WASTE, Move, deal, parse_line, play_fairly, replay, solve
from solver.boards import read_board
from solver.game.cards import parse_card
from solver.game.view import view_of
from solver.play.aids import moved_as_one

GAMES = ["midshipman", "forty-and-eight", "number-ten", "indian,redeals=2,aces=home"]
PLACE = r"(?:pile (\d+)|the waste)"


def place_of(number):
    return int(number) - 1 if number else WASTE


def turned_for_you(position):
    return position.play(DRAW) if position.stock and not position.waste else position


def obey(position, words, app):
    """A person who reads only the words, at an app that may act after each move."""
    words, _, turning_up = words.partition("; ")
    if words.startswith("turn the waste over"):
        assert not position.stock
        assert f"stock of {len(position.waste)} card" in words
        return app(position.play(DRAW))
    if turning := re.fullmatch(r"turn (?:until |(the other |past one ))?(\w\w) [^,]*(.*)", words):
        for passed in range(1 + bool(turning[1])):
            position = position.play(DRAW) if passed else position
            while position.waste[-1:] != (parse_card(turning[2]),):
                position = position.play(DRAW)
        words = turning[3].replace(", and send it home", f"send home {turning[2]} from the waste")
        words = words.replace(", and move it", f"move {turning[2]} from the waste")
    before = position
    if words.startswith("send home"):
        for names, pile in re.findall(rf"((?:[2-9ATJQK][CSHD] )+)from {PLACE}", words):
            for name in names.split():
                assert position.cards_at(place_of(pile))[-1] == parse_card(name)
                position = app(position.play(Move(place_of(pile), FOUNDATION)))
    elif words:
        moving = rf"move (?:the run )?(\w\w).* from {PLACE} to (?:empty|(\w\w) on) pile (\d+).*"
        foot, pile, onto, target = re.fullmatch(moving, words).groups()
        count = position.cards_at(place_of(pile))[::-1].index(parse_card(foot)) + 1
        assert position.piles[place_of(target)][-1:] == ((parse_card(onto),) if onto else ())
        position = app(moved_as_one(position, Move(place_of(pile), place_of(target), count)))
    assert sum(before.face_down) - sum(position.face_down) == bool(turning_up)
    if turning_up:
        name, pile = re.fullmatch(r"(\w\w) turns up on pile (\d+)", turning_up).groups()
        assert position.piles[place_of(pile)][-1] == parse_card(name)
    return position


@pytest.mark.parametrize("game", GAMES)
def test_the_words_alone_win_even_where_an_app_turns_cards(game):
    for start in (deal(seed, game) for seed in range(1, 7)):
        for line in (solve(start, 50_000).solution, play_fairly(start, 40).line):
            steps = steps_of(start, line)
            assert [move for step in steps for move in step.moves] == list(line)
            for app in (lambda position: position, turned_for_you):
                position = app(start)
                for step in steps:
                    position = obey(position, in_words(step, Pen()), app)
                    assert position == app(step.history[-1])


def test_rows_keep_the_numbers_and_the_moves():
    line = solve(deal(24)).solution
    said = rows(steps_of(replay(deal(24), line[:9]), line[9:], 9), Pen())
    found = re.findall(r"(?m)^ *(\d+)(?:-(\d+))?\. .* \[(.*)\]$", said)
    assert [parse_line(moves) for *_, moves in found] == [
        line[int(first) - 1 : int(last or first)] for first, last, _ in found
    ]
    assert parse_line(" ".join(moves for *_, moves in found)) == line[9:]
    assert len(found) < 0.6 * len(line)


def test_a_long_row_wraps_on_a_terminal():
    steps = steps_of(deal(24), parse_line("1-f 3-f 4-f 8-f"))
    first, *rest = rows(steps, Pen(columns=40)).splitlines()
    assert (first.startswith("    1-4. send home"), len(rest)) == (True, 3)
    assert all(re.fullmatch(r" {9}\S.{0,30}", row) for row in rest)


BOARD = """game: piles=4,depth=1,build=same-suit,redeals=1
1: 9S TS | QC JC TC
2: KC
3: -
4: -
stock: QS JS QS KS
waste: KS
foundations: KC 9C 8S JS KH KH KD KD
redeals left: 1"""


@pytest.mark.parametrize(
    ("made", "line", "words"),
    [
        (
            "",
            "1-3 1-4 1-2 4-2 3-2",
            "move the run QC JC TC from pile 1 to KC on pile 2, by way of piles 3 and 4; "
            "TS turns up on pile 1",
        ),
        ("", "1-3 1-4 1-2", "3 moves"),
        ("", "1-f 1-f", "send home TC JC from pile 1"),
        ("", "d w-f", "turn QS from the stock, and send it home"),
        ("", "d x3", "turn past one QS until the other shows (3 cards)"),
        ("d", "d d w-f", "turn past one QS until the other shows (2 cards), and send it home"),
        (
            "d x4",
            "d",
            "turn the waste over, unshuffled, to make a new stock of 5 cards; "
            "that leaves 0 redeals",
        ),
    ],
)
def test_steps_in_words(made, line, words):
    position = replay(read_board(BOARD).position, made)
    assert describe(position, parse_line(line), Pen()) == words


def test_a_card_that_is_not_known_is_not_named():
    seen = view_of(read_board(BOARD).position)
    assert describe(seen, [DRAW], Pen()) == "turn a new card"
    assert describe(seen, parse_line("1-f 1-f 1-f"), Pen()).endswith(
        "a new card turns up on pile 1"
    )
    assert "that an app turned for you" in describe(view_of(deal(1)), [DRAW], Pen())
