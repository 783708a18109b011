"""What the charts share: one colour a game, and layouts that hold one row or sixteen."""

import io
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from reports.dataset import Game

# Okabe and Ito's colours without their yellow, then Paul Tol's: both are made for colour-blind
# readers. Sixteen hues cannot all be told apart, so every mark is labelled by name as well.
_COLOURS = (
    *("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#332288"),
    *("#882255", "#999933", "#44AA99", "#AA4499", "#117733", "#CC6677", "#663333", "#777777"),
)
INK = "#222222"
FAINT = "#666666"
WIDTH_INCHES = 6.4


class Chart(NamedTuple):
    name: str
    caption: str
    alt: str
    png: bytes


class Row(NamedTuple):
    """One labelled line of a chart that has a line for each game or setting."""

    label: str
    colour: str


def colour_of(game: Game) -> str:
    return _COLOURS[game.order % len(_COLOURS)]


def game_row(game: Game) -> Row:
    return Row(game.name.replace(",build=", ",\nbuild="), colour_of(game))


def new_figure(title: str, height: float) -> Figure:
    figure = Figure(figsize=(WIDTH_INCHES, height), layout="constrained")
    figure.suptitle(title, x=0.01, ha="left", fontsize=13, fontweight="bold", color=INK)
    return figure


def tidy(axes: Axes, xlabel: str) -> Axes:
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#e4e4e4")
    axes.set_axisbelow(True)
    axes.tick_params(labelsize=11)
    axes.set_xlabel(xlabel, fontsize=11)
    return axes


def label_rows(axes: Axes, rows: Sequence[Row]) -> None:
    axes.set_yticks(range(len(rows)), [row.label for row in rows])
    axes.set_ylim(len(rows) - 0.5, -0.7)
    axes.tick_params(axis="y", length=0)
    axes.grid(False, axis="y")


def row_chart(title: str, xlabel: str, rows: Sequence[Row]) -> tuple[Figure, Axes]:
    figure = new_figure(title, 1.3 + (0.55 if len(rows) < 7 else 0.42) * len(rows))
    axes = tidy(figure.subplots(), xlabel)
    label_rows(axes, rows)
    return figure, axes


def log_counts(axes: Axes) -> None:
    """A logarithmic x axis in plain numbers: 100, 10k, 1M."""
    axes.set_xscale("log")
    low, high = axes.get_xlim()
    axes.xaxis.set_major_locator(LogLocator(subs=(1,) if high > 200 * low else (1, 2, 5)))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: short_number(value)))
    axes.xaxis.set_minor_formatter(NullFormatter())


def short_number(value: float) -> str:
    for size, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if value >= size:
            return f"{value / size:g}{suffix}"
    return f"{value:g}"


def draw_spreads(axes: Axes, rows: Sequence[Row], samples: Sequence["pd.Series[int]"]) -> str:
    """Boxes for the middle half, lines for 5% to 95%, ticks at the extremes. Returns alt text."""
    spoken = []
    for place, (row, sample) in enumerate(zip(rows, samples, strict=True)):
        least, low, lower, median, upper, high, most = np.percentile(
            sample.to_numpy(float), [0, 5, 25, 50, 75, 95, 100]
        )
        axes.plot([least, most], [place] * 2, ":|", color=row.colour, linewidth=0.8)
        axes.plot([low, high], [place] * 2, color=row.colour, linewidth=2)
        axes.plot(
            [lower, upper], [place] * 2, color=row.colour, linewidth=10, solid_capstyle="butt"
        )
        axes.plot(median, place, "o", color="white", markeredgecolor=INK, markersize=6)
        annotate(axes, f"{median:,.0f}", median, place)
        spoken.append(f"{row.label}: median {median:,.0f}, from {least:,.0f} to {most:,.0f}")
    return "; ".join(spoken)


def annotate(axes: Axes, text: str, x: float, y: float, align: str = "center") -> None:
    """A figure just above its mark."""
    axes.annotate(
        text, (x, y), (0, 7), textcoords="offset points", ha=align, fontsize=10, color=INK
    )


def finish(name: str, figure: Figure, caption: str, alt: str) -> Chart:
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=150, facecolor="white", metadata={"Software": None})
    return Chart(
        name, caption, f"{figure.get_suptitle()}. {alt}.".replace("\n", " "), png.getvalue()
    )


SPREAD_KEY = (
    "The dot is the median, the box holds the middle half, the solid line 90%, "
    "and the dotted line the rest."
)
