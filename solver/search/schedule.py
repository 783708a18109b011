"""Which search runs next, and for how many positions. The budget plays no part in it."""

import functools
import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from solver.game.rules import Build
from solver.kernel import layered
from solver.proof import exhaustive
from solver.search.profiles import Profile, load_profile

# What defeats one set of weights often falls quickly to another, even one tuned for another build.
# So restarts take turns through a portfolio. The harder builds also need one wide search.
_PORTFOLIOS = {
    Build.OTHER_SUIT: ("other-suit-hard", "alternate-colour-hard", "same-suit", "other-suit"),
    Build.ANY_SUIT: ("other-suit-hard", "alternate-colour-hard", "same-suit", "any-suit"),
    Build.ALTERNATE_COLOUR: (
        "same-suit",
        "alternate-colour-hard",
        "other-suit-hard",
        "alternate-colour",
    ),
    Build.SAME_SUIT: ("same-suit", "same-suit", "alternate-colour-hard"),
}
# A search usually fills its snapshots at about two thirds of its capacity, so each of these adds
# up to about a million positions.
_QUICK_RESTARTS = (30_000, 60_000, 60_000, 120_000, 120_000, 240_000, 300_000, 400_000)
_OPENING_CAPACITIES = {
    Build.OTHER_SUIT: _QUICK_RESTARTS,
    Build.ANY_SUIT: _QUICK_RESTARTS,
    Build.ALTERNATE_COLOUR: (60_000, 200_000, 1_000_000, 150_000),
    Build.SAME_SUIT: (120_000, 1_600_000),
}
_OPENING_PROOF = 50_000
_LATER_CAPACITIES = (500_000, 1_000_000, 1_000_000, 2_000_000, 2_000_000)
_LARGEST_CAPACITY = 4_000_000

_FOR_HARD_DEALS = {"move": 0.4, "crowd_same_waste": 1.5}  # Less care for length, more for variety.
_SPREAD = 0.4  # How far weights stray from the tuned ones, once the portfolio has been tried.
_POSITIONS_PER_WIDTH = 40_000  # A large restart skips the narrow passes, which have failed already.


class Turn(NamedTuple):
    positions: int
    # None gives the turn to the exhaustive search, for no longer than the turn before it took.
    profile: Profile | None


def turns(build: Build) -> Iterator[Turn]:
    """An endless schedule. After the opening, the exhaustive search gets every other turn."""
    restarts = itertools.count()
    for capacity in _OPENING_CAPACITIES[build]:
        yield Turn(capacity, _profile(build, next(restarts), capacity))
    yield Turn(_OPENING_PROOF, None)
    for capacity in itertools.chain(_LATER_CAPACITIES, itertools.repeat(_LARGEST_CAPACITY)):
        yield Turn(capacity, _profile(build, next(restarts), capacity))
        yield Turn(capacity, None)


def peak_bytes(budget: int) -> int:
    """The most memory that the searches of one deal can take within this budget."""
    # A search sets up its tables for its whole capacity, which may be more than the budget.
    largest_attempt = min(2 * budget + 500_000, _LARGEST_CAPACITY) * layered.BYTES_PER_NODE
    # The proof takes over when a layered search runs dry, and then needs about as many positions.
    largest_proof = max(budget // 2, min(budget, 2 * _LARGEST_CAPACITY))
    return largest_attempt + exhaustive.peak_bytes(largest_proof)


@functools.lru_cache(maxsize=64)
def _profile(build: Build, restart: int, capacity: int) -> Profile:
    if restart == 0:
        return load_profile(build)
    portfolio = _PORTFOLIOS[build]
    name = portfolio[(restart - 1) % len(portfolio)]
    profile = load_profile(name).scaled(_FOR_HARD_DEALS)
    if name in portfolio[: restart - 1]:
        profile = profile.varied(restart, _SPREAD)
    width = max(profile.first_width, capacity * layered.WIDTH_UNIT // _POSITIONS_PER_WIDTH)
    return replace(profile, first_width=width)
