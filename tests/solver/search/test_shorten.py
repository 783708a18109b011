import itertools
import random

import pytest

from solver import (
    Move,
    Outcome,
    deal,
    replay,
    solve,
)
from solver.game.moves import DRAW
from solver.game.position import positions_along
from solver.kernel.engine import using_engine
from solver.search.shorten import shorten
from tests.helpers import random_walk, small_position


def test_shortening_cuts_a_loop():
    start = deal(1, "busy-aces")
    line = list(solve(start).solution)
    step, position = next(
        (n, p) for n, p in enumerate(positions_along(start, line), 1) if () in p.piles
    )
    source = next(pile for pile, cards in enumerate(position.piles) if cards)
    loop = [Move(source, position.piles.index(())), Move(position.piles.index(()), source)] * 5
    assert len(shorten(start, line[:step] + loop + line[step:])) <= len(line)


def test_shortening_a_wandering_line_keeps_it_a_win():
    generator, shortened = random.Random(4), 0
    for start in (small_position(generator) for _ in range(150)):
        wander = list(random_walk(start, generator, 12))
        rest = solve(wander[-1])
        if rest.outcome is Outcome.WON:
            steps = itertools.pairwise(wander)
            line = [next(m for m in a.legal_moves() if a.play(m) == b) for a, b in steps]
            line += rest.solution
            with using_engine("python"):
                short = shorten(start, line)
            assert replay(start, short).is_won
            assert short == shorten(start, line)
            shortened += len(short) < len(line)
    assert shortened > 10


@pytest.mark.parametrize("game", ["indian", "midshipman", "diplomat"])
def test_no_card_is_moved_twice_running(game):
    for seed in range(1, 61):
        line = solve(deal(seed, game)).solution
        twice = [(a, b) for a, b in itertools.pairwise(line) if a.target == b.source and a != DRAW]
        assert twice == [], seed
