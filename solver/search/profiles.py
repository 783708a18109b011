"""Tuned weights, kept as data in weights/. `make tune` writes them."""

import functools
import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from importlib import resources
from random import Random

from solver.kernel.terms import Weights, pair


@dataclass(frozen=True)
class Profile:
    """Each term's weight for a full and an empty stock, and the pace of `layered.Plan`."""

    terms: dict[str, tuple[int, int]]
    first_width: int
    growth: int
    endgame_width: int

    @functools.cached_property
    def weights(self) -> Weights:
        return Weights(**{name: pair(*both) for name, both in self.terms.items()})

    def scaled(self, factors: Mapping[str, float]) -> "Profile":
        terms = {
            name: (round(early * factors.get(name, 1)), round(late * factors.get(name, 1)))
            for name, (early, late) in self.terms.items()
        }
        return replace(self, terms=terms)

    def varied(self, variation: int, spread: float) -> "Profile":
        """The same profile with each term scaled by up to `spread` either way."""
        generator = Random(variation)
        return self.scaled({name: 1 + spread * (2 * generator.random() - 1) for name in self.terms})


@functools.cache
def load_profile(name: str) -> Profile:
    return parse_profile(
        (resources.files("solver.search") / "weights" / f"{name}.json").read_text()
    )


def parse_profile(text: str) -> Profile:
    saved = json.loads(text)
    terms = {term: (early, late) for term, (early, late) in saved.pop("terms").items()}
    return Profile(terms, **saved)
