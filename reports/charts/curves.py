"""Shares against the budget, with a curve for each game."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullLocator

from reports.charts import theme
from reports.charts.theme import FAINT, LINE, MARGIN, WIDTH, Canvas, form
from reports.section import Picture

_DASHES = ("-", "--", "-.", ":")  # With more games than these, each gets a panel of its own.
_LEFT = 0.62


class Curve(NamedTuple):
    label: str
    colour: str
    budgets: npt.NDArray[np.float64]
    shares: npt.NDArray[np.float64]


@form
def by_budget(title: str, curves: Sequence[Curve], least_share: float = 0) -> Picture:
    """With a `least_share`, the shares have a logarithmic scale too."""
    chart, together = Canvas(title), len(curves) <= len(_DASHES)
    panels = [_whole_panel(chart)] * len(curves) if together else _small_panels(chart, curves)
    styles = [{"color": c.colour, "linestyle": _DASHES[n * together]} for n, c in enumerate(curves)]
    least, most = min(each.budgets[0] for each in curves), max(each.budgets[-1] for each in curves)
    for curve, panel, style in zip(curves, panels, styles, strict=True):
        panel.plot(curve.budgets, curve.shares, color=curve.colour, linestyle=style["linestyle"])
        panel.set(xscale="log", xlim=(least / 1.5, most * 1.5))
        theme.log_counts(panel.xaxis, 7 if together else 3)
        if least_share:
            panel.set(yscale="log", ylim=(least_share, 1.4))
            panel.yaxis.set_major_locator(LogLocator(numticks=8 if together else 4))
            panel.yaxis.set_minor_locator(NullLocator())
        else:
            panel.set(ylim=(-0.02, 1.03), yticks=np.linspace(0, 1, 6 if together else 3))
        panel.yaxis.set_major_formatter(theme.percent_tick)
        panel.grid(True)
    axis = "Budget, in positions a deal (log scale)"
    chart.write((WIDTH + _LEFT) / 2, chart.height, axis, ha="center", color=FAINT)
    chart.height += 1.4 * LINE
    if together:
        chart.legend(zip((curve.label for curve in curves), styles, strict=True))
    return chart.finish(
        f"{each.label}: {theme.percent_tick(round(each.shares[-1], 4))} "
        f"at {each.budgets[-1]:,.0f} positions"
        for each in curves
    )


def _whole_panel(chart: Canvas) -> Axes:
    panel = chart.axes(_LEFT, chart.height, WIDTH - _LEFT - 3 * MARGIN, 1.7)
    chart.height += 1.95
    return panel


def _small_panels(chart: Canvas, curves: Sequence[Curve]) -> list[Axes]:
    panels, column = [], (WIDTH - _LEFT) / 2
    for first in range(0, len(curves), 2):
        labels = [theme.wrapped(curve.label, 24) for curve in curves[first : first + 2]]
        top = chart.height + LINE * max(map(len, labels)) + MARGIN
        for side, lines in enumerate(labels):
            left = _LEFT + side * column
            for above, line in enumerate(reversed(lines), 1):
                chart.write(left, top - MARGIN - above * LINE, line, size=8.5)
            panels.append(chart.axes(left, top, column - 7 * MARGIN, 0.7))
            panels[-1].tick_params(labelleft=not side)
        chart.height = top + 1.0
    return panels
