"""Charts of games played without peeking."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from reports.charts.rows import SPREAD_KEY, Row, RowChart, spread_row
from reports.charts.style import Chart, colours_of, percent_tick
from reports.dataset import Dataset
from reports.titles import setting_title
from reports.words import percent

Fields = dict[str, Any]


def draw(dataset: Dataset, summary: Fields) -> Iterator[Chart]:
    samples = summary["fair_play"]
    chart = _rates("Won without peeking", samples, summary)
    chart.axes.set_xlim(-0.01, 1.01)
    caption = "What each player achieved in one try a deal. The best play is at least as good."
    yield chart.sheet.finish("fair_rates", caption, chart.alt)
    yield from _scores(dataset, summary)
    counts = Counter(game for game, _ in {(each["game"], each["face_down"]) for each in samples})
    if varied := [sample for sample in samples if counts[sample["game"]] > 1]:
        chart = _rates("What face-down cards cost", varied, summary)
        chart.axes.locator_params(axis="x", nbins=5)
        caption = "They change no legal move, so they matter only to a player who cannot peek."
        yield chart.sheet.finish("fair_variations", caption, chart.alt)


def _rates(title: str, samples: list[Fields], summary: Fields) -> RowChart:
    rates, colours = [s["won"] / s["deals"] for s in samples], colours_of(summary["titles"])
    rows = [
        Row(setting_title(s, summary), colours[s["game"]], f"{percent(rate)} of {s['deals']:,}")
        for s, rate in zip(samples, rates, strict=True)
    ]
    chart = RowChart(title, "Share of games won, with 95% interval", rows)
    chart.draw_intervals(rates, [sample["interval"] for sample in samples])
    chart.axes.xaxis.set_major_formatter(percent_tick)
    return chart


def _scores(dataset: Dataset, summary: Fields) -> Iterator[Chart]:
    """Of the games not won: with the wins in, most medians would be 104."""
    colours, rows, samples = colours_of(summary["titles"]), [], []
    for played, fields in zip(dataset.fair, summary["fair_play"], strict=True):
        if len(scores := played.games.score[played.games.won == 0]):
            rows.append(spread_row(setting_title(fields, summary), colours[played.game], scores))
            samples.append(scores)
    if rows:
        chart = RowChart("Scores in fair games not won", "Cards home, of 104", rows)
        chart.draw_spreads(samples)
        chart.axes.set_xlim(0, 104)
        yield chart.sheet.finish("fair_scores", SPREAD_KEY, chart.alt)
