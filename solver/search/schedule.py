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


class _Series(NamedTuple):
    """Searches that together cover the default budget.

    The first meets every deal, so it is quick, and small enough to stay in the processor's cache.
    What defeats one profile often falls soon to another, even one tuned for another build, so
    restarts take turns through a portfolio. A "learned" profile adds a network: a position takes
    about twice as long, but it wins more of the hard deals, in fewer positions.
    """

    first: str
    portfolio: tuple[str, ...]
    thousands: tuple[int, ...]  # Of positions, for the first search and then for each restart.
    trust_step: float = 0  # For each doubling, its network and `put_off` count this much more.


# Eager and careful searches win different deals, and several middling ones win more than one wide.
_MIXED_LOOSE = (
    (
        "other-suit-hard-eager",
        "alternate-colour-eager",
        "alternate-colour-learned-eager",
        "any-suit-learned-eager",
        "other-suit-hard-eager",
        "alternate-colour-learned-eager",
        "alternate-colour-eager",
        "alternate-colour-learned",
        "other-suit-hard",
        "any-suit-learned-eager",
    ),
    (6, 10, 10, 20, 20, 40, 80, 80, 150, 150, 150, 150, 150, 150),
    0.5,
)
_MIXED = {
    Build.OTHER_SUIT: _Series("other-suit-eager", *_MIXED_LOOSE),
    Build.ANY_SUIT: _Series("any-suit-eager", *_MIXED_LOOSE),
    Build.ALTERNATE_COLOUR: _Series(
        "alternate-colour-eager",
        (
            "alternate-colour-learned-eager",
            "any-suit-learned-eager",
            "alternate-colour-eager",
            "alternate-colour-learned",
            "any-suit-learned",
        ),
        (15, 60, 150, 150, 150, 250, 250, 250),
        0.3,
    ),
    Build.SAME_SUIT: _Series(
        "same-suit-eager",
        (
            "same-suit-learned",
            "same-suit-learned-eager",
            "same-suit",
            "alternate-colour-learned-eager",
            "same-suit-eager",
            "alternate-colour-learned",
            "same-suit-learned",
            "same-suit-learned-eager",
        ),
        (15, 120, 150, 150, 150, 150, 150, 250, 250),
        0.3,
    ),
}

# None of these is eager. The players and the hunt use them alone, so a change alters their play.
_CAREFUL_LOOSE = (
    (
        "any-suit-learned",
        "alternate-colour-learned",
        "other-suit-hard",
        "any-suit-learned",
        "alternate-colour-learned",
        "any-suit-learned",
        "same-suit-learned",
        "alternate-colour-learned",
    ),
    (6, 10, 20, 25, 40, 80, 150, 300, 500),
)
_CAREFUL = {
    Build.OTHER_SUIT: _Series("other-suit", *_CAREFUL_LOOSE),
    Build.ANY_SUIT: _Series("any-suit", *_CAREFUL_LOOSE),
    Build.ALTERNATE_COLOUR: _Series(
        "alternate-colour", ("alternate-colour-learned", "any-suit-learned"), (15, 60, 60, 1_000)
    ),
    Build.SAME_SUIT: _Series("same-suit", ("same-suit-learned",), (15, 120, 1_000)),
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


def turns(build: Build, careful: bool = False) -> Iterator[Turn]:
    """An endless schedule: the mixed series, unless `careful`, and then the careful one.

    After that the exhaustive search gets every other turn.
    """
    for series in (_CAREFUL[build],) if careful else (_MIXED[build], _CAREFUL[build]):
        for restart, thousands in enumerate(series.thousands):
            yield Turn(1_000 * thousands, _profile(series, restart, 1_000 * thousands))
        yield Turn(_OPENING_PROOF, None)
    later = itertools.chain(_LATER_CAPACITIES, itertools.repeat(_LARGEST_CAPACITY))
    for restart, capacity in enumerate(later, len(series.thousands)):
        yield Turn(capacity, _profile(series, restart, capacity))
        yield Turn(capacity, None)


def load_profiles(build: Build) -> None:
    """Read every weight that the schedule may call for, so that a timed search need not."""
    for series in (_MIXED[build], _CAREFUL[build]):
        for name in (series.first, *series.portfolio):
            _ = load_profile(name).mix


def peak_bytes(budget: int) -> int:
    """The most memory that the searches of one deal can take within this budget."""
    # A search sets up its tables for its whole capacity, which may be more than the budget.
    largest_attempt = min(2 * budget + 500_000, _LARGEST_CAPACITY) * tree.BYTES_PER_NODE
    # The proof takes over when a layered search runs dry, and then needs about as many positions.
    largest_proof = max(budget // 2, min(budget, 2 * _LARGEST_CAPACITY))
    return largest_attempt + exhaustive.peak_bytes(largest_proof)


@functools.lru_cache(maxsize=128)
def _profile(series: _Series, restart: int, capacity: int) -> Profile:
    if restart == 0:
        return load_profile(series.first)
    portfolio = series.portfolio
    name = portfolio[(restart - 1) % len(portfolio)]
    profile = load_profile(name)
    if name in portfolio[: restart - 1]:
        profile = profile.varied(restart, _SPREAD)
    doublings = (capacity // _TUNED_CAPACITY).bit_length()
    trust = 1 + series.trust_step * doublings
    profile = profile.scaled({"crowd_same_waste": 1 + _CROWDING_STEP * doublings, "put_off": trust})
    width = max(profile.first_width, capacity * layered.WIDTH_UNIT // _POSITIONS_PER_WIDTH)
    share = round(profile.network_share * trust)
    return replace(profile, first_width=width, network_share=share)
