"""Train the networks in solver/search/weights: `make train`, or name some of them.

Each plays games with its own evaluation, and learns to predict how they end. It is seeded, and
counts games instead of time, so a recipe gives the same file every time.
"""

import zlib

import click
import numpy as np
from tqdm import tqdm

from benchmarks.files import FIRST_TUNING_SEED, WEIGHTS
from benchmarks.training.learner import BATCH, learn, new_learner, publish, to_file
from benchmarks.training.recipes import RECIPES, Recipe
from benchmarks.training.self_play import MOST_DECISIONS, Reward, new_samples, play_game
from solver import deal
from solver.game.view import view_of
from solver.kernel import layered
from solver.kernel.board import cards_home, load, new_board
from solver.kernel.evaluation import NO_WEIGHTS, Mix, new_evaluator
from solver.kernel.learned.network import PHASES, UNITS, VALUE_SCALE, WORDS, Network
from solver.kernel.learned.terms import ROWS
from solver.kernel.support import zeros
from solver.kernel.tree import new_tree
from solver.search.profiles import FAIR_PREFIX, Profile

_GAMES_A_ROUND = 32
_SAMPLES_KEPT = 50_000  # Some 500 games: enough to mix a batch, and none of them stale.
_REUSE = 2  # How often a sample is learned from.
_CAPACITY = 400  # For one decision: it needs this many only when a dead end is near.
_RATE, _GROUP_RATE = 0.0005, 0.0007  # Four times these learns less, from the noise.
_LAST_RATE = 0.03  # Of the first.
_DISCOUNT = 0.9995  # Breaks ties. At 0.996 it gives up wins to save moves.
_RANDOM_SHARE = 0.005  # A decision in every second game is made at random.
# In 1,024ths of log-odds. Moves are nearly free, since wins come from long rearrangements.
_SEARCH = Profile({"move": (-3, -3), "crowd_same_waste": (-100, -100), "put_off": (-200, -200)})


def train(name: str, recipe: Recipe) -> bytes:
    generator = np.random.RandomState(zlib.crc32(name.encode()))  # This one's stream is frozen.
    parent = (WEIGHTS / f"{recipe.parent}.network").read_bytes() if recipe.parent else None
    learner, samples = new_learner(parent, generator), new_samples(_SAMPLES_KEPT)
    is_fair = name.startswith(FAIR_PREFIX)
    network = Network(zeros("q", ROWS * WORDS), zeros("i", PHASES * UNITS))
    board, tree = new_board(1000), new_tree(_CAPACITY)
    evaluator = new_evaluator(Mix(int(not is_fair), 0, NO_WEIGHTS, VALUE_SCALE, network))
    plans = (
        _SEARCH.plan(layered.BEST_VALUE, _CAPACITY, recipe.effort),
        _SEARCH.plan(layered.PROGRESS, _CAPACITY, recipe.effort),
    )
    seed, made, recent_wins = FIRST_TUNING_SEED + int(generator.randint(10**9)), 0, 0.0
    rounds = recipe.games // _GAMES_A_ROUND
    for number in (bar := tqdm(range(rounds), desc=name, mininterval=10)):
        publish(learner, network.table, network.outputs)
        before, left = made, 1 - number / rounds
        reward = Reward(
            _DISCOUNT,
            *(
                last + (first - last) * left**3
                for first, last in (recipe.consolation, recipe.look_ahead)
            ),
        )
        for _ in range(_GAMES_A_ROUND):
            seed += 1
            start = deal(seed, recipe.rules[seed % len(recipe.rules)])
            hidden = (pile[: start.rules.face_down] for pile in start.piles)
            unseen = np.array(sum(hidden, start.stock), np.int8)
            load(board, view_of(start) if is_fair else start)
            random_picks = generator.randint(1, 1 << 30, MOST_DECISIONS, np.int32)
            random_picks *= generator.random_sample(MOST_DECISIONS) < _RANDOM_SHARE
            made = play_game(
                board, tree, evaluator, plans, unseen, random_picks, reward, samples, made
            )
            recent_wins += ((cards_home(board) == 104) - recent_wins) / 1000
        lessons = -(-_REUSE * (made - before) // BATCH) * BATCH
        chosen = generator.randint(0, min(made, _SAMPLES_KEPT), lessons, np.int64)
        slowing = _LAST_RATE + (1 - _LAST_RATE) * left
        learn(learner, samples, chosen, _RATE * slowing, _GROUP_RATE * slowing)
        bar.set_postfix_str(f"won {recent_wins:.1%}", refresh=False)
    return to_file(learner)


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(RECIPES)))
def main(names: tuple[str, ...]) -> None:
    for name in names or RECIPES:
        (WEIGHTS / f"{name}.network").write_bytes(train(name, RECIPES[name]))


if __name__ == "__main__":
    main()
