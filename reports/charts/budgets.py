"""Wins against budget. The budget only stops the search, so one run gives the whole curve."""

from typing import NamedTuple

import numpy as np
import numpy.typing as npt
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter, PercentFormatter

from reports.charts.style import Chart, Row, finish, game_row, log_counts, new_figure, tidy
from reports.comparisons import known_up_to
from reports.dataset import WON, Dataset
from reports.words import percent

# What an online Midshipman's solver proved winnable. These lower bounds measure that solver.
_PUBLISHED = {"midshipman": 0.60, "indian": 0.47}
_PUBLISHED_BUDGET = 1_000_000
_POINTS = 400
_DASHES = ("-", "--", "-.", ":")
_MARKERS = "osD^vP*X"


class _Curve(NamedTuple):
    game: str
    row: Row
    budgets: npt.NDArray[np.float64]
    won: npt.NDArray[np.float64]


def not_won_by_budget(dataset: Dataset) -> Chart:
    figure, axes, curves = _plot(dataset, "Share not yet won, against budget", left_over=True)
    axes.set_yscale("log")
    axes.set_ylim(0.5 / max(map(len, dataset.results.values())), 1.4)
    axes.yaxis.set_major_formatter(
        FuncFormatter(lambda share, _: f"{100 * share:.10f}".rstrip("0").rstrip(".") + "%")
    )
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.set_ylabel("Deals not yet won (log scale)", fontsize=11)
    caption = (
        "Lower is easier. A line that drops off the bottom has won every deal; any other stops at "
        "the least budget that an undecided deal was given."
    )
    if _PUBLISHED.keys() & dataset.results.keys():
        caption += (
            " The crosses are another solver's published results at a million positions: 60% of "
            "Midshipman and 47% of Indian won. They are lower bounds that measure that solver."
        )
    return finish("not_won_by_budget", figure, caption, _alt(curves))


def won_by_budget(dataset: Dataset) -> Chart:
    figure, axes, curves = _plot(dataset, "Share won, against budget", left_over=False)
    axes.set_ylim(-0.02, 1.03)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set_ylabel("Deals won", fontsize=11)
    caption = (
        "The same curves on a plain scale, which shows the typical deal better than the rare one."
    )
    return finish("won_by_budget", figure, caption, _alt(curves))


def _curves(dataset: Dataset) -> list[_Curve]:
    curves = []
    for game, results in dataset.results.items():
        costs = np.sort(results.positions[results.outcome == WON].to_numpy())
        last = known_up_to(results)
        first = min(costs[0] if len(costs) else last, last) / 1.5
        budgets = np.geomspace(first, last, _POINTS)
        won = costs.searchsorted(budgets, side="right") / len(results)
        curves.append(_Curve(game, game_row(dataset.games[game]), budgets, won))
    return curves


def _plot(dataset: Dataset, title: str, left_over: bool) -> tuple[Figure, Axes, list[_Curve]]:
    curves = _curves(dataset)
    figure = new_figure(title, 4.3 + 0.13 * len(curves))
    axes = tidy(figure.subplots(), "Budget, in positions a deal (log scale)")
    axes.set_xscale("log")
    for index, curve in enumerate(curves):
        axes.plot(
            curve.budgets,
            1 - curve.won if left_over else curve.won,
            linestyle=_DASHES[index % len(_DASHES)],
            marker=_MARKERS[index % len(_MARKERS)] if len(curves) > len(_DASHES) else "",
            markevery=(17 * index % 90, 90),
            markersize=5,
            color=curve.row.colour,
            label=curve.row.label,
        )
    for curve in curves:
        if share := _PUBLISHED.get(curve.game):
            label = f"{curve.game}: {share:.0%} won by another\nsolver (a lower bound)"
            mark = 1 - share if left_over else share
            axes.plot(
                _PUBLISHED_BUDGET, mark, "x", color=curve.row.colour, markeredgewidth=2, label=label
            )
    log_counts(axes)
    figure.legend(loc="outside lower center", ncols=2, frameon=False, fontsize=10, handlelength=3)
    return figure, axes, curves


def _alt(curves: list[_Curve]) -> str:
    return "; ".join(
        f"{curve.game}: {percent(curve.won[-1])} won within {curve.budgets[-1]:,.0f} positions"
        for curve in curves
    )
