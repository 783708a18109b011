"""A grid of small bars: a row for each game, and a column for each question."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from reports.charts.theme import FAINT, LINE, MARGIN, PALE, WIDTH, Canvas, form
from reports.section import Picture

_GAP = 0.12
_THICKNESS = 0.09


class Bar(NamedTuple):
    figure: str
    note: str
    length: float  # From 0 to 1.
    doubt: float = 0  # How much further it may reach.
    has_track: bool = True  # Whether the full length means anything.


class BarRow(NamedTuple):
    label: str
    colour: str
    bars: Sequence[Bar | None]


@form
def grid(title: str, columns: Mapping[str, Sequence[str]], rows: Sequence[BarRow]) -> Picture:
    """A column has a heading, and two lines of explanation."""
    chart, width = Canvas(""), (WIDTH - 2 * MARGIN + _GAP) / len(columns) - _GAP
    lefts = [MARGIN + column * (width + _GAP) for column in range(len(columns))]
    for left, (heading, notes) in zip(lefts, columns.items(), strict=True):
        chart.write(left, chart.height, heading, weight="bold")
        for line, note in enumerate(notes, 1):
            chart.write(left, chart.height + line * LINE, note, size=8.5, color=FAINT)
    chart.height = top = chart.height + 3.3 * LINE
    drawn, doubts = [], []
    for label, colour, bars in rows:
        chart.paragraph(label, weight="bold")
        level = chart.height + LINE + _THICKNESS / 2 + 0.01
        for left, bar in zip(lefts, bars, strict=True):
            if bar is None:
                chart.write(left, chart.height, "not measured", size=8.5, color=FAINT)
                continue
            chart.write(left, chart.height, bar.figure)
            chart.write(left + width, chart.height, bar.note, size=8.5, ha="right", color=FAINT)
            drawn += [
                (level, width * bar.has_track, left, PALE),
                (level, width * bar.length, left, colour),
            ]
            if bar.doubt:
                doubts.append((level, width * bar.doubt, left + width * bar.length, colour))
        chart.height += LINE + _THICKNESS + 0.12
    panel = chart.axes(0, top, WIDTH, chart.height - top)
    levels, lengths, starts, fills = zip(*drawn, strict=True)
    panel.barh(levels, lengths, _THICKNESS, starts, color=fills)
    for level, length, start, colour in doubts:
        panel.barh(level, length, _THICKNESS, start, fill=False, ec=colour, lw=0.6, hatch="/////")
    panel.set(xlim=(0, WIDTH), ylim=(chart.height, top))
    panel.set_axis_off()
    chart.title = title
    return chart.finish(
        f"{row.label}: "
        + ", ".join(
            f"{name} {bar.figure}" for name, bar in zip(columns, row.bars, strict=True) if bar
        )
        for row in rows
    )
