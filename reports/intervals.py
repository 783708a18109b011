"""The interval of a rate. It needs no library, so that `solve` can print one without a wait."""

import math
from statistics import NormalDist
from typing import NamedTuple

SIGNIFICANCE = 0.05
_FEW = 0.01  # With more undecided than this, the share won measures the budget.


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    deals: int
    at_least: bool = False  # The value is only a lower bound, such as a median past the budget.

    @property
    def ends(self) -> tuple[float, float]:
        return self.low, self.high

    @property
    def bare(self) -> "Estimate":
        """With no interval, for deals that are no sample of anything."""
        return self._replace(low=self.value, high=self.value, at_least=False)


def wilson(successes: int, trials: int) -> tuple[float, float]:
    if trials == 0:
        return 0.0, 1.0
    z = NormalDist().inv_cdf(1 - SIGNIFICANCE / 2)
    margin = z * math.sqrt(z * z + 4 * successes * (trials - successes) / trials)
    low, high = ((2 * successes + z * z + m) / (2 * (trials + z * z)) for m in (-margin, margin))
    return low if successes else 0.0, high if successes < trials else 1.0


def winnability(won: int, lost: int, undecided: int) -> Estimate:
    """95%. The low end counts every undecided deal as lost, and the high end counts each as won."""
    deals = won + lost + undecided
    low, high = wilson(won, deals)[0], wilson(won + undecided, deals)[1]
    return Estimate(won / max(1, deals), low, high, deals, at_least=undecided > _FEW * deals)
