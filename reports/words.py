"""Numbers as people read them."""

import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from reports.intervals import Estimate
from solver.words import capitalised

if TYPE_CHECKING:  # It takes a second to import.
    from reports.statistics import PairedWins


class Percents:
    """One precision for shares that stand together: enough that only all is 100%, and none 0%."""

    def __init__(self, shares: Iterable[float]) -> None:
        self._decimals = _decimals((100 * min(each, 1 - each) for each in shares), default=0)

    def __call__(self, share: float, rounding: Callable[[float], int] = round) -> str:
        if share in (0, 1):
            return f"{share:.0%}"
        scale = 10**self._decimals
        return f"{rounding(round(100 * share * scale, 6)) / scale:.{self._decimals}f}%"

    def interval(self, estimate: Estimate) -> str:
        """Rounded outward, so that it never looks narrower than it is."""
        if estimate.low == estimate.high:
            return "-"
        return f"{self(estimate.low, math.floor)} to {self(estimate.high, math.ceil)}"

    @classmethod
    def for_all(cls, estimates: Iterable[Estimate]) -> "Percents":
        return cls(share for each in estimates for share in each[:3])


def span(share: Estimate) -> str:
    """An interval in whole numbers, where a chart has little room."""
    low, high = math.floor(100 * share.low), math.ceil(100 * share.high)
    return f"{low}-{high}%" if share.low < share.high else "-"


def points(test: "PairedWins") -> tuple[str, str]:
    """The difference between the two rates, and its interval, neither end of which rounds to 0."""
    figures = [100 * each for each in test.difference[:3]]
    decimals = _decimals(map(abs, figures[1:]))
    value, low, high = (f"{round(each, decimals) + 0:+.{decimals}f}" for each in figures)
    return value, f"{low} to {high}"


def lead(test: "PairedWins") -> str:
    """The same for the side that is clearly ahead."""
    value, *ends = (abs(100 * each) for each in test.difference[:3])
    (low, high), decimals = sorted(ends), _decimals(ends)
    likely = f"very likely {low:.{decimals}f} to {high:.{decimals}f}"
    return f"{value:.{decimals}f} more wins in 100 ({likely})"


def times(ratio: Estimate) -> tuple[str, str]:
    """Likewise for a ratio, neither end of which rounds to 1."""
    ends = [end for end in ratio.ends if 0 < end < math.inf]
    decimals = _decimals([*ends, *(abs(end - 1) for end in ends)]) * (ratio.low < 10)
    value, low, high = (f"{each:,.{decimals}f}" for each in ratio[:3])
    interval = f"{low} to {high}" if ratio.high < math.inf else f"at least {low}"
    return "over " * ratio.at_least + value, interval


def _decimals(sizes: Iterable[float], default: int = 1) -> int:
    needed = (math.ceil(round(-math.log10(size), 6)) for size in sizes if size > 0)
    return max((max(1, min(7, each)) for each in needed), default=default)


def p_value(test: "PairedWins") -> str:
    """Rounded down, so that it stays on its own side of 0.05."""
    return "<0.001" if test.p_value < 0.001 else f"{math.floor(1000 * test.p_value) / 1000:.3f}"


def bracketed(figure: tuple[str, str]) -> str:
    return "{} ({})".format(*figure)


def counted(count: int) -> str:
    return f"{count:,} {'is' if count == 1 else 'are'}"


def sentences(clauses: Iterable[str]) -> str:
    return " ".join(f"{capitalised(clause)}." for clause in clauses)
