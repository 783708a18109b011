"""Intervals and paired tests. Each verdict is read from its own interval's method."""

import math
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from scipy import optimize, special, stats

from reports.intervals import SIGNIFICANCE, Estimate, wilson

Flags: TypeAlias = "pd.Series[Any]"  # For each deal, 1 or True if it was won.

_LARGE = 30
_QUANTILES = (np.arange(2000) + 0.5) / 2000  # To integrate over a beta distribution.


def rate(wins: Flags) -> Estimate:
    return Estimate(float(wins.mean()), *wilson(int(wins.sum()), len(wins)), len(wins))


class PairedWins(NamedTuple):
    """McNemar's exact test, and Fay and Lumbard's interval, which always agrees with it."""

    deals: int
    wins: tuple[int, int]
    only: tuple[int, int]  # Deals won by this side and not by the other.
    significance: float = SIGNIFICANCE

    @property
    def p_value(self) -> float:
        return min(1.0, 2 * float(stats.binom.cdf(min(self.only), sum(self.only), 0.5)))

    @property
    def leader(self) -> int | None:
        """The side, 0 or 1, that wins more often than chance explains."""
        return int(self.only[1] > self.only[0]) if self.p_value < self.significance else None

    @property
    def difference(self) -> Estimate:
        """The first side's rate less the second's."""
        gained, lost = self.only
        low = _least_difference(gained, lost, self.deals, self.significance / 2)
        high = -_least_difference(lost, gained, self.deals, self.significance / 2)
        return Estimate((gained - lost) / max(1, self.deals), low, high, self.deals)


def paired_wins(first: Flags, second: Flags, tests: int = 1) -> PairedWins:
    """By Bonferroni's rule, so many tests' intervals all hold together 95 times in 100."""
    wins, both = (int(first.sum()), int(second.sum())), int((first & second).sum())
    return PairedWins(len(first), wins, (wins[0] - both, wins[1] - both), SIGNIFICANCE / tests)


def _least_difference(gained: int, lost: int, deals: int, risk: float) -> float:
    """The difference is the share of deals that differ, times 2b - 1 if a share b of them gain.

    Each of the two has a beta distribution of lower limits. This is a quantile of their product.
    """
    differ, same = gained + lost, deals - gained - lost
    is_positive = gained > 0 and special.betainc(gained, lost + 1, 0.5) < risk
    shape = (differ, same + 1) if is_positive else (differ + 1, same)
    if gained == 0:
        return -float(special.betaincinv(*shape, 1 - risk)) if same else -1.0
    shares = special.betaincinv(*shape, _QUANTILES) if shape[1] else np.ones(1)

    def excess_risk(difference: float) -> float:
        gaining = np.clip((1 + difference / shares) / 2, 0, 1)
        return float(special.betainc(gained, lost + 1, gaining).mean()) - risk

    return float(optimize.brentq(excess_risk, 0, 1 if is_positive else -1))


def paired_ratio(first: "pd.Series[int]", second: "pd.Series[int]") -> Estimate | None:
    """The geometric mean of first / second and its 95% interval, by Student's t on logarithms."""
    if len(first) < 2:
        return None
    logs = np.log(first.to_numpy(float) / second.to_numpy(float))
    critical = special.stdtrit(len(logs) - 1, 1 - SIGNIFICANCE / 2)
    mean, margin = logs.mean(), critical * logs.std(ddof=1) / math.sqrt(len(logs))
    return Estimate(math.exp(mean), math.exp(mean - margin), math.exp(mean + margin), len(logs))


def ratio_of_medians(first: Estimate, second: Estimate, correlation: float) -> Estimate:
    """Its interval is recovered from theirs on a log scale, by Zou and Donner's method."""

    def margin(one: float, other: float) -> float:
        if math.inf in (one, other):
            return math.inf
        one, other = math.log(one), math.log(other)
        return math.exp(math.sqrt(max(0, one**2 + other**2 - 2 * correlation * one * other)))

    ratio = first.value / second.value
    below = margin(first.value / first.low, second.high / second.value)
    above = margin(first.high / first.value, second.value / second.low)
    return Estimate(ratio, ratio / below, ratio * above, first.deals, first.at_least)


def correlation_of_medians(first: "pd.Series[int]", second: "pd.Series[int]") -> float:
    """In a large paired sample it is that of lying above them. A small one would overrate it."""
    one, other = ((each > each.median()).astype(float) for each in (first, second))
    return float(one.corr(other)) if len(one) >= _LARGE and one.any() and other.any() else 0.0


def deals_to_tell(test: PairedWins) -> float:
    """With so many, a difference like this one would be clear four times in five."""
    gained, lost = test.only
    power = (special.ndtri(1 - test.significance / 2) + special.ndtri(0.8)) ** 2
    return (
        power * test.deals * (gained + lost) / (gained - lost) ** 2 if gained != lost else math.inf
    )


def median_interval(values: "pd.Series[int]") -> tuple[float, float]:
    """95%, from order statistics. With under six values it is their whole range."""
    ordered = np.sort(values.to_numpy())
    outside = max(0, int(stats.binom.ppf(SIGNIFICANCE / 2, len(ordered), 0.5)) - 1)
    return float(ordered[outside]), float(ordered[-1 - outside])
