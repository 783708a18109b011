"""Figures against one rule's value, with a panel for each measure."""

from collections.abc import Sequence
from typing import NamedTuple

from matplotlib.axes import Axes

from reports.charts import theme
from reports.charts.theme import FAINT, LINE, MARGIN, PAPER, WIDTH, Canvas, form
from reports.intervals import Estimate
from reports.section import Picture

_MARKERS = "osD^vP*X"
_LEFT, _HEIGHT = 0.62, 0.9
_MOST_TICKS = 10


class Point(NamedTuple):
    place: int
    tick: str
    colour: str
    estimate: Estimate


class Line(NamedTuple):
    points: Sequence[Point]
    is_joined: bool


class Panel(NamedTuple):
    title: str
    lines: Sequence[Line]  # One for each label.
    is_share: bool


@form
def against(title: str, axis: str, panels: Sequence[Panel], labels: Sequence[str]) -> Picture:
    chart = Canvas(title)
    ticks = {p.place: p.tick for panel in panels for line in panel.lines for p in line.points}
    shown = sorted(ticks)[:: -(-len(ticks) // _MOST_TICKS)]
    markers = [_MARKERS[index % len(_MARKERS)] for index in range(len(labels))]
    for panel in panels:
        chart.paragraph(panel.title, weight="bold")
        axes = chart.axes(_LEFT, chart.height + MARGIN, WIDTH - _LEFT - MARGIN, _HEIGHT)
        chart.height += _HEIGHT + 0.36
        for index, line in enumerate(panel.lines):
            nudge = 0.3 * ((index + 0.5) / len(labels) - 0.5)  # Or intervals would hide each other.
            _draw_line(axes, line, nudge, markers[index])
        axes.set_xticks(shown, [ticks[place].removesuffix("-colour") for place in shown])
        axes.set_xlim(min(ticks) - 0.45, max(ticks) + 0.45)
        _scale(axes, panel.is_share)
    chart.write((WIDTH + _LEFT) / 2, chart.height - MARGIN, axis, ha="center", color=FAINT)
    chart.height += 1.2 * LINE
    if len(labels) > 1:
        styles = ({"color": FAINT, "marker": marker, "lw": 0.8} for marker in markers)
        chart.legend(zip(labels, styles, strict=True))
    return chart.finish(
        f"{panel.title}: "
        + ", ".join(f"{_spoken(p.estimate.value, panel.is_share)} at {p.tick}" for p in line.points)
        for panel in panels
        for line in panel.lines
    )


def _spoken(value: float, is_share: bool) -> str:
    return theme.percent_tick(round(value, 3)) if is_share else f"{value:,.0f}"


def _draw_line(axes: Axes, line: Line, nudge: float, marker: str) -> None:
    if line.is_joined:
        places = [point.place + nudge for point in line.points]
        axes.plot(places, [point.estimate.value for point in line.points], color=FAINT, lw=0.8)
    for place, _, colour, (value, low, high, _, at_least) in line.points:
        axes.vlines(place + nudge, low, high, colour, linewidth=1.5)
        fill = PAPER if at_least else colour
        axes.plot(place + nudge, value, marker, color=colour, markersize=5, markerfacecolor=fill)


def _scale(axes: Axes, is_share: bool) -> None:
    axes.grid(axis="y")
    if is_share:
        axes.locator_params(axis="y", nbins=4)
        axes.yaxis.set_major_formatter(theme.percent_tick)
        low, high = axes.get_ylim()
        ticks = [t for t in axes.get_yticks() if max(low, 0) - 1e-9 <= t <= min(high, 1) + 1e-9]
        axes.set(yticks=ticks, ylim=(low, high))
    else:
        low, high = axes.dataLim.intervaly
        axes.set(yscale="log", ylim=(max(low, 1) / 1.8, max(high, 1) * 1.8))
        theme.log_counts(axes.yaxis, 5)
