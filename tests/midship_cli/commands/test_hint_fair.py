import dataclasses
import json

from solver import deal, play_fairly
from solver.boards import position_to_text
from solver.game.cards import parse_card
from solver.game.position import without_loops
from solver.game.view import view_of
from tests.helpers import assert_refused, run_position


def test_fair_hints_follow_the_fair_players_own_game(midship):
    # A hint leaves out moves that come back to where they began.
    line = list(map(str, without_loops(deal(24), list(play_fairly(deal(24)).line))))
    for step in range(0, len(line), 23):
        answer = midship("hint", 24, "--fair", "--json", "--moves", " ".join(line[:step]))
        assert json.loads(answer.stdout)["move"] == line[step]


def test_a_fair_hint_takes_a_board_with_unknown_cards(midship):
    board = position_to_text(view_of(deal(24)))
    typed = midship("hint", "--board", "-", "--fair", "--json", stdin=board)
    assert json.loads(typed.stdout)["move"]
    assert typed.stdout == midship("hint", 24, "--fair", "--json").stdout
    assert_refused(
        midship("hint", "--board", "-", "--fair", "--moves", "d", stdin=board), "move 1 turns up"
    )


def test_a_fair_plan_names_its_cards_but_not_the_one_that_it_turns(midship):
    said = midship("hint", 24, "--fair").stdout
    assert "1-4. send home AC from pile 1, AC from pile 3" in said
    assert "5. turn a new card, counting any that an app turned for you [d]\n" in said


def test_it_says_when_no_move_exists(midship):
    def said(piles):
        table = run_position("runs=no")
        rules = dataclasses.replace(table.rules, piles=len(piles))
        position = table._replace(rules=rules, piles=piles, face_down=(0,) * len(piles), stock=())
        return midship("hint", "--board", "-", "--fair", stdin=position_to_text(position)).stdout

    ten, jack, queen, king, spade, heart = map(parse_card, ("TC", "JC", "QC", "KC", "KS", "KH"))
    blocked = (spade, heart, ten, jack, king)
    assert said(((*blocked, queen),)).startswith("No move is left")
    assert said(((*blocked, queen), ())).startswith("No move helps")
