"""Results against one rule, for games that differ in nothing else."""

from collections.abc import Iterator
from typing import Any

from matplotlib import colormaps
from matplotlib.axes import Axes

from reports import headings
from reports.charts.style import (
    COLOURS,
    FAINT,
    LINE,
    MARGIN,
    WIDTH,
    Chart,
    Sheet,
    log_counts,
    percent_tick,
)
from reports.standings import Standing, place_of, positions, standings, sweeps
from reports.titles import rule_in_words
from reports.words import percent

Fields = dict[str, Any]

_PANELS = {
    "winnable": "Proved winnable",
    "fair": "Won without peeking",
    "search": "Positions to solve a typical deal (log scale)",
}
_AXES = {
    "piles": "Piles",
    "depth": "Cards dealt to each pile",
    "face_down": "Face-down cards in each pile",
    "build": "Build rule, from strict to loose",
}
_MARKERS = "osD^vP*X"
_LEFT, _HEIGHT = 0.55, 1.05
_MOST_TICKS = 10


def draw(summary: Fields) -> Iterator[Chart]:
    for rule, series in sweeps(standings(summary)).items():
        yield _against(rule, series)


def _against(rule: str, series: list[list[Standing]]) -> Chart:
    games = [game for each in series for game in each]
    measures = [name for name in _PANELS if any(getattr(game, name) for game in games)]
    if rule == "face_down" and "fair" in measures:  # The solver sees through them.
        measures = ["fair"]
    ticks = {place_of(rule, game.rules[rule]): str(game.rules[rule]) for game in games}
    shown = sorted(ticks)[:: -(-len(ticks) // _MOST_TICKS)]
    sheet, styles = Sheet(f"What {headings.RULE_NOUNS[rule]} changes"), _styles(len(series))
    for measure in measures:
        sheet.paragraph(_PANELS[measure], weight="bold")
        axes = sheet.axes(_LEFT, sheet.height + MARGIN, WIDTH - _LEFT - MARGIN, _HEIGHT)
        sheet.height += _HEIGHT + 0.36
        for index, (each, style) in enumerate(zip(series, styles, strict=True)):
            nudge = 0.3 * ((index + 0.5) / len(series) - 0.5)  # Or intervals would hide each other.
            _draw_series(axes, rule, each, measure, nudge, style)
        axes.set_xticks(shown, [ticks[place].removesuffix("-colour") for place in shown])
        axes.set_xlim(min(ticks) - 0.45, max(ticks) + 0.45)
        _scale(axes, measure)
    sheet.write((WIDTH + _LEFT) / 2, sheet.height - MARGIN, _AXES[rule], ha="center", color=FAINT)
    sheet.height += 1.2 * LINE
    sheet.legend(zip((_held(rule, each[0]) for each in series), styles, strict=True))
    caption = "The bars are 95% intervals."
    if "winnable" in measures:
        caption += " For winnability they reach up to count every undecided deal as won."
    if "search" in measures and any(game.search and game.search.at_least for game in games):
        caption += " A hollow mark is a budget that the typical deal exceeds."
    return sheet.finish(f"by_{rule}", caption, "; ".join(_alt(game, measures) for game in games))


def _draw_series(
    axes: Axes, rule: str, games: list[Standing], measure: str, nudge: float, style: Fields
) -> None:
    found = {
        place_of(rule, game.rules[rule]) + nudge: estimate
        for game in games
        if (estimate := getattr(game, measure))
    }
    places, estimates = list(found), found.values()
    axes.plot(places, [each.value for each in estimates], **style)
    lows, highs = [each.low for each in estimates], [each.high for each in estimates]
    axes.vlines(places, lows, highs, style["color"], linewidth=1.2)
    for place in (place for place in places if found[place].at_least):
        axes.plot(place, found[place].value, **style, markerfacecolor="white")


def _scale(axes: Axes, measure: str) -> None:
    axes.grid(axis="y")
    if measure == "search":
        axes.set_yscale("log")
        low, high = axes.dataLim.intervaly
        axes.set_ylim(max(low, 1) / 1.8, max(high, 1) * 1.8)
        log_counts(axes.yaxis, 5)
    else:
        axes.locator_params(axis="y", nbins=4)
        axes.yaxis.set_major_formatter(percent_tick)
        axes.set_ylim(*axes.get_ylim())
        axes.set_yticks([tick for tick in axes.get_yticks() if _within(tick, axes)])


def _within(share: float, axes: Axes) -> bool:
    low, high = axes.get_ylim()
    return bool(max(low, 0) - 1e-9 <= share <= min(high, 1) + 1e-9)


def _styles(count: int) -> list[Fields]:
    """Past the palette, colours run along a scale, so that none is used twice."""
    scale = [colormaps["viridis"](0.9 * index / count) for index in range(count)]
    return [
        {"color": colour, "marker": _MARKERS[index % len(_MARKERS)], "markersize": 4.5, "lw": 1.2}
        for index, colour in enumerate(COLOURS[:count] if count <= len(COLOURS) else scale)
    ]


def _held(rule: str, game: Standing) -> str:
    others = (rule_in_words(name, value) for name, value in game.rules.items() if name != rule)
    return ", ".join(others).removesuffix(" building")


def _alt(game: Standing, measures: list[str]) -> str:
    figures = (
        f"{_PANELS[name].split(' (')[0].lower()} "
        + (positions(estimate) if name == "search" else percent(estimate.value))
        for name in measures
        if (estimate := getattr(game, name))
    )
    return f"{game.title}: {', '.join(figures)}"
