"""A set of seeds, kept as ranges so that a hundred million take no more memory than ten."""

import bisect
from collections.abc import Iterable, Iterator
from itertools import chain

from solver import InputError

MAX_COUNT = 10**12
_RANGES_SHOWN = 8


class SeedSet:
    def __init__(self, ranges: Iterable[range], listed: bool = False) -> None:
        self.listed = listed  # Chosen by someone, so perhaps not a fair sample.
        self.ranges: list[range] = []
        for span in sorted(ranges, key=lambda span: span.start):
            if self.ranges and span.start <= self.ranges[-1].stop:
                last = self.ranges.pop()
                span = range(last.start, max(last.stop, span.stop))
            self.ranges.append(span)
        self.count = sum(span.stop - span.start for span in self.ranges)
        if self.count > MAX_COUNT:
            raise InputError(f"that is {self.count:,} seeds: the limit for one run is 10^12")

    @classmethod
    def of(cls, seeds: Iterable[int]) -> "SeedSet":
        return cls((range(seed, seed + 1) for seed in seeds), listed=True)

    @classmethod
    def union(cls, sets: Iterable["SeedSet"]) -> "SeedSet":
        return cls((span for each in sets for span in each.ranges), listed=True)

    @property
    def first(self) -> int:
        return self.ranges[0].start

    @property
    def last(self) -> int:
        return self.ranges[-1].stop - 1

    def __iter__(self) -> Iterator[int]:
        return chain.from_iterable(self.ranges)

    def __contains__(self, seed: int) -> bool:
        after = bisect.bisect(self.ranges, seed, key=lambda span: span.start)
        return after > 0 and seed in self.ranges[after - 1]

    def abridged(self) -> str:
        """`5, 8, 13-20`, without the middle of a long list."""
        if len(self.ranges) <= _RANGES_SHOWN:
            return ", ".join(map(_spelled, self.ranges))
        first = map(_spelled, self.ranges[: _RANGES_SHOWN - 2])
        return ", ".join([*first, "...", _spelled(self.ranges[-1])])


def _spelled(span: range) -> str:
    return ", ".join(map(str, span)) if len(span) <= 2 else f"{span.start}-{span[-1]}"
