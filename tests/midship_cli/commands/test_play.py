import json
import shlex
from pathlib import Path

import pytest

from solver import deal, replay, solve
from solver.boards import position_to_text, read_board
from solver.game.view import view_of
from solver.play.aids import is_stuck
from tests.helpers import UNWINNABLE, assert_refused


@pytest.mark.parametrize("flags", [(), ("--no-auto-complete",), ("--fair", "--game", "indian")])
def test_following_hints_wins(midship, flags):
    game = midship("play", 24, *flags, stdin="h\ny\n" * 900).stdout
    assert "You won" in game
    assert ("Auto-complete sends" in game) == ("--no-auto-complete" not in flags)


def test_play_explains_undoes_and_resumes(midship):
    game = midship("play", 1, stdin="3-5\nf-1\nnonsense\nad\n\nu\n3\nd\nq\n").stdout
    assert "8S cannot go on 9S" in game
    assert "no card comes back" in game
    assert "type ? for help" in game
    assert "Took back: turn 6H from the stock." in game
    resume = shlex.split(game.splitlines()[-1])
    assert resume == ["midship", "play", "1", "--moves", "1-f 3-2 d"]
    assert "Score 1/104" in midship(*resume[1:]).stdout


def test_play_draws_from_the_daily_lists(midship):
    seed = json.loads(midship("daily", "--json").stdout)["seed"]
    assert f"seed {seed}." in midship("play", "--daily").stdout
    assert "indian, seed 500" in midship("play", "--winnable", "--game", "indian").stdout


def test_being_stuck(midship):
    assert "You are stuck" in midship("play", "--board", UNWINNABLE).stdout
    assert not is_stuck(deal(1))


def test_fair_play_is_not_told_what_the_hidden_cards_hold(midship):
    assert "You are stuck" not in midship("play", "--fair", "--board", UNWINNABLE).stdout
    turned = midship("play", "--fair", "--board", UNWINNABLE, "--moves", "d x68")
    assert "You are stuck" in turned.stdout


def resumed_moves(game):
    return shlex.split(game.splitlines()[-1])[4:5]


@pytest.mark.parametrize(
    ("typed", "moves"),
    [
        ("1-f, d x4", "1-f d d d d"),
        ("3 2", "3-2"),
        ("ad 3 - 2 dx2", "1-f 3-2 d d"),
        ("d x7\nu 5", "d d"),
        ("d x7\nu x5\nredo 2\nr", "d d d d d"),
        ("d d\nu\n1\nr", "d 1-f"),
        ("d x3\nrestart\nredo", "d"),
        ("d 3-5 d", "d"),
        ("d\nd nonsense", "d"),
        ("d\nd x9999", "d"),
    ],
)
def test_lines_of_commands(midship, typed, moves):
    assert resumed_moves(midship("play", 1, stdin=typed).stdout) == [moves]


def test_a_repeated_y_follows_the_hints(midship):
    assert "You won" in midship("play", 24, stdin="h\ny\ny\ny x900\n").stdout
    assert "type h first" in midship("play", 24, stdin="h\ny\nu\ny\n").stdout


RUN = """game: piles=4,depth=1,build=same-suit
1: 9S QC JC TC
2: KC
3: {}
4: -
stock: TS JS QS KS
foundations: KC 9C 8S KS KH KH KD {}"""


def test_naming_a_card_moves_its_run(midship):
    Path("roomy").write_text(RUN.format("-", "KD"))
    game = midship("play", "--board", "roomy", stdin="qc\n").stdout
    assert "You move the run QC JC TC from pile 1 to KC on pile 2, by way of piles 3 and 4" in game
    assert "--moves" not in midship("play", "--board", "roomy", stdin="qc\nu\n").stdout
    Path("tight").write_text(RUN.format("KD", "QD"))
    assert "needs 1 more empty pile" in midship("play", "--board", "tight", stdin="qc\n").stdout


def test_review_goes_back_to_a_better_move(midship):
    flags = ("--moves", "d x68", "--budget", 20000)
    game = midship("play", 1, *flags, "--fair", stdin="review\ny\ny\n").stdout
    assert "looks at the hidden cards" in game
    assert "last shown winnable after move" in game
    assert solve(replay(deal(1), resumed_moves(game)[0])).solution
    lost = midship("play", "--board", UNWINNABLE, stdin="review\n").stdout
    assert ("Type review" in lost, "proved lost from the start" in lost) == (True, True)


def test_unknown_cards_are_asked_for(midship):
    Path("board").write_text(position_to_text(view_of(deal(1))))
    game = midship(
        "play", "--board", "board", "--fair", stdin="1-f d d\nd\n2c\nu\nd\n6h\nh\nd\n"
    ).stdout
    assert "An unknown card has turned up on the waste" in game
    assert "Without peeking" in game
    saved = read_board(game.rpartition("`:\n")[2], allow_unknown=True).position
    assert saved == view_of(replay(deal(1), "1-f d"))
    assert "Score 1/104" in midship("show", "--board", "board", "--moves", "1-f").stdout
    assert_refused(midship("show", "--board", "board", "--moves", "d"), "unknown card on the waste")
    assert_refused(midship("show", "--board", "board", "--cnf"), "needs every card")


TWINS = """game: forty-and-eight
redeals left: 0
1: QS QS QC QC QD QD QH QH JH JH TH TH 9H 9H 8H 8H 7H 7H 6H 6H 5H 4H 3H AH 5H 2H
2: KS
3: KS
4: KC
5: 4H 3H 2H
6: KC
7: KD
8: KD KH KH
stock:
waste:
foundations: AH JS JS JC JC JD JD
"""


def test_it_asks_which_twin(midship):
    Path("board").write_text(TWINS)
    game = midship("play", "--board", "board", stdin="2H\n2h-f 5\n").stdout
    assert game.count("Which 2H? Type 1-f for the one on pile 1, or 5-f for the one on pile 5") == 2
    assert "--moves" not in game
    assert "Winning move" in midship("play", "--board", "board", stdin="5-f\nh\n").stdout


def test_a_run_may_be_given_by_its_length(midship):
    Path("roomy").write_text(RUN.format("-", "KD"))

    def resumed(typed):
        return midship("play", "--board", "roomy", stdin=typed).stdout.splitlines()[-1]

    assert "--moves" in resumed("1-2:3")
    assert resumed("1-2:3") == resumed("QC-2")
    game = midship("play", "--board", "roomy", stdin="1-2:4\n1-2:2\n9-2:2\n").stdout
    for refusal in ("are not a run", "JC cannot go on KC", "there is no pile 9"):
        assert refusal in game
