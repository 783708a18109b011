"""Moves of runs, and the referee's view of runs and redeals."""

import copy
import pickle
import random

import pytest

from midship_cli.store.line_codec import decode_line, encode_line
from solver import DRAW, IllegalMoveError, MalformedMoveError, Move, deal, parse_move, replay
from solver.game.position import positions_along
from tests.helpers import run_position

ONE, RUN = Move(2, 6), Move(2, 6, 4)


@pytest.mark.parametrize(("move", "text"), [(ONE, "3-7"), (RUN, "3-7:4")])
def test_a_move_is_three_values(move, text):
    source, target, cards = move
    assert (source, target, cards, str(move)) == (2, 6, move.cards, text)
    assert Move(*move) == Move._make(move) == Move(**move._asdict()) == move
    for again in (parse_move(text), pickle.loads(pickle.dumps(move)), copy.deepcopy(move)):
        assert (again, hash(again), again.cards) == (move, hash(move), move.cards)
    assert move._replace(target=1) == Move(2, 1, move.cards)
    assert (move._replace(cards=1), move._replace(cards=4)) == (ONE, RUN)


def test_a_run_that_is_taken_apart_is_still_played_whole():
    start, run = run_position("runs=yes"), parse_move("1-2:3")
    assert len(start.play(Move(*run)).piles[1]) == 4
    assert start.play(tuple(run)) == start.play(run)


def test_a_run_is_no_other_move():
    assert ONE == (2, 6, 1) == parse_move("3-7:1")
    assert len({ONE, RUN, Move(2, 6, 3), Move(2, 6, 4)}) == 3


@pytest.mark.parametrize("text", ["3-7:0", "3-7:14", "3-7:", "w-7:2", "3-f:2", "d:2", "3-21:2"])
def test_malformed_runs(text):
    with pytest.raises(MalformedMoveError):
        parse_move(text)


def test_the_store_keeps_every_run_and_its_bytes():
    line = [Move(a, b, n) for a in range(20) for b in range(20) for n in range(1, 14) if a != b]
    assert decode_line(encode_line(line)) == line
    assert encode_line([DRAW, ONE, RUN]) == b"\x034\xd8\xb4"


@pytest.mark.parametrize(
    ("changes", "line", "cause"),
    [
        ("runs=no", "1-2:3", "one card at a time"),
        ("runs=yes", "1-2:4", "are not a run"),
        ("runs=yes", "1-2:2", "JC cannot go on KC"),
        ("runs=yes", "1-1:3", "already on pile 1"),
        ("redeals=0", "d d", "turned only once"),
        ("redeals=1", "d d d d", "no redeal is left"),
        ("redeals=1", "d w-3 d", "both empty"),
    ],
)
def test_objections(changes, line, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        replay(run_position(changes), line)


def test_a_face_down_card_stops_a_run():
    table = run_position("runs=yes")._replace(face_down=(2, 0, 0))
    assert "must be face up" in table.objection(Move(0, 1, 3))
    assert replay(table, "1-3:2").face_down == (1, 0, 0)


def perft(position, depth):
    moves = position.legal_moves()
    return sum(perft(position.play(m), depth - 1) for m in moves) if depth > 1 else len(moves)


@pytest.mark.parametrize(
    ("game", "turns", "counts"),
    [
        ("streets", 0, [4, 13, 40, 133]),
        ("streets,runs=yes", 0, [4, 15, 55, 209]),
        ("rank-and-file", 0, [4, 15, 55, 208]),
        ("forty-and-eight,redeals=0", 71, [4, 13, 33, 60]),
        ("forty-and-eight", 71, [4, 14, 44, 123]),
    ],
)
def test_move_counts(game, turns, counts):
    position = replay(deal(1, game), [DRAW] * turns)
    assert [perft(position, depth) for depth in range(1, 5)] == counts


@pytest.mark.parametrize("game", ["midshipman", "number-ten", "double-rail,redeals=2"])
def test_a_line_leads_where_its_moves_lead_one_at_a_time(game):
    generator, history, line = random.Random(1), [deal(1, game)], []
    while len(line) < 300 and (moves := history[-1].legal_moves()):
        line.append(generator.choice(moves))
        history.append(history[-1].play(line[-1]))
    assert list(positions_along(history[0], line)) == history[1:]
    assert replay(history[0], line) == history[-1]
    assert history[0] == deal(1, game)
