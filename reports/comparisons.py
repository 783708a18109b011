"""Two games, or two ways of playing, on the seeds that both have. One seed is one shuffle."""

from typing import Any

import pandas as pd

from reports.dataset import LOST, UNDECIDED, WON, FairSample
from reports.statistics import PairedWins, median_interval, paired_ratio, paired_wins

_SMALLER_BUDGETS = (10_000, 100_000, 1_000_000)


def _given_up(results: pd.DataFrame) -> "pd.Series[bool]":
    """The deals that a larger budget might have won, at a cost that is not known."""
    return (results.outcome == UNDECIDED) | results.won_by_prove


def known_up_to(results: pd.DataFrame) -> int:
    """The largest budget at which it is known, for every deal, whether it was won."""
    given_up = results.budget[_given_up(results)]
    return int(given_up.min() if len(given_up) else results.budget.max())


def median_positions(results: pd.DataFrame) -> float | None:
    """None if so many deals ran out of budget that the median may be higher."""
    return _exact(results, float(results.positions.median()))


def effort_of(solved: dict[str, pd.DataFrame]) -> dict[str, Any]:
    """Means count every deal up to one budget: the least at which any deal was given up."""
    cut_short = [rows for rows in solved.values() if _given_up(rows).any()]
    budget = min(map(known_up_to, cut_short), default=None)
    return {
        "budget": budget,
        "games": {
            name: {
                "mean_positions": float(rows.positions.clip(upper=budget).mean()),
                "median_positions": median_positions(rows),
                "median_interval": [_exact(rows, end) for end in median_interval(rows.positions)],
                "known_up_to": known_up_to(rows),
            }
            for name, rows in solved.items()
        },
    }


def _exact(results: pd.DataFrame, quantile: float) -> float | None:
    # An even count's median can be half an undecided deal's budget, and so look exact.
    next_up = results.positions[results.positions >= quantile].min()
    return None if _given_up(results).any() and next_up >= known_up_to(results) else quantile


def compare_solved(
    names: tuple[str, str], frames: tuple[pd.DataFrame, pd.DataFrame]
) -> dict[str, Any]:
    first, second = _paired(*frames)
    comparison: dict[str, Any] = {"games": list(names), "shared_seeds": len(first)}
    if first.empty:
        return comparison
    budget = known_up_to(
        pd.concat([side[["outcome", "budget", "won_by_prove"]] for side in (first, second)])
    )
    budgets = [*(smaller for smaller in _SMALLER_BUDGETS if smaller < budget), budget]
    # Or the game that had the smaller budget would keep only its cheap wins, and look easier.
    both_won = _won_within(first, budget) & _won_within(second, budget)
    ratio = paired_ratio(first.positions[both_won], second.positions[both_won])
    return comparison | {
        "more_often_winnable": _more_often_winnable(names, first, second),
        "wins_within_budget": [
            {"budget": each}
            | _test_fields(names, paired_wins(_won_within(first, each), _won_within(second, each)))
            for each in budgets
        ],
        "effort_ratio": ratio
        and {"seeds": int(both_won.sum()), "ratio": ratio[0], "interval": list(ratio[1:])},
    }


def compare_fair(one: FairSample, other: FairSample) -> dict[str, Any]:
    first, second = _paired(one.games, other.games)
    test = paired_wins(first.won == 1, second.won == 1)
    return {
        "games": [one.game, other.game],
        "face_down": [one.face_down, other.face_down],
        "effort": one.effort,
        "player_version": one.player_version,
        "shared_seeds": len(first),
        "won": list(test.wins),
        "won_only": list(test.only),
        "p_value": test.p_value,
        "leader": test.leader,
        "player": [one.player, other.player],
        "efforts": [one.effort, other.effort],
        "player_versions": [one.player_version, other.player_version],
    }


def _paired(first: pd.DataFrame, second: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Both are in order of seed, so filtering lines them up."""
    return (
        first[first.seed.isin(second.seed)].reset_index(drop=True),
        second[second.seed.isin(first.seed)].reset_index(drop=True),
    )


def _won_within(results: pd.DataFrame, budget: int) -> "pd.Series[bool]":
    return (results.outcome == WON) & (results.positions <= budget)


def _more_often_winnable(
    names: tuple[str, str], first: pd.DataFrame, second: pd.DataFrame
) -> str | None:
    """A game leads only if it still would with every undecided deal turning out against it."""
    for name, ahead, behind in ((names[0], first, second), (names[1], second, first)):
        if paired_wins(ahead.outcome == WON, behind.outcome != LOST).leader == 0:
            return name
    return None


def _test_fields(names: tuple[str, str], test: PairedWins) -> dict[str, Any]:
    return {
        "won": list(test.wins),
        "won_only": list(test.only),
        "p_value": test.p_value,
        "leader": None if test.leader is None else names[test.leader],
    }
