"""Tune the weights in solver/weights by playing: `make tune`, or name some recipes.

The method is SPSA. Each step nudges every weight at random, plays one deal with the nudge and one
with its opposite, and moves toward whichever did better. It is seeded, and counts positions instead
of time, so a recipe gives the same weights on any machine.
"""

import json
import math
import multiprocessing
import re
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from random import Random

import click
from tqdm import tqdm

from benchmarks.tuning_start import FORESIGHT_STEPS, START, STEP_SIZES
from solver import profiles
from solver.attempt import Attempt
from solver.cards import ALL_CARDS
from solver.deals import deal
from solver.engine import load_engine
from solver.fair import play_fairly
from solver.kernel.status import WON
from solver.position import Position
from solver.profiles import Profile, parse_profile

FIRST_TUNING_SEED = 1_000_000_000
_PACE_STEPS = (25, 4, 12)  # For first_width, growth and endgame_width.
_PACE_FLOORS = (100, 110, 10)
_AVERAGED_SHARE = 0.25  # The result is the mean of this last share of the steps.


def search_cost(
    position: Position, profile: Profile, positions: int, move_cost: float = 0.006
) -> float:
    """The logarithm of the work, plus a little for a long line, or more for no line."""
    attempt = Attempt(load_engine(), position, profile, positions)
    if attempt.run(positions) == WON:
        return math.log(attempt.positions + 2000) + move_cost * len(attempt.best_line())
    # A win must beat no win, whatever a move costs.
    no_line = 1.7 + 280 * (move_cost - 0.006)
    return math.log(positions + 2000) + no_line + 1.5 * (1 - attempt.best_score / ALL_CARDS)


def fair_cost(
    position: Position, profile: Profile, positions: int, move_cost: float = 0.001
) -> float:
    game = play_fairly(position, positions, profile=profile)
    return (
        -1.5 * game.score / ALL_CARDS
        - 0.5 * game.won
        + move_cost * (len(game.line) - 2 * game.score)
    )


@dataclass(frozen=True)
class Recipe:
    parent: str | None  # The profile that it starts from; None for tuning_start.py.
    game: str
    positions: int
    steps: int
    rate: float
    cost: Callable[[Position, Profile, int], float] = search_cost
    foresight: bool = False  # Whether it adds the terms that look further ahead.
    seed: str | None = None  # Seeds its nudges and deals, in place of its name.
    emphasis: Mapping[str, float] = field(default_factory=dict)  # Scales terms of the result.


_SHORT_LINES = partial(search_cost, move_cost=0.016)
# Tuning moves these two too slowly. This takes ten moves off a line, for a tenth more positions.
_FEWER_MOVES = {"move": 2.6, "crowd_same_waste": 1.3}
_VERY_SHORT_LINES = partial(search_cost, move_cost=0.022)
_ANY_GAME = partial(fair_cost, move_cost=0)
_ANY_LINE = partial(search_cost, move_cost=0.001)
_NARROW = "piles=7,depth=4,build=other-suit"  # Each of its deals is like a hard one of Midshipman.

# A "rough" profile is only a starting point for another. It is kept beside this file.
RECIPES = {
    "rough-other-suit": Recipe(None, "midshipman", 25_000, 32_000, 0.03),
    "rough-alternate-colour": Recipe("rough-other-suit", "maria", 50_000, 11_000, 0.04),
    "rough-same-suit": Recipe("rough-other-suit", "forty-thieves", 50_000, 10_000, 0.06),
    "other-suit-hard": Recipe("rough-other-suit", _NARROW, 50_000, 5_000, 0.04),
    "any-suit": Recipe("rough-other-suit", "diplomat", 25_000, 4_000, 0.02),
    "same-suit": Recipe("rough-same-suit", "forty-thieves", 16_000, 40_000, 0.03, _ANY_LINE, True),
    "alternate-colour": Recipe(
        "rough-alternate-colour", "maria", 20_000, 24_000, 0.016, _ANY_LINE, True
    ),
    "rough-short-other-suit": Recipe(
        "rough-other-suit",
        "midshipman",
        25_000,
        30_000,
        0.012,
        _SHORT_LINES,
        True,
        "other-suit",
        _FEWER_MOVES,
    ),
    "other-suit": Recipe(
        "rough-short-other-suit",
        "midshipman",
        30_000,
        22_000,
        0.012,
        _VERY_SHORT_LINES,
        seed="last",
    ),
    "alternate-colour-hard": Recipe("same-suit", "maria", 40_000, 10_000, 0.018, _ANY_LINE),
    # With moves free, tuning rewards them as a way to search deeper. So the weight is turned round.
    "rough-fair-other-suit": Recipe(
        None, "midshipman", 150, 10_000, 0.09, _ANY_GAME, emphasis={"move": -0.8}
    ),
    "fair-other-suit": Recipe("rough-fair-other-suit", "midshipman", 200, 12_000, 0.04, fair_cost),
    "fair-alternate-colour": Recipe(
        "fair-other-suit", "midshipman-alternate", 150, 8_000, 0.08, fair_cost
    ),
    "fair-same-suit": Recipe("fair-other-suit", "limited", 100, 4_000, 0.1, fair_cost),
    "fair-any-suit": Recipe("fair-other-suit", "napoleons-exile", 100, 1_000, 0.03, fair_cost),
}


