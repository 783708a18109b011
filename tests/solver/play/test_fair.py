import json
import random

import pytest

from solver import deal, play_fairly, replay
from solver.boards import position_to_text
from solver.game.cards import UNKNOWN
from solver.game.view import view_of
from solver.play import fair
from tests.helpers import assert_refused, mid_game, sql


def with_unseen_shuffled(position, generator):
    pairs = list(zip(position.piles, position.face_down, strict=True))
    unseen = [card for pile, hidden in pairs for card in pile[:hidden]] + list(position.stock)
    generator.shuffle(unseen)
    piles = tuple(
        (*(unseen.pop() for _ in range(hidden)), *pile[hidden:]) for pile, hidden in pairs
    )
    return position._replace(piles=piles, stock=tuple(unseen))


def test_a_view_holds_no_unseen_card():
    view = view_of(deal(1))
    assert set(view.stock) == {card for pile in view.piles for card in pile[:2]} == {UNKNOWN}


def test_shuffling_the_unseen_cards_never_changes_the_move():
    generator = random.Random(5)
    for _ in range(40):
        position = mid_game(generator, generator.choice(["midshipman", "indian", "emperor"]))
        other = with_unseen_shuffled(position, generator)
        moves = fair.plan(view_of(position), 100)
        play_fairly(deal(generator.randrange(1, 99)), 5)  # Nothing may linger from another game.
        assert fair.plan(view_of(other), 100) == moves
        assert replay(other, moves).score == replay(position, moves).score


def test_signature():
    """If this changes, raise PLAYER_VERSION and measure the documented figures again."""
    games = [play_fairly(deal(seed)) for seed in range(1, 11)]
    totals = sum(game.score for game in games), sum(len(game.line) for game in games)
    assert (fair.PLAYER_VERSION, *totals) == (1, 983, 4738)


@pytest.mark.parametrize("game", ["indian", "maria", "limited", "diplomat"])
def test_the_score_is_the_referees(game):
    played = play_fairly(deal(1, game), 50)
    end = replay(deal(1, game), played.line)
    assert (played.won, played.score) == (end.is_won, end.score)


def test_settings_are_kept_apart_and_each_deal_is_played_once(midship):
    first = midship("simulate", "--count", 3, "--effort", 9, "--face-down", 0, "--face-down", 3)
    assert "Skipping indian with 3 face down" in first.stderr
    assert "0 new" in midship("simulate", "--count", 3, "--effort", 9, "--face-down", 0).stdout
    midship("simulate", "--count", 2, "--effort", 8, "--face-down", 0, "--game", "indian")
    summary = json.loads(midship("report", "--json").stdout)
    assert summary["games"] == {}
    assert [(s["game"], s["face_down"], s["effort"], s["deals"]) for s in summary["fair_play"]] == [
        ("midshipman", 0, 9, 3),
        ("midshipman", 3, 9, 3),
        ("indian", 0, 8, 2),
        ("indian", 0, 9, 3),
    ]
    assert sql("midship.db", "SELECT count(*) FROM results") == [(0,)]


def test_fair_hints_follow_the_fair_players_own_game(midship):
    line = [str(move) for move in play_fairly(deal(24)).line]
    for step in range(0, len(line), 23):
        answer = midship("hint", 24, "--fair", "--json", "--moves", " ".join(line[:step]))
        assert json.loads(answer.stdout)["move"] == line[step]


def test_a_count_that_no_game_can_hold_is_refused(midship):
    assert_refused(midship("simulate", "--face-down", 4), "at most 3")


def test_a_fair_hint_takes_a_board_with_unknown_cards(midship):
    board = position_to_text(view_of(deal(24)))
    typed = midship("hint", "--board", "-", "--fair", "--json", stdin=board)
    assert json.loads(typed.stdout)["move"]
    assert typed.stdout == midship("hint", 24, "--fair", "--json").stdout
    assert_refused(midship("hint", "--board", "-", stdin=board), "unknown cards")
    assert_refused(
        midship("hint", "--board", "-", "--fair", "--moves", "d", stdin=board), "move 1 turns up"
    )
