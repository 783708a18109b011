"""Hints for positions that have unknown cards."""

import random
from itertools import islice, pairwise

import pytest

from benchmarks.scouting import wins_by_hints
from solver import (
    UNKNOWN,
    Adviser,
    InputError,
    Outcome,
    deal,
    play_fairly,
    replay,
    solve,
)
from solver.boards import read_board
from solver.game.position import positions_along, talon_index
from solver.game.view import filled_in, missing_cards, unknown_on_top
from tests.helpers import is_winnable, random_walk, scouted, small_position_with


def with_some_unknown(position, generator, share):
    """Anywhere that a player cannot see."""

    def forgetting(cards):
        return tuple(UNKNOWN if generator.random() < share else card for card in cards)

    piles = zip(position.piles, position.face_down, strict=True)
    return position._replace(
        piles=tuple(forgetting(pile[:hidden]) + pile[hidden:] for pile, hidden in piles),
        waste=forgetting(position.waste[:-1]) + position.waste[-1:],
        stock=forgetting(position.stock),
    )


def test_a_known_stock_wins_deals_that_the_expert_loses():
    starts = [deal(10**9 + seed) for seed in (2, 23, 34)]
    assert not any(play_fairly(start).won for start in starts)
    assert all(map(wins_by_hints, starts))


@pytest.mark.parametrize("game", ["midshipman", "rank-and-file", "forty-and-eight"])
def test_a_plan_is_legal_whatever_the_cards_are_and_stops_at_the_first_unknown_one(game):
    generator, start, plans = random.Random(1), deal(5, game), 0
    for real in islice(positions_along(start, solve(start).solution), 3, 150, 12):
        typed = with_some_unknown(real, generator, generator.choice([0.2, 0.6, 1]))
        if typed == real:
            continue
        hint = Adviser().hint(typed)
        assert (hint.outcome, hint.solution) == (Outcome.BUDGET_EXCEEDED, ())
        for plan in filter(None, (hint.plan, Adviser().fair(typed).plan)):
            replay(real, plan)
            assert all(unknown_on_top(each) is None for each in positions_along(typed, plan[:-1]))
            plans += unknown_on_top(replay(typed, plan)) is not None
    assert plans > 12


def test_it_is_lost_only_if_every_way_to_fill_it_in_is():
    generator, lost = random.Random(2), 0
    for _ in range(150):
        runs, redeals = generator.choice([(False, 0), (True, 0), (False, 1)])
        start = small_position_with(generator, runs, redeals, hidden=True)
        *_, late = random_walk(start, generator, 60)
        typed = with_some_unknown(late, generator, 0.3)
        if (cards := missing_cards(typed)) and Adviser().hint(typed).outcome is Outcome.LOST:
            lost += 1
            for _ in range(5):
                generator.shuffle(cards)
                assert is_winnable(filled_in(typed, iter(cards))) is False
    assert lost >= 5


def test_it_keeps_to_its_plan_by_memory_or_by_the_moves():
    start, adviser = scouted(deal(24)), Adviser()
    plan = adviser.hint(start).plan
    for step in range(1, len(plan)):
        assert adviser.hint(replay(start, plan[:step])).plan == plan[step:]
    assert Adviser().hint(start, plan[:3]).plan == plan[3:]


def test_the_stock_changes_a_hint_but_not_a_fair_one():
    starts = [scouted(deal(seed)) for seed in range(1, 6)]
    others = [start._replace(stock=start.stock[::-1]) for start in starts]
    for ask, is_same in ((Adviser.hint, False), (Adviser.fair, True)):
        plans = [[ask(Adviser(), each).plan for each in boards] for boards in (starts, others)]
        assert (plans[0] == plans[1]) == is_same


def test_a_proof_or_a_review_needs_every_card():
    with pytest.raises(InputError, match="proving needs every card"):
        Adviser().hint(scouted(deal(1)), prove=True)
    with pytest.raises(InputError, match="review needs every card"):
        Adviser().review(scouted(deal(1)), "1-f")


def test_the_top_of_the_waste_is_traced_back_across_redeals():
    start = replay(deal(3, "forty-and-eight"), "d x60")
    history = list(random_walk(start, random.Random(4), 250))
    line = [
        next(move for move in before.legal_moves() if before.play(move) == after)
        for before, after in pairwise(history)
    ]
    assert history[-1].redeals_used
    for step in (step for step in range(0, len(line), 7) if history[step].waste):
        assert (start.waste + start.stock)[talon_index(start, line[:step])] == history[step].waste[
            -1
        ]


def test_it_digs_into_the_waste_though_its_guess_there_is_hopeless():
    board = """game: midshipman
    1: KD QS
    2: 6C
    3: 7C | QH
    4: 4C 5H | TS KD QH JD TS
    5: TC AH | 3S 8S 7C 6H 5C 4S 3D 2H
    6: AC 4D | 9H KS QD JS TD 9S 8D
    7: KH QC JS TD 9C
    8: JC 6S | 7D 6C 5D
    9: 5D JH | 5C KH QS JD TH 9S
    stock:
    waste: ?? x34 9D
    foundations: 4C 7S 2S 5H AD AD"""
    position = read_board(board, allow_unknown=True).position
    assert unknown_on_top(replay(position, Adviser().hint(position).plan)) is not None
