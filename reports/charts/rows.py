"""Charts with a row for each game. A row's words sit above its mark, so they never collide."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from reports.charts.style import CHARACTERS, FAINT, INK, LINE, MARGIN, PALE, WIDTH, Sheet, wrapped
from solver.words import plural

SPREAD_KEY = (
    "The dot is the median, the box holds the middle half, the solid line 90%, and the dotted "
    "line the rest. A few deals are drawn one by one."
)
_INSET = 0.24  # Room for half of the first and last ticks' labels.
_MARK = 0.27
_FEWEST_FOR_A_BOX = 10


class Row(NamedTuple):
    label: str
    colour: str
    figure: str  # Written at the right of the label.


class RowChart:
    def __init__(self, title: str, xlabel: str, rows: Sequence[Row]) -> None:
        self.rows, self.sheet = rows, Sheet(title)
        self.places: list[float] = []  # Of each mark, in the axes' units.
        sheet, top = self.sheet, self.sheet.height
        for row in rows:
            for line in wrapped(row.label, CHARACTERS - len(row.figure) - 3):
                sheet.write(MARGIN, sheet.height, line)
                sheet.height += LINE
            sheet.write(WIDTH - MARGIN, sheet.height - LINE, row.figure, ha="right", color=FAINT)
            self.places.append(sheet.height + 0.4 * _MARK)
            sheet.height += _MARK
        self.axes: Axes = sheet.axes(_INSET, top, WIDTH - 2 * _INSET, sheet.height - top)
        self.axes.set_ylim(sheet.height, top)
        self.axes.set_yticks([])
        self.axes.spines["left"].set_visible(False)
        self.axes.hlines(
            self.places,
            0,
            1,
            PALE,
            linewidth=1,
            transform=self.axes.get_yaxis_transform(),
            zorder=0,
        )
        sheet.write(WIDTH / 2, sheet.height + 0.25, xlabel, ha="center", color=FAINT)
        sheet.height += 0.25 + LINE

    @property
    def alt(self) -> str:
        return "; ".join(f"{row.label}: {row.figure}" for row in self.rows)

    def draw_intervals(self, values: Sequence[float], ends: Sequence[Sequence[float]]) -> None:
        for row, place, value, both in zip(self.rows, self.places, values, ends, strict=True):
            self.axes.plot(both, [place] * 2, "-|", color=row.colour, linewidth=2.5, markersize=8)
            self.axes.plot(value, place, "o", color=row.colour, markersize=6, clip_on=False)

    def draw_spreads(self, samples: Sequence["pd.Series[int]"]) -> None:
        plot = self.axes.plot
        for (_, colour, _), place, sample in zip(self.rows, self.places, samples, strict=True):
            values, level = sample.to_numpy(float), [place] * 2
            if len(values) < _FEWEST_FOR_A_BOX:
                plot(values, [place] * len(values), "o", color=colour, alpha=0.6, clip_on=False)
                continue
            least, low, lower, median, upper, high, most = np.percentile(
                values, [0, 5, 25, 50, 75, 95, 100]
            )
            plot([least, most], level, ":|", color=colour, linewidth=0.8)
            plot([low, high], level, color=colour, linewidth=2)
            plot([lower, upper], level, color=colour, linewidth=9, solid_capstyle="butt")
            plot(median, place, "o", color="white", markeredgecolor=INK, markersize=5)


def spread_row(label: str, colour: str, sample: "pd.Series[int]") -> Row:
    middle = "median " * (len(sample) > 1)
    return Row(label, colour, f"{middle}{sample.median():,.0f} in {plural(len(sample), 'deal')}")
