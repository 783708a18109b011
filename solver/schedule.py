"""Which search runs next, and for how many positions. The budget plays no part in it."""

import functools
import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from solver import proof
from solver.kernel import layered
from solver.profiles import Profile, load_profile
from solver.rules import Build

# What defeats one set of weights often falls quickly to another, so the first restarts come soon.
# The other builds are harder throughout, and do better with fewer, wider searches.
_OPENING_CAPACITIES = {
    Build.OTHER_SUIT: (30_000, 60_000, 60_000, 120_000, 240_000, 440_000),
    Build.ANY_SUIT: (30_000, 60_000, 60_000, 120_000, 240_000, 440_000),
    Build.ALTERNATE_COLOUR: (120_000, 240_000, 590_000),
    Build.SAME_SUIT: (120_000, 240_000, 590_000),
}
_OPENING_PROOF = 50_000
_LATER_CAPACITIES = (500_000, 1_000_000, 1_000_000, 2_000_000, 2_000_000, 4_000_000)
_LARGEST_CAPACITY = 4_000_000
_SPREAD = 0.35  # How far a restart's weights stray from the tuned ones.
_POSITIONS_PER_WIDTH = 15_000  # A large restart skips the narrow passes, which have failed already.


class Turn(NamedTuple):
    positions: int
    profile: Profile | None  # None gives the turn to the exhaustive search.


def turns(build: Build) -> Iterator[Turn]:
    """An endless schedule. After the first million positions, half go to the exhaustive search."""
    restarts = itertools.count()
    for capacity in _OPENING_CAPACITIES[build]:
        yield Turn(capacity, _profile(build, next(restarts), capacity))
    yield Turn(_OPENING_PROOF, None)
    for capacity in itertools.chain(_LATER_CAPACITIES, itertools.repeat(_LARGEST_CAPACITY)):
        yield Turn(capacity, _profile(build, next(restarts), capacity))
        yield Turn(capacity, None)


def peak_bytes(budget: int) -> int:
    """The most memory that the searches of one deal can take within this budget."""
    largest_attempt = min(budget, _LARGEST_CAPACITY) * layered.BYTES_PER_NODE
    # The proof takes over when a layered search runs dry, and then needs about as many positions.
    largest_proof = max(budget // 2, min(budget, 2 * _LARGEST_CAPACITY))
    return largest_attempt + proof.peak_bytes(largest_proof)


@functools.lru_cache(maxsize=64)
def _profile(build: Build, restart: int, capacity: int) -> Profile:
    if restart == 0:
        return load_profile(build)
    if build is Build.OTHER_SUIT:
        tuned = load_profile(build if restart % 3 == 2 else f"{build}-hard")
    else:
        tuned = load_profile(build)
    profile = (
        tuned if restart == 1 and build is Build.OTHER_SUIT else tuned.varied(restart, _SPREAD)
    )
    return replace(profile, first_width=capacity * layered.WIDTH_UNIT // _POSITIONS_PER_WIDTH)
