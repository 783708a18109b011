"""Wins against budget. The budget only stops the search, so one run gives the whole curve."""

from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullLocator

from reports.charts.style import (
    FAINT,
    LINE,
    MARGIN,
    WIDTH,
    Chart,
    Sheet,
    colours_of,
    log_counts,
    percent_tick,
    wrapped,
)
from reports.comparisons import known_up_to
from reports.dataset import WON, Dataset
from reports.words import percent
from solver.words import plural

Fields = dict[str, Any]

# What an online Midshipman's solver proved winnable. These lower bounds measure that solver.
_PUBLISHED = {"midshipman": 0.60, "indian": 0.47}
_PUBLISHED_BUDGET = 1_000_000
_POINTS = 200
_DASHES = ("-", "--", "-.", ":")  # With more games than these, each gets a panel of its own.
_LEFT = 0.62
_AXIS_LABEL = "Budget, in positions a deal (log scale)"


class _Curve(NamedTuple):
    game: str
    title: str
    colour: str
    deals: int
    budgets: npt.NDArray[np.float64]
    won: npt.NDArray[np.float64]


def not_won_by_budget(dataset: Dataset, summary: Fields) -> Chart:
    curves, sheet = _curves(dataset, summary), Sheet("Share not yet won (log scale)")
    for axes in _plot(sheet, curves, left_over=True):
        axes.set_yscale("log")
        axes.set_ylim(min(0.07, 0.5 / max(curve.deals for curve in curves)), 1.4)
        axes.yaxis.set_major_locator(LogLocator(numticks=8 if len(curves) <= len(_DASHES) else 4))
        axes.yaxis.set_major_formatter(percent_tick)
        axes.yaxis.set_minor_locator(NullLocator())
    caption = (
        "Lower is easier. A line that drops off the bottom has won every deal; any other stops at "
        "the least budget at which the search gave up on a deal."
    )
    return sheet.finish("not_won_by_budget", caption, _alt(curves))


def won_by_budget(dataset: Dataset, summary: Fields) -> Chart:
    curves, sheet = _curves(dataset, summary), Sheet("Share won within a budget")
    panels = _plot(sheet, curves, left_over=False)
    caption = "Higher is easier. A line stops at the least budget at which the search gave up."
    published = [curve for curve in curves if curve.game in _PUBLISHED and len(panels) == 1]
    for curve in published:
        share = _PUBLISHED[curve.game]
        cross: Fields = {"color": curve.colour, "marker": "x", "ls": "", "markeredgewidth": 2}
        panels[0].plot(_PUBLISHED_BUDGET, share, **cross)
        sheet.legend([(f"{curve.title}: {share:.0%} won by another solver", cross)])
    if published:
        panels[0].set_xlim(right=max(panels[0].get_xlim()[1], 1.5 * _PUBLISHED_BUDGET))
        log_counts(panels[0].xaxis)
        caption += (
            " The crosses are from an online Midshipman's rules page. They are lower bounds that "
            "measure its solver."
        )
    for axes in panels:
        axes.set_ylim(-0.02, 1.03)
        axes.set_yticks(np.linspace(0, 1, 6 if len(panels) == 1 else 3))
        axes.yaxis.set_major_formatter(percent_tick)
    return sheet.finish("won_by_budget", caption, _alt(curves))


def _curves(dataset: Dataset, summary: Fields) -> list[_Curve]:
    curves, colours = [], colours_of(summary["titles"])
    first = max(1, min(results.positions.min() for results in dataset.results.values())) / 1.5
    for game, results in dataset.results.items():
        costs = np.sort(results.positions[results.outcome == WON].to_numpy())
        budgets = np.geomspace(first, known_up_to(results), _POINTS)
        won = costs.searchsorted(budgets, side="right") / len(results)
        title = summary["titles"][game]
        curves.append(_Curve(game, title, colours[game], len(results), budgets, won))
    return curves


def _plot(sheet: Sheet, curves: list[_Curve], left_over: bool) -> list[Axes]:
    together = len(curves) <= len(_DASHES)
    panels = [_whole_panel(sheet)] if together else _small_panels(sheet, curves)
    styles: list[Fields] = []
    for index, curve in enumerate(curves):
        styles.append({"color": curve.colour, "linestyle": _DASHES[index * together]})
        shares = 1 - curve.won if left_over else curve.won
        panels[index * (not together)].plot(curve.budgets, shares, **styles[-1])
    least, most = min(each.budgets[0] for each in curves), max(each.budgets[-1] for each in curves)
    for axes in panels:
        axes.set_xscale("log")
        axes.set_xlim(least / 1.5, most * 1.5)
        log_counts(axes.xaxis, 7 if together else 3)
        axes.grid()
    sheet.write((WIDTH + _LEFT) / 2, sheet.height, _AXIS_LABEL, ha="center", color=FAINT)
    sheet.height += 1.4 * LINE
    if together:
        labels = (f"{curve.title}, {plural(curve.deals, 'deal')}" for curve in curves)
        sheet.legend(zip(labels, styles, strict=True))
    return panels


def _whole_panel(sheet: Sheet) -> Axes:
    axes = sheet.axes(_LEFT, sheet.height, WIDTH - _LEFT - 3 * MARGIN, 2.0)
    sheet.height += 2.25
    return axes


def _small_panels(sheet: Sheet, curves: list[_Curve]) -> list[Axes]:
    panels, column = [], (WIDTH - _LEFT) / 2
    for first in range(0, len(curves), 2):
        titles = [
            wrapped(f"{curve.title}, {plural(curve.deals, 'deal')}", 24)
            for curve in curves[first : first + 2]
        ]
        top = sheet.height + LINE * max(map(len, titles)) + MARGIN
        for side, lines in enumerate(titles):
            left = _LEFT + side * column
            for above, line in enumerate(reversed(lines), 1):
                sheet.write(left, top - MARGIN - above * LINE, line, size=8.5)
            panels.append(sheet.axes(left, top, column - 7 * MARGIN, 0.7))
            panels[-1].tick_params(labelleft=not side)
        sheet.height = top + 1.0
    return panels


def _alt(curves: list[_Curve]) -> str:
    return "; ".join(
        f"{curve.title}: {percent(curve.won[-1])} won within {curve.budgets[-1]:,.0f} positions"
        for curve in curves
    )
