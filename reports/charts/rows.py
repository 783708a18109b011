"""Charts with a row for each game. Its words sit above its mark, or with many rows, beside it."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from reports.charts import theme
from reports.charts.theme import FAINT, INK, LINE, MARGIN, PALE, WIDTH, Canvas, form
from reports.section import Picture
from solver.words import plural

ZOOMED = "The axis is zoomed to fit, so read its numbers."
_INSET = 0.24  # Room for half of the first and last ticks' labels.
_MARK = 0.27
_FEW_ROWS, _SHORT_FIGURE, _NARROW_LABEL = 8, 18, 20
_LETTER = WIDTH / theme.CHARACTERS
_FEWEST_FOR_A_BOX = 10
_BOX = (0, 5, 25, 50, 75, 95, 100)


class Row(NamedTuple):
    label: str
    colour: str
    figure: str  # Written at the right of the label.
    marks: Sequence[float]  # What they are depends on the form.
    has_box: bool = False


class _Rows(Canvas):
    def __init__(self, title: str, axis: str, rows: Sequence[Row]) -> None:
        super().__init__(title)
        self.levels: list[float] = []
        self.alt, top = [f"{row.label}: {row.figure}" for row in rows], self.height
        longest = max(len(row.figure) for row in rows)
        is_compact = len(rows) > _FEW_ROWS and longest <= _SHORT_FIGURE
        for row in rows:
            room = _NARROW_LABEL if is_compact else theme.CHARACTERS - len(row.figure) - 3
            for line in theme.wrapped(row.label, room):
                self.write(MARGIN, self.height, line)
                self.height += LINE
            self.write(WIDTH - MARGIN, self.height - LINE, row.figure, ha="right", color=FAINT)
            self.levels.append(self.height + (-0.5 * LINE if is_compact else 0.4 * _MARK))
            self.height += MARGIN if is_compact else _MARK
        left, right = (
            (_NARROW_LABEL * _LETTER, (longest + 3) * _LETTER) if is_compact else (_INSET, _INSET)
        )
        self.panel = panel = self.axes(left, top, WIDTH - left - right, self.height - top)
        panel.set(ylim=(self.height, top), yticks=[])
        panel.spines["left"].set_visible(False)
        panel.locator_params(axis="x", nbins=2 if is_compact else 4)
        across = panel.get_yaxis_transform()
        panel.hlines(self.levels, 0, 1, PALE, linewidth=1, transform=across, zorder=0)
        self.write(WIDTH / 2, self.height + 0.25, axis, ha="center", color=FAINT)
        self.height += 0.25 + LINE


@form
def intervals(
    title: str, axis: str, rows: Sequence[Row], scale: Literal["whole", "zoomed", "points"]
) -> Picture:
    """A row's marks are a value and the ends of its interval."""
    chart = _Rows(title, axis, rows)
    panel = chart.panel
    for row, level in zip(rows, chart.levels, strict=True):
        panel.plot(row.marks[1:3], [level] * 2, "-|", color=row.colour, lw=2.5, markersize=8)
        panel.plot(row.marks[0], level, "o", color=row.colour, markersize=6, clip_on=False)
    if scale == "points":
        panel.plot([0] * len(rows), chart.levels, "|", color=FAINT, markersize=14)
        panel.xaxis.set_major_formatter(lambda share, _: f"{round(100 * share, 6) + 0:g}")
        return chart.finish(chart.alt)
    low, high = panel.get_xlim() if scale == "zoomed" else (-0.01, 1.01)
    if scale == "whole":
        panel.set_xticks([0, 0.5, 1])
    panel.set_xlim(max(low, (low - high) / 100), min(high, 1 + (high - low) / 100))
    panel.xaxis.set_major_formatter(theme.percent_tick)
    return chart.finish(chart.alt)


@form
def shares(title: str, axis: str, rows: Sequence[Row], parts: Mapping[str, str]) -> Picture:
    """A row's marks are its counts of the parts, each of which has a label and a colour."""
    chart = _Rows(title, axis, rows)
    widths = np.array([np.divide(row.marks, sum(row.marks)) for row in rows]).T
    for width, end, colour in zip(widths, widths.cumsum(0), parts.values(), strict=True):
        outline = {"ec": colour, "linewidth": 1.0 * (width > 0)}  # One deal in 1,000 still shows.
        chart.panel.barh(
            chart.levels, width, 0.13, end - width, color=colour, clip_on=False, **outline
        )
    chart.panel.set_xlim(0, 1)
    chart.panel.xaxis.set_major_formatter(theme.percent_tick)
    chart.legend((label, {"color": colour, "linewidth": 6}) for label, colour in parts.items())
    return chart.finish(chart.alt)


def spread(label: str, colour: str, sample: "pd.Series[int]") -> Row:
    values, has_box = sample.to_numpy(float), len(sample) >= _FEWEST_FOR_A_BOX
    figure = f"{'median ' * (len(sample) > 1)}{np.median(values):,.0f}"
    marks = list(map(float, np.percentile(values, _BOX) if has_box else values))
    return Row(label, colour, f"{figure} in {plural(len(sample), 'deal')}", marks, has_box)


def spread_key(rows: Sequence[Row]) -> str:
    keys = {
        True: "The white dot is the median. The box holds the middle half of the deals, the solid "
        "line 90%, and the dotted line the rest.",
        False: "Where there are few deals, each is a dot.",
    }
    return " ".join(key for boxed, key in keys.items() if any(r.has_box == boxed for r in rows))


@form
def spreads(
    title: str, axis: str, rows: Sequence[Row], scale: Literal["plain", "log", "score"]
) -> Picture:
    chart = _Rows(title, axis, rows)
    panel = chart.panel
    for (_, colour, _, marks, has_box), level in zip(rows, chart.levels, strict=True):
        if not has_box:
            panel.plot(marks, [level] * len(marks), "o", color=colour, alpha=0.6, clip_on=False)
            continue
        least, low, lower, median, upper, high, most = marks
        panel.plot([least, most], [level] * 2, ":|", color=colour, linewidth=0.8)
        panel.plot([low, high], [level] * 2, color=colour, linewidth=2)
        panel.plot([lower, upper], [level] * 2, color=colour, lw=9, solid_capstyle="butt")
        panel.plot(median, level, "o", color="#fefefe", markeredgecolor=INK, markersize=5)
    if scale == "log":
        every = [max(mark, 1) for row in rows for mark in row.marks]
        panel.set(xscale="log", xlim=(min(every) / 2, max(every) * 2))
        theme.log_counts(panel.xaxis)
    elif scale == "score":
        panel.set(xlim=(0, 104), xticks=range(0, 105, 26))
    else:
        panel.locator_params(axis="x", integer=True)
    return chart.finish(chart.alt)
