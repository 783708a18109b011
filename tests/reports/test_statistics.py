import math
import random
from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from reports import words
from reports.intervals import winnability
from reports.statistics import (
    Estimate,
    PairedWins,
    correlation_of_medians,
    median_interval,
    paired_ratio,
    paired_wins,
    ratio_of_medians,
)


def paired(gained, lost, deals, significance=0.05):
    return PairedWins(deals, (gained, lost), (gained, lost), significance)


def test_the_intervals_check_values():
    assert winnability(60, 30, 10).ends == pytest.approx((0.5020, 0.7811), abs=5e-5)
    assert winnability(0, 0, 0).ends == winnability(0, 0, 7).ends == (0, 1)
    assert winnability(10_000, 0, 0).ends == (pytest.approx(0.999616, abs=1e-6), 1)


def test_mcnemars_exact_test():
    first = pd.Series([True] * 9 + [False] + [True] * 50)
    second = pd.Series([False] * 9 + [True] + [True] * 50)
    test = paired_wins(first, second)
    assert (test.only, test.p_value, test.leader) == ((9, 1), pytest.approx(22 / 1024), 0)
    assert paired_wins(first, first).p_value == 1


def test_an_interval_and_its_verdict_never_disagree():
    generator = random.Random(19)
    cases = [(a, b, a + b + same) for a, b, same in product(range(11), range(4), (0, 52))]
    for _ in range(40):  # Near the edge of significance, where two methods would part.
        lost = generator.randrange(10 ** generator.randint(1, 5))
        gained = lost + round(generator.uniform(1.8, 2.8) * math.sqrt(2 * lost))
        cases.append(
            (*generator.sample([gained, lost], 2), (gained + lost) * generator.randint(1, 9))
        )
    for case in cases:
        test = paired(*case, significance=generator.choice([0.05, 0.01]))
        value, low, high, *_ = test.difference
        assert -1 <= low <= value <= high <= 1, case
        assert test.leader == (0 if low > 0 else 1 if high < 0 else None), case
        assert (test.leader is not None) == (test.p_value < test.significance)
        shown = [float(end) for end in words.points(test)[1].split(" to ")]
        assert (shown[0] > 0, shown[1] < 0) == (low > 0, high < 0), case


@pytest.mark.parametrize(("gains", "losses"), [(0.1, 0.02), (0.3, 0.3), (0.05, 0)])
def test_the_interval_of_a_difference_holds_the_truth_95_times_in_100(gains, losses):
    deals, held = 15, 0
    for gained, lost in product(range(deals + 1), repeat=2):
        counts = [gained, lost, deals - gained - lost]
        chance = counts[2] >= 0 and stats.multinomial.pmf(
            counts, deals, [gains, losses, 1 - gains - losses]
        )
        if chance > 1e-4:
            low, high = paired(gained, lost, deals).difference.ends
            held += chance * (low <= gains - losses <= high)
    assert held >= 0.95


def test_a_large_difference_is_near_the_normal_interval():
    assert paired(86, 150, 1600).difference.ends == pytest.approx((-0.0587, -0.0213), abs=1.5e-3)


def test_the_paired_ratio():
    ratio = paired_ratio(pd.Series([10, 200, 4000]), pd.Series([10, 100, 1000]))
    margin = 2 ** (4.302653 / 3**0.5)
    assert ratio[:3] == pytest.approx((2, 2 / margin, 2 * margin))


def test_the_medians_interval():
    assert median_interval(pd.Series(range(1, 101))) == (40, 61)
    assert median_interval(pd.Series([7])) == (7, 7)


@pytest.mark.parametrize(
    ("shares", "spelled"),
    [
        ((0.995, 0.92), "99.5% 92.0%"),
        ((1, 0.999999, 0.5), "100% 99.9999% 50.0000%"),
        ((0, 0.00001), "0% 0.001%"),
        ((1, 0), "100% 0%"),
    ],
)
def test_shares_side_by_side_have_one_precision_and_never_round_to_all_or_none(shares, spelled):
    assert " ".join(map(words.Percents(shares), shares)) == spelled


def test_an_interval_is_rounded_outward():
    estimate = Estimate(0.6, 0.50209, 0.78111, 100)
    assert words.Percents(estimate.ends).interval(estimate) == "50.2% to 78.2%"


@pytest.mark.parametrize("shared", [0, 3])
def test_the_interval_of_a_ratio_of_medians_holds_it(shared):
    random, held = np.random.default_rng(7), 0
    for _ in range(200):
        common = shared * random.normal(size=80)
        sides = [pd.Series(size * np.exp(common + random.normal(size=80))) for size in (600, 200)]
        medians = (Estimate(each.median(), *median_interval(each), 80) for each in sides)
        ratio = ratio_of_medians(*medians, correlation_of_medians(*sides))
        held += ratio.low <= 3 <= ratio.high
    assert 186 <= held < 200
