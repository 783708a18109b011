"""Intervals and paired tests."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special, stats

SIGNIFICANCE = 0.05


def wilson(successes: int, trials: int) -> tuple[float, float]:
    if trials == 0:
        return 0.0, 1.0
    low, high = stats.binomtest(successes, trials).proportion_ci(1 - SIGNIFICANCE, method="wilson")
    return float(low), float(high)


def winnability_interval(won: int, lost: int, undecided: int) -> tuple[float, float]:
    """95%. The low end counts every undecided deal as lost, and the high end counts each as won."""
    deals = won + lost + undecided
    return wilson(won, deals)[0], wilson(won + undecided, deals)[1]


class PairedWins(NamedTuple):
    wins: tuple[int, int]
    only: tuple[int, int]  # Seeds won by this side and not by the other.
    p_value: float

    @property
    def leader(self) -> int | None:
        """The side, 0 or 1, that wins more often than chance explains."""
        return int(self.only[1] > self.only[0]) if self.p_value < SIGNIFICANCE else None


def paired_wins(first: "pd.Series[bool]", second: "pd.Series[bool]") -> PairedWins:
    """McNemar's exact test: only the seeds on which the two sides differ say anything."""
    only = int((first & ~second).sum()), int((second & ~first).sum())
    p_value = float(stats.binomtest(only[0], sum(only)).pvalue) if any(only) else 1.0
    return PairedWins((int(first.sum()), int(second.sum())), only, p_value)


def paired_ratio(
    first: "pd.Series[int]", second: "pd.Series[int]"
) -> tuple[float, float, float] | None:
    """The geometric mean of first / second and its 95% interval, by Student's t on logarithms."""
    if len(first) < 2:
        return None
    logs = np.log(first.to_numpy(float) / second.to_numpy(float))
    critical = special.stdtrit(len(logs) - 1, 1 - SIGNIFICANCE / 2)
    margin = critical * logs.std(ddof=1) / math.sqrt(len(logs))
    mean = logs.mean()
    return math.exp(mean), math.exp(mean - margin), math.exp(mean + margin)


def paired_difference(test: PairedWins, deals: int, comparisons: int = 1) -> tuple[float, float]:
    """An interval for the first side's rate less the second's, by Agresti and Min.

    By Bonferroni's rule, so many comparisons' intervals all hold together 95 times in 100.
    """
    gained, lost, trials = test.only[0] + 0.5, test.only[1] + 0.5, deals + 2
    critical = special.ndtri(1 - SIGNIFICANCE / comparisons / 2)
    margin = float(critical) * math.sqrt(gained + lost - (gained - lost) ** 2 / trials) / trials
    centre = (gained - lost) / trials
    return max(-1.0, centre - margin), min(1.0, centre + margin)


def median_interval(values: "pd.Series[int]") -> tuple[float, float]:
    """95%, from order statistics. With under six values it is their whole range."""
    ordered = np.sort(values.to_numpy(float))
    outside = max(0, int(stats.binom.ppf(SIGNIFICANCE / 2, len(ordered), 0.5)) - 1)
    return float(ordered[outside]), float(ordered[-1 - outside])
