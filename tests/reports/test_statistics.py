import pandas as pd
import pytest

from reports.comparisons import compare_solved, effort_of
from reports.statistics import (
    PairedWins,
    median_interval,
    paired_difference,
    paired_ratio,
    paired_wins,
    winnability_interval,
)
from reports.words import interval, percent


def results(outcomes, start=1, positions=100, budget=1000):
    seeds = range(start, start + len(outcomes))
    return pd.DataFrame(
        {"seed": seeds, "outcome": outcomes, "positions": positions, "budget": budget}
    ).assign(won_by_prove=False)


def test_the_intervals_check_values():
    assert winnability_interval(60, 30, 10) == pytest.approx((0.5020, 0.7811), abs=5e-5)
    assert winnability_interval(0, 0, 0) == winnability_interval(0, 0, 7) == (0, 1)
    assert winnability_interval(10_000, 0, 0) == (pytest.approx(0.999616, abs=1e-6), 1)


def test_mcnemars_exact_test():
    first = pd.Series([True] * 9 + [False] + [True] * 50)
    second = pd.Series([False] * 9 + [True] + [True] * 50)
    test = paired_wins(first, second)
    assert (test.only, test.p_value, test.leader) == ((9, 1), pytest.approx(22 / 1024), 0)
    assert paired_wins(first, first).p_value == 1


def test_the_paired_ratio():
    ratio = paired_ratio(pd.Series([10, 200, 4000]), pd.Series([10, 100, 1000]))
    assert ratio == pytest.approx((2, 2 / 2 ** (4.302653 / 3**0.5), 2 * 2 ** (4.302653 / 3**0.5)))


@pytest.mark.parametrize(("rest", "leader"), [("budget_exceeded", None), ("lost", "a")])
def test_undecided_deals_never_settle_winnability(rest, leader):
    pair = compare_solved(("a", "b"), (results(["won"] * 60), results(["won"] * 30 + [rest] * 30)))
    assert pair["wins_within_budget"][-1]["leader"] == "a"
    assert pair["more_often_winnable"] == leader


def test_games_are_compared_on_shared_seeds_at_a_budget_that_both_had():
    retried = results(["won"] * 20, positions=5000, budget=9000)
    pair = compare_solved(("a", "b"), (retried, results(["budget_exceeded"] * 20, start=11)))
    (test,) = pair["wins_within_budget"]
    assert (pair["shared_seeds"], test["budget"], test["won"]) == (10, 1000, [0, 0])


def test_percentages_never_round_to_all_or_none():
    assert [percent(share) for share in (1, 0.999999, 0.5, 0.00001)] == [
        "100%",
        "99.99990%",
        "50.0%",
        "0.0010%",
    ]
    assert interval((0.50209, 0.78111)) == "50.2% to 78.2%"


def test_the_paired_difference():
    test = PairedWins((880, 944), (86, 150), 0)
    assert paired_difference(test, 1600) == pytest.approx((-0.0587, -0.0212), abs=1e-4)
    low, high = paired_difference(test, 1600, comparisons=5)
    assert (high - low) / 0.03749 == pytest.approx(2.5758 / 1.96, rel=1e-2)


def test_the_medians_interval():
    assert median_interval(pd.Series(range(1, 101))) == (40, 61)
    assert median_interval(pd.Series([7])) == (7, 7)


def test_effort_is_counted_up_to_one_budget():
    retried = results(["won"] * 3, positions=[10, 20, 9000], budget=9000)
    stopped = results(["won", "budget_exceeded"], positions=[10, 1000])
    effort = effort_of({"a": retried, "b": stopped})
    assert (effort["budget"], effort["games"]["a"]["mean_positions"]) == (1000, 1030 / 3)
    assert [game["median_positions"] for game in effort["games"].values()] == [20, None]
