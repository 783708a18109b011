"""A layered search's settings and networks, which `make tune` and `make train` put in weights/."""

import functools
import json
import struct
from array import array
from collections.abc import Mapping
from dataclasses import dataclass, replace
from importlib import resources
from importlib.resources.abc import Traversable
from random import Random

from solver.kernel.evaluation import NO_NETWORK, Mix
from solver.kernel.layered import Plan
from solver.kernel.learned.network import PHASES, UNITS, Network, pack_rows
from solver.kernel.learned.terms import ROWS
from solver.kernel.linear.terms import Weights, pair

SEARCH_TERMS = ("move", "crowd_same_home", "crowd_same_waste", "put_off")  # See `Plan`.
# A network's file is little-endian: a 16-bit output weight for each phase and unit, and then a
# signed byte for each row of terms.py and unit.
LAYOUT = struct.Struct(f"<{PHASES * UNITS}h{ROWS * UNITS}s")
FAIR_PREFIX = "fair-"
_WEIGHTS = resources.files("solver.search") / "weights"


@dataclass(frozen=True)
class Profile:
    """Each term's weight for a full and an empty stock, any network to add, and the pace."""

    terms: dict[str, tuple[int, int]]
    first_width: int = 0
    growth: int = 0
    endgame_width: int = 0
    network_share: int = 0
    network: str = ""
    eagerness: int = 0

    @functools.cached_property
    def mix(self) -> Mix:
        weights = Weights(*(pair(*self.terms.get(name, (0, 0))) for name in Weights._fields))
        network = load_network(self.network) if self.network_share else NO_NETWORK
        sees_stock = not self.network.startswith(FAIR_PREFIX)
        return Mix(int(sees_stock), int(any(weights)), weights, self.network_share, network)

    def plan(self, goal: int, capacity: int, effort: int) -> Plan:
        pace = (self.first_width, self.growth, self.endgame_width, self.eagerness)
        costs = (pair(*self.terms.get(name, (0, 0))) for name in SEARCH_TERMS)
        return Plan(goal, capacity, effort, *pace, *costs)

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
def load_profile(name: str, folder: Traversable = _WEIGHTS) -> Profile:
    saved = json.loads((folder / f"{name}.json").read_text())
    terms = {term: (early, late) for term, (early, late) in saved.pop("terms").items()}
    return Profile(terms, **saved)


@functools.cache
def load_network(name: str) -> Network:
    *outputs, rows = LAYOUT.unpack((_WEIGHTS / f"{name}.network").read_bytes())
    return Network(pack_rows(array("b", rows)), memoryview(array("i", outputs)))
