"""What the charts share. They are as narrow as a phone, and laid out in inches from the top."""

import functools
import io
import math
import re
import textwrap
import warnings
from collections.abc import Callable, Iterable
from typing import Any, ParamSpec

import matplotlib
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator

from reports.section import Picture
from solver.words import short_number

# Hues are for games alone, so everything else is one of these.
_GREYS = {"ink": "#222222", "faint": "#595959", "pale": "#dcdcdc", "paper": "#ffffff"}
INK, FAINT, PALE, PAPER = _GREYS.values()
MIDDLE = "#8c8c8c"  # Far from both ink and pale, in either theme.
UNKNOWN = "#b8860b"  # Undecided deals get a hue, since no grey stands out in both themes.
WIDTH = 4.0  # On a phone of 390 pixels, 9 points then come to over 11.
MARGIN = 0.05
LINE = 0.16
CHARACTERS = 56  # That fit across at 9 points.
_TITLE_CHARACTERS, _TITLE_LINE = 43, 0.2
_NO_PNG_NOTES = {"Software": None}
_NO_SVG_NOTES = dict.fromkeys(("Creator", "Date", "Format", "Type"))
_SETTINGS: dict[Any, Any] = {
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Arial", "Helvetica"],
    "font.size": 9,
    "text.color": INK,
    "text.parse_math": False,  # A player's name may have dollar signs.
    "svg.fonttype": "none",
    "svg.hashsalt": "midship",
    "axes.axisbelow": True,
    "axes.edgecolor": FAINT,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.color": INK,
    "ytick.color": INK,
    "grid.color": PALE,
    "hatch.linewidth": 1.2,
}

Figures = ParamSpec("Figures")


def form(draw: Callable[Figures, Picture]) -> Callable[Figures, Callable[[], Picture]]:
    """A form of chart takes its figures now, and is drawn in the theme only if it is wanted."""
    themed = matplotlib.rc_context(_SETTINGS)(draw)
    return lambda *figures, **options: functools.partial(themed, *figures, **options)


class Canvas:
    """A figure that grows downward as things are put on it."""

    def __init__(self, title: str) -> None:
        self.title, self.height = title, MARGIN
        self._texts: list[tuple[float, float, str, dict[str, Any]]] = []
        self._boxes: list[tuple[Axes, float, float, float, float]] = []
        self._samples: list[tuple[Line2D, float]] = []
        self.figure = Figure(figsize=(WIDTH, 1))
        for line in textwrap.wrap(title, _TITLE_CHARACTERS):
            self.write(MARGIN, self.height, line, size=10.5, weight="bold")
            self.height += _TITLE_LINE
        self.height += MARGIN

    def write(self, left: float, top: float, text: str, **style: Any) -> None:
        """One line. Browsers can then use a font of their own without losing its alignment."""
        self._texts.append((left, top + 0.75 * LINE, text, style))

    def paragraph(self, text: str, left: float = MARGIN, **style: Any) -> None:
        for line in wrapped(text, int(CHARACTERS * (WIDTH - left) / WIDTH)):
            self.write(left, self.height, line, **style)
            self.height += LINE

    def axes(self, left: float, top: float, width: float, height: float) -> Axes:
        axes = self.figure.add_axes((0, 0, 1, 1), facecolor="none")
        self._boxes.append((axes, left, top, width, height))
        return axes

    def legend(self, entries: Iterable[tuple[str, dict[str, Any]]]) -> None:
        """An entry a line, so that none is ever clipped."""
        for label, style in entries:
            inches = self.figure.dpi_scale_trans
            sample = Line2D([0.1, 0.25, 0.4], [0] * 3, markevery=[1], transform=inches, **style)
            self._samples.append((sample, self.height + LINE / 2))
            self.paragraph(label, left=0.48)

    def finish(self, alt: Iterable[str]) -> Picture:
        figure, height = self.figure, self.height + MARGIN
        figure.set_figheight(height)
        for axes, left, top, wide, high in self._boxes:
            axes.set_position(
                (left / WIDTH, 1 - (top + high) / height, wide / WIDTH, high / height)
            )
        for left, baseline, text, style in self._texts:
            figure.text(left / WIDTH, 1 - baseline / height, text, **style)
        for sample, middle in self._samples:
            sample.set_ydata([height - middle] * 3)
            figure.add_artist(sample)
        png, svg = io.BytesIO(), io.StringIO()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph")  # A player's name in another script.
            figure.savefig(png, format="png", dpi=220, facecolor=PAPER, metadata=_NO_PNG_NOTES)
            figure.savefig(svg, format="svg", facecolor=PAPER, metadata=_NO_SVG_NOTES)
        # With no prolog and no ids on its groups, it can stand inside the page too.
        themed = bare = re.sub(r'(?s)^.*?(?=<svg)|(?<=<g) id="[^"]*"', "", svg.getvalue())
        for name, grey in _GREYS.items():
            themed = re.sub(f"(?<=fill: |roke: ){grey}", f"var(--{name})", themed)
        return Picture(f"{self.title}. {'; '.join(alt)}.", png.getvalue(), bare, themed)


def wrapped(text: str, characters: int) -> list[str]:
    return textwrap.wrap(text, characters, max_lines=4, placeholder="...")


def log_counts(axis: Axis, most_ticks: int = 7) -> None:
    """A logarithmic axis in plain numbers, 100, 10k and 1M, with at least two ticks."""
    low, high = sorted(axis.get_view_interval())
    dense = high <= 10 ** (most_ticks / 3 - 0.5) * low
    if not dense and math.floor(math.log10(high)) <= math.ceil(math.log10(low)):
        low, high = 10 ** math.floor(math.log10(low)), 10 ** math.ceil(math.log10(high))
        axis.set_view_interval(low, high)
    axis.set_major_locator(LogLocator(subs=(1, 2, 5) if dense else (1,), numticks=most_ticks + 2))
    axis.set_major_formatter(FuncFormatter(lambda value, _: short_number(value)))
    axis.set_minor_locator(NullLocator())


def percent_tick(share: float, _place: float = 0) -> str:
    return f"{100 * share + 1e-12:.8f}".rstrip("0").rstrip(".") + "%"
