"""Which search runs next, and for how many positions. The budget plays no part in it."""

import functools
import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from solver.game.rules import Build
from solver.kernel import layered, tree
from solver.proof import exhaustive
from solver.search.profiles import Profile, load_profile

# A deal first meets its build rule's own profile, which is quick. What defeats one profile often
# falls soon to another, even one tuned for another build, so restarts take turns through a
# portfolio. A "learned" profile adds a network: a position takes about twice as long, but it wins
# more of the hard deals, in fewer positions.
_FOR_LOOSE_BUILDS = (
    "any-suit-learned",
    "alternate-colour-learned",
    "other-suit-hard",
    "any-suit-learned",
    "alternate-colour-learned",
    "any-suit-learned",
    "same-suit-learned",
    "alternate-colour-learned",
)
_PORTFOLIOS = {
    Build.OTHER_SUIT: _FOR_LOOSE_BUILDS,
    Build.ANY_SUIT: _FOR_LOOSE_BUILDS,
    Build.ALTERNATE_COLOUR: ("alternate-colour-learned", "any-suit-learned"),
    Build.SAME_SUIT: ("same-suit-learned",),
}
# Each covers the default budget. The first search is small enough to stay in the processor's
# cache. The loose builds are won by luck, in many small tries, and the strict ones by width.
_QUICK_RESTARTS = (6_000, 10_000, 20_000, 25_000, 40_000, 80_000, 150_000, 300_000, 500_000)
_OPENING_CAPACITIES = {
    Build.OTHER_SUIT: _QUICK_RESTARTS,
    Build.ANY_SUIT: _QUICK_RESTARTS,
    Build.ALTERNATE_COLOUR: (15_000, 60_000, 60_000, 1_000_000),
    Build.SAME_SUIT: (15_000, 120_000, 1_000_000),
}
_OPENING_PROOF = 50_000  # Enough for a deal that is blocked early, and little beside the rest.
_LATER_CAPACITIES = (500_000, 1_000_000, 1_000_000, 2_000_000, 2_000_000)
_LARGEST_CAPACITY = 4_000_000  # Half a gigabyte.

# A profile that has failed once is stirred by up to this share: enough for another path through
# the deal, and not enough to spoil it.
_SPREAD = 0.4
# Profiles are tuned on small searches. A wide one fills with near copies of one position unless
# crowding costs more: this much more for each doubling.
_TUNED_CAPACITY, _CROWDING_STEP = 15_000, 0.5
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


def load_profiles(build: Build) -> None:
    """Read every weight that the schedule may call for, so that a timed search need not."""
    for name in (build, *_PORTFOLIOS[build]):
        _ = load_profile(name).mix


def peak_bytes(budget: int) -> int:
    """The most memory that the searches of one deal can take within this budget."""
    # A search sets up its tables for its whole capacity, which may be more than the budget.
    largest_attempt = min(2 * budget + 500_000, _LARGEST_CAPACITY) * tree.BYTES_PER_NODE
    # The proof takes over when a layered search runs dry, and then needs about as many positions.
    largest_proof = max(budget // 2, min(budget, 2 * _LARGEST_CAPACITY))
    return largest_attempt + exhaustive.peak_bytes(largest_proof)


@functools.lru_cache(maxsize=64)
def _profile(build: Build, restart: int, capacity: int) -> Profile:
    if restart == 0:
        return load_profile(build)
    portfolio = _PORTFOLIOS[build]
    name = portfolio[(restart - 1) % len(portfolio)]
    profile = load_profile(name)
    if name in portfolio[: restart - 1]:
        profile = profile.varied(restart, _SPREAD)
    doublings = (capacity // _TUNED_CAPACITY).bit_length()
    profile = profile.scaled({"crowd_same_waste": 1 + _CROWDING_STEP * doublings})
    width = max(profile.first_width, capacity * layered.WIDTH_UNIT // _POSITIONS_PER_WIDTH)
    return replace(profile, first_width=width)