def tune(name: str, recipe: Recipe) -> Profile:
    start = parse_profile(_file_of(recipe.parent).read_text()) if recipe.parent else START
    if recipe.foresight:
        start = replace(start, terms=start.terms | dict.fromkeys(FORESIGHT_STEPS, (0, 0)))
    values = _flatten(start)
    sizes = [STEP_SIZES[term] for term in start.terms for _ in range(2)] + list(_PACE_STEPS)
    generator = Random(recipe.seed or name.removeprefix("rough-"))
    first_seed = FIRST_TUNING_SEED + int(generator.random() * FIRST_TUNING_SEED)
    averaged_steps = round(recipe.steps * _AVERAGED_SHARE)
    sums = [0.0] * len(values)
    for step in tqdm(range(recipe.steps), desc=name, disable=None):
        nudge = _nudge(generator, sizes)
        position = deal(first_seed + step, recipe.game)
        ahead, behind = (
            recipe.cost(position, _profile(start, _moved(values, nudge, way)), recipe.positions)
            for way in (1, -1)
        )
        rate = recipe.rate * (1 - 0.8 * step / recipe.steps)
        values = _moved(values, nudge, rate * (behind - ahead))
        if step >= recipe.steps - averaged_steps:
            sums = _moved(sums, values, 1 / averaged_steps)
    return _profile(start, sums).scaled(recipe.emphasis)


def _nudge(generator: Random, sizes: list[int]) -> list[float]:
    """A term's two weights mostly move together: they matter more than their difference."""
    signs = [1 if generator.random() < 0.5 else -1 for _ in sizes]
    nudge = [float(sign * size) for sign, size in zip(signs, sizes, strict=True)]
    for early in range(0, len(sizes) - len(_PACE_STEPS), 2):
        shared, apart = nudge[early], 0.7 * nudge[early + 1]
        nudge[early], nudge[early + 1] = shared + apart, shared - apart
    return nudge


def _moved(values: list[float], direction: list[float], distance: float) -> list[float]:
    return [value + distance * change for value, change in zip(values, direction, strict=True)]


def _flatten(profile: Profile) -> list[float]:
    weights = [weight for both in profile.terms.values() for weight in both]
    return [*weights, profile.first_width, profile.growth, profile.endgame_width]


def _profile(like: Profile, values: list[float]) -> Profile:
    whole = [round(value) for value in values]
    terms = dict(zip(like.terms, zip(whole[::2], whole[1::2], strict=False), strict=False))
    return Profile(terms, *map(max, whole[-len(_PACE_FLOORS) :], _PACE_FLOORS))


def _file_of(name: str) -> Path:
    module = __file__ if name.startswith("rough-") else profiles.__file__
    return Path(module).parent / "weights" / f"{name}.json"


def _tune_and_save(name: str) -> None:
    text = json.dumps(asdict(tune(name, RECIPES[name])), indent=2)
    one_term_a_line = re.sub(r"\[\s+(\S+)\s+(\S+)\s+\]", r"[\1 \2]", text)
    _file_of(name).write_text(one_term_a_line + "\n")


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(RECIPES)))
def main(names: tuple[str, ...]) -> None:
    load_engine()
    waiting = list(names or RECIPES)
    with multiprocessing.Pool() as pool:
        while waiting:
            ready = [name for name in waiting if RECIPES[name].parent not in waiting]
            pool.map(_tune_and_save, ready, chunksize=1)
            waiting = [name for name in waiting if name not in ready]


if __name__ == "__main__":
    main()
