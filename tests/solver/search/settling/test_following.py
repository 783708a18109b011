import random

import pytest

from solver import deal, replay, solve
from solver.kernel.engine import using_engine
from solver.kernel.guide import Nudge, Pull
from solver.kernel.support import WON
from solver.proof.cnf import Formula
from solver.proof.order import Order
from solver.search.attempt import Attempt
from solver.search.profiles import load_profile
from solver.search.settling.following import Reached, follow, follow_loosely
from tests.helpers import random_walk
from tests.solver.proof.witness import steps_of

PROFILE = load_profile("alternate-colour-learned").scaled({"crowd_same_waste": 4})
STRICT = Pull(10_000, 500, 1_000)
WINS = [("forty-thieves", 2), ("josephine", 10**9 + 3), ("forty-and-eight", 10**9 + 6)]


def order_of(start, line):
    return [step.copy for step in steps_of(Order(Formula(), start), start, line) if step.is_first]


@pytest.mark.parametrize("played", [0, 90])
@pytest.mark.parametrize(("game", "seed"), WINS)
def test_play_names_its_first_moves_as_the_formula_does(game, seed, played):
    line = solve(deal(seed, game)).solution
    start = replay(deal(seed, game), line[:played])
    here = Reached.at_start(start)
    for move in line[played:]:
        here = here.play(move)
    assert list(here.first_moves) == order_of(start, line[played:])
    assert (here.position.is_won, here.line) == (True, line[played:])


@pytest.mark.parametrize("played", [0, 90])
@pytest.mark.parametrize(("game", "seed"), WINS)
def test_the_order_of_a_real_win_is_followed_to_a_win_a_pass_at_a_time(game, seed, played):
    """Not every order is: a line may rearrange more than the search has positions for."""
    line = solve(deal(seed, game)).solution
    start = replay(deal(seed, game), line[:played])
    here, order = Reached.at_start(start), order_of(start, line[played:])
    for _ in range(start.redeals_left + 1):
        if not here.position.is_won:
            reached, in_turn, _ = follow(here, order, PROFILE, STRICT, 50_000)
            assert all(replay(start, each.line) == each.position for each in reached[::8])
            here = [each for each in reached if len(each.first_moves) <= in_turn][-1]
    assert here.position.is_won


def test_an_order_leads_to_a_win_that_the_search_misses_without_it():
    start = deal(10**9 + 12, "forty-thieves")
    order = order_of(start, solve(start, careful=True).solution)
    assert Attempt(start, PROFILE, 20_000).run(20_000) != WON
    followed = follow(Reached.at_start(start), order, PROFILE, STRICT, 20_000)
    assert replay(start, followed.reached[-1].line).is_won
    loosely = follow_loosely(Reached.at_start(start), order, PROFILE, Nudge(1500, 0, 0), 20_000)
    assert replay(start, loosely.best_line()).is_won


def test_an_impossible_order_stops_short():
    start = Reached.at_start(deal(10**9 + 12, "forty-thieves"))
    reached, in_turn, _ = follow(start, range(104), PROFILE, STRICT, 5_000)  # From the bottom.
    assert in_turn < 40
    assert set(range(in_turn + 1)) - set(reached[-1].first_moves) == {in_turn}


def followed_both_ways(start, order):
    loosely = follow_loosely(start, order, PROFILE, Nudge(600, 600, 20), 100).best_line()
    return follow(start, order, PROFILE, STRICT, 100), loosely


@pytest.mark.parametrize("game", ["indian,piles=20", "san-juan-hill", "josephine,redeals=2"])
def test_both_engines_follow_any_order_alike(game):
    """Only the interpreter checks each index."""
    generator = random.Random(game)
    for position in list(random_walk(deal(10**9, game), generator, 200))[::50]:
        start = Reached.at_start(position)
        order = [copy for row in start.rows for copy in row]
        generator.shuffle(order)
        with using_engine("python"):
            interpreted = followed_both_ways(start, order)
        assert followed_both_ways(start, order) == interpreted


def test_a_redeal_is_spent_only_on_a_buried_card():
    start = replay(deal(1, "forty-and-eight"), "d d d")
    here = Reached.at_start(start)
    buried, _, on_top, in_stock = here.rows[-1][:4]
    assert all(here.ready_for(copy) == here for copy in (0, on_top, in_stock))
    redealt = here.ready_for(buried)
    assert (redealt.position.redeals_used, redealt.position.waste) == (1, ())
    assert redealt.rows == here.rows
