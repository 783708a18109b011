"""Charts of the solver's results."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from reports.charts import budgets
from reports.charts.rows import SPREAD_KEY, Row, RowChart, spread_row
from reports.charts.style import COLOURS, Chart, colours_of, log_counts, percent_tick
from reports.dataset import LOST, UNDECIDED, WON, Dataset
from reports.words import interval
from solver.words import plural

Fields = dict[str, Any]

_OUTCOME_COLOURS = {WON: COLOURS[2], UNDECIDED: "#bbbbbb", LOST: COLOURS[1]}
# By a chart's name: its column, its title and its axis.
_SPREADS = {
    "effort": ("positions", "Search needed to win a deal", "Positions searched (log scale)"),
    "line_lengths": ("moves", "Length of the winning lines", "Moves, with turns of the stock"),
    "best_scores": ("best_score", "Best score in deals not won", "Most cards home, of 104"),
}


def draw(dataset: Dataset, summary: Fields) -> Iterator[Chart]:
    yield _intervals(summary)
    yield _outcomes(summary)
    yield budgets.not_won_by_budget(dataset, summary)
    yield budgets.won_by_budget(dataset, summary)
    for name in _SPREADS:
        yield from _spread(dataset, summary, name)


def _intervals(summary: Fields) -> Chart:
    games, colours = summary["games"], colours_of(summary["titles"])
    rows = [
        Row(
            f"{summary['titles'][name]}, {plural(game['deals'], 'deal')}",
            colours[name],
            interval(game["interval"]),
        )
        for name, game in games.items()
    ]
    chart = RowChart("Share of deals that can be won", "95% interval; the dot is proved", rows)
    ends = [game["interval"] for game in games.values()]
    chart.draw_intervals([game["won"] / game["deals"] for game in games.values()], ends)
    span = 1 - min(low for low, _ in ends)
    chart.axes.set_xlim(max(-0.01, 1 - 1.15 * span), 1 + 0.01 * span)
    chart.axes.locator_params(axis="x", nbins=4)
    chart.axes.xaxis.set_major_formatter(percent_tick)
    caption = (
        "The low end counts every undecided deal as lost, and the high end counts each as won. "
        "The axis is zoomed to fit, so read its numbers."
    )
    return chart.sheet.finish("intervals", caption, chart.alt)


def _outcomes(summary: Fields) -> Chart:
    games = summary["games"]
    rows = [
        Row(summary["titles"][name], "", " / ".join(f"{game[each]:,}" for each in _OUTCOME_COLOURS))
        for name, game in games.items()
    ]
    chart = RowChart("Deals won / undecided / lost", "Share of the deals tried", rows)
    lefts = [0.0] * len(rows)
    for outcome, colour in _OUTCOME_COLOURS.items():
        shares = [game[outcome] / game["deals"] for game in games.values()]
        chart.axes.barh(chart.places, shares, 0.13, lefts, color=colour)
        lefts = [left + share for left, share in zip(lefts, shares, strict=True)]
    chart.axes.set_xlim(0, 1)
    chart.axes.xaxis.set_major_formatter(percent_tick)
    labels = ("won", "undecided: the budget was exceeded", "proved lost")
    styles = ({"color": colour, "linewidth": 6} for colour in _OUTCOME_COLOURS.values())
    chart.sheet.legend(zip(labels, styles, strict=True))
    return chart.sheet.finish("outcomes", "An undecided deal is not a loss.", chart.alt)


def _sample(results: pd.DataFrame, column: str, of_wins: bool) -> "pd.Series[int]":
    chosen = (results.outcome == WON) == of_wins
    if column == "positions":  # What the search alone would have needed is not known.
        chosen &= ~results.won_by_prove
    return results[column][chosen]


def _spread(dataset: Dataset, summary: Fields, name: str) -> Iterator[Chart]:
    column, title, xlabel = _SPREADS[name]
    of_wins, colours = column != "best_score", colours_of(summary["titles"])
    samples = {
        game: sample
        for game, results in dataset.results.items()
        if len(sample := _sample(results, column, of_wins))
    }
    if not samples:
        return
    rows = [spread_row(summary["titles"][g], colours[g], each) for g, each in samples.items()]
    chart = RowChart(title, xlabel, rows)
    chart.draw_spreads(list(samples.values()))
    caption = SPREAD_KEY
    if column == "positions":
        chart.axes.set_xscale("log")
        least = min(each.min() for each in samples.values())
        most = max(each.max() for each in samples.values())
        chart.axes.set_xlim(max(least, 1) / 2, max(most, 1) * 2)
        log_counts(chart.axes.xaxis)
        caption += " Only deals that the search won count, so a game's hardest may be missing."
    elif not of_wins:
        chart.axes.set_xlim(0, 104)
    else:
        chart.axes.locator_params(axis="x", nbins=6, integer=True)
    yield chart.sheet.finish(name, caption, chart.alt)
