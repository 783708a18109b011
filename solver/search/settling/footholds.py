"""The positions from which a hunt may go on, and whose turn it is."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from solver.search.settling.following import Reached

_BAND = 4  # Footholds whose depths are within so many first moves share their turns.
_TRIES = 2  # From each foothold, before any has more.
_TRY_WORTH = 12  # In first moves that play is known to make.
_ANOTHER_TRY = 0.3  # The chance of one, for a position that has its piles arranged anew.


@dataclass
class Foothold:
    """A position of real play that the formula has not ruled out."""

    reached: Reached
    order: list[int]  # A model's, which begins as play did.
    stop: int = 0  # How far along that order play is known to get.
    tries: int = 0

    @property
    def depth(self) -> int:
        return len(self.reached.first_moves)


class Footholds:
    """It keeps only the latest of those with the same copies moved, in the same pass."""

    def __init__(self, random: Callable[[], float]) -> None:
        self._random = random
        self._by_moved: dict[object, Foothold] = {}
        self._turns = Counter[int]()  # By band.
        self._next: Foothold | None = None

    def __contains__(self, reached: Reached) -> bool:
        return _key(reached) in self._by_moved

    def add(self, foothold: Foothold, goes_next: bool) -> None:
        """Only a new one can go next."""
        moved = _key(foothold.reached)
        if known := self._by_moved.get(moved):
            foothold.tries = min(known.tries, _TRIES - (self._random() < _ANOTHER_TRY))
        elif goes_next:
            self._next = foothold
        self._by_moved[moved] = foothold

    def drop(self, foothold: Foothold) -> None:
        self._by_moved.pop(_key(foothold.reached), None)

    def choose(self) -> Foothold | None:
        chosen, self._next = self._next or self._most_deserving(), None
        if chosen:
            chosen.tries += 1
            self._turns[chosen.depth // _BAND] += 1
        return chosen

    def shared_choices(self, talon: Sequence[int]) -> list[tuple[int, int]]:
        """Neighbours in the talon, of which one has moved first in a foothold and one in none."""
        shared = []
        for pair in pairwise(talon):
            lines = (each.reached.first_moves for each in self._by_moved.values())
            first = {next((copy for copy in line if copy in pair), None) for line in lines}
            shared += [(a, b) for a, b in (pair, pair[::-1]) if a in first and b not in first]
        return shared

    def _most_deserving(self) -> Foothold | None:
        every = list(self._by_moved.values())
        if not (left := [each for each in every if each.tries < _TRIES] or every):
            return None
        band = max(sorted({each.depth // _BAND for each in left}), key=self._claim)
        within = (each for each in left if each.depth // _BAND == band)
        return max(within, key=lambda each: each.stop + _TRY_WORTH * (self._random() - each.tries))

    def _claim(self, band: int) -> float:
        """Deep bands get the most turns. The rest get some, as the fatal move may be early."""
        return (band + 3) ** 3 / (2 * self._turns[band] + 3) ** 2 * (0.5 + self._random())


def _key(reached: Reached) -> object:
    return frozenset(reached.first_moves), reached.position.redeals_used
