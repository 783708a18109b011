import random

from solver import deal, replay
from solver.boards import read_board
from solver.game.view import view_of
from solver.play.aids import auto_completion, looks_stuck, quick_move
from tests.helpers import UNWINNABLE, small_position


def test_a_quick_move_prefers_home_then_a_build_then_an_empty_pile():
    start = deal(1)
    spaced = start._replace(piles=((), *start.piles[1:]))
    moves = [
        quick_move(start, 0),
        quick_move(spaced, 2),
        quick_move(spaced, 6),
        quick_move(start, 6),
    ]
    assert list(map(str, moves)) == ["1-f", "3-2", "7-1", "None"]


def test_auto_complete_wins_whenever_it_is_offered():
    generator = random.Random(8)
    for position in (small_position(generator) for _ in range(30)):
        assert auto_completion(position) == [] or not (position.stock or position.waste)
        rows = (position.piles[0] + position.stock + position.waste, *position.piles[1:])
        piles = tuple(tuple(sorted(row, reverse=True)) for row in rows)
        ordered = position._replace(piles=piles, stock=(), waste=())
        assert replay(ordered, auto_completion(ordered)).is_won
    assert auto_completion(read_board(UNWINNABLE.read_text()).position) == []


def test_looking_stuck_means_that_nothing_can_go_home_or_turn_up():
    generator, answers = random.Random(9), []
    for position in (small_position(generator) for _ in range(1500)):
        hidden = tuple(generator.randrange(len(pile) or 1) for pile in position.piles)
        start = position._replace(face_down=hidden, stock=(), waste=position.waste + position.stock)
        seen, frontier, way_on = {start}, {start}, False
        while frontier and not way_on:
            frontier = {p.play(move) for p in frontier for move in p.legal_moves()} - seen
            seen |= frontier
            way_on = any(p.score > start.score or p.face_down != hidden for p in frontier)
        answers.append(looks_stuck(view_of(start)))
        assert answers[-1] == (not way_on)
    assert 10 < sum(answers) < 1400
