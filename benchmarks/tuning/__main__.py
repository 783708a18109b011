"""Tune the weights in solver/search/weights by playing: `make tune`, or name some recipes.

Each begins from its file in starts/, or from its parent made eager. The method is SPSA: a step
nudges every weight at random, plays one deal with the nudge and one with its opposite, and moves
toward whichever did better. It is seeded, and counts work instead of time, so a recipe gives the
same weights on any machine.
"""

import json
import multiprocessing
import re
from dataclasses import asdict, replace
from pathlib import Path
from random import Random
from typing import Any

import click
from tqdm import tqdm

from benchmarks.files import FIRST_TUNING_SEED, WEIGHTS
from benchmarks.tuning.recipes import RECIPES, Recipe
from benchmarks.tuning.steps import PACE_STEPS, TERM_STEPS
from solver.game.deals import deal
from solver.kernel.engine import load_engine
from solver.search.profiles import Profile, load_profile

_STARTS = Path(__file__).with_name("starts")
_AVERAGED_SHARE = 0.25  # The result is the mean of this last share of the steps.
_FIRST_EAGERNESS = 12


def tune(name: str, recipe: Recipe) -> Profile:
    if recipe.parent:
        start = replace(load_profile(recipe.parent, WEIGHTS), eagerness=_FIRST_EAGERNESS)
    else:
        start = load_profile(name, _STARTS)
    values = _flatten(start)
    sizes = [TERM_STEPS[term] for term in start.terms for _ in range(2)]
    sizes += [PACE_STEPS[field][0] * bool(value) for field, value in _pace(start).items()]
    generator = Random(name)
    first_seed = FIRST_TUNING_SEED + int(generator.random() * FIRST_TUNING_SEED)
    averaged_steps = round(recipe.steps * _AVERAGED_SHARE)
    sums = [0.0] * len(values)
    for step in tqdm(range(recipe.steps), desc=name, disable=None):
        nudge = _nudge(generator, sizes, len(start.terms))
        position = deal(first_seed + step, recipe.game)
        ahead, behind = (
            recipe.cost(position, _profile(start, _moved(values, nudge, way))) for way in (1, -1)
        )
        rate = recipe.rate * (1 - 0.8 * step / recipe.steps)
        values = _moved(values, nudge, rate * (behind - ahead))
        if step >= recipe.steps - averaged_steps:
            sums = _moved(sums, values, 1 / averaged_steps)
    return _profile(start, sums)


def _nudge(generator: Random, sizes: list[int], terms: int) -> list[float]:
    """A term's two weights mostly move together: they matter more than their difference."""
    signs = [1 if generator.random() < 0.5 else -1 for _ in sizes]
    nudge = [float(sign * size) for sign, size in zip(signs, sizes, strict=True)]
    for early in range(0, 2 * terms, 2):
        shared, apart = nudge[early], 0.7 * nudge[early + 1]
        nudge[early], nudge[early + 1] = shared + apart, shared - apart
    return nudge


def _moved(values: list[float], direction: list[float], distance: float) -> list[float]:
    return [value + distance * change for value, change in zip(values, direction, strict=True)]


def _pace(profile: Profile) -> dict[str, int]:
    """A careful profile stays careful."""
    fields = (field for field in PACE_STEPS if field != "eagerness" or profile.eagerness)
    return {field: getattr(profile, field) for field in fields}


def _flatten(profile: Profile) -> list[float]:
    weights = [weight for both in profile.terms.values() for weight in both]
    return [*weights, *_pace(profile).values()]


def _profile(like: Profile, values: list[float]) -> Profile:
    whole = map(round, values)
    terms = {term: (next(whole), next(whole)) for term in like.terms}
    pace: dict[str, Any] = {field: max(next(whole), PACE_STEPS[field][1]) for field in _pace(like)}
    return replace(like, terms=terms, **pace)


def _tune_and_save(name: str) -> None:
    text = json.dumps(asdict(tune(name, RECIPES[name])), indent=2)
    one_term_a_line = re.sub(r"\[\s+(\S+)\s+(\S+)\s+\]", r"[\1 \2]", text)
    (WEIGHTS / f"{name}.json").write_text(one_term_a_line + "\n")


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(RECIPES)))
def main(names: tuple[str, ...]) -> None:
    load_engine()
    with multiprocessing.Pool() as pool:
        for has_parent in (False, True):
            due = [name for name in names or RECIPES if bool(RECIPES[name].parent) == has_parent]
            pool.map(_tune_and_save, due, chunksize=1)


if __name__ == "__main__":
    main()
