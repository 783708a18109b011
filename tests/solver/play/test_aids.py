import random

from solver import UNKNOWN, Build, Position, Rules, deal, rank_of, replay
from solver.boards import read_board
from solver.game.cards import make_card
from solver.game.view import unknown_on_top, view_of
from solver.play.aids import auto_completion, is_stuck_whatever_is_unknown, looks_stuck, quick_move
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


def blocked_board(generator):
    """Its low cards lie deep, and some that the player cannot see are unknown."""
    heights = [h for _ in range(4) for h in sorted(generator.choices((9, 10, 11), k=2))[::-1]]
    cards = [make_card(rank, n // 2) for n, h in enumerate(heights) for rank in range(h, 13)]
    cards.sort(key=lambda card: rank_of(card) + generator.gauss(0, 0.5))
    stock, waste = ([cards.pop() for _ in range(generator.randrange(3))] for _ in range(2))
    count = generator.randint(2, 4)
    piles = [cards[pile::count] for pile in range(count)]
    face_down = tuple(generator.randrange(len(pile)) for pile in piles)
    for row, unseen in (*zip(piles, face_down, strict=True), (waste, len(waste) - 1)):
        for level in range(unseen):
            row[level] = generator.choice([row[level], UNKNOWN])
    build, runs = generator.choice(list(Build)), generator.random() < 0.5
    rules, piles = Rules(count, 1, 0, build, runs, generator.randrange(3)), tuple(map(tuple, piles))
    return Position(rules, piles, face_down, tuple(stock), tuple(waste), tuple(heights))


def test_unknown_cards_are_lost_just_when_none_turns_up_and_no_card_goes_home():
    generator, answers = random.Random(10), []
    for start in (blocked_board(generator) for _ in range(400)):
        seen, frontier, way_on = {start}, {start}, False
        while frontier and not way_on:
            frontier = {p.play(move) for p in frontier for move in p.legal_moves()} - seen
            seen |= frontier
            way_on = any(p.score > start.score or unknown_on_top(p) is not None for p in frontier)
        answers.append(is_stuck_whatever_is_unknown(start))
        assert answers[-1] == (not way_on)
    assert 40 < sum(answers) < 360
