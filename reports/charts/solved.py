"""Charts of the solver's results."""

from collections.abc import Iterator
from typing import Any

from matplotlib.ticker import NullLocator, PercentFormatter

from reports.charts import budgets
from reports.charts.style import (
    SPREAD_KEY,
    Chart,
    annotate,
    draw_spreads,
    finish,
    game_row,
    label_rows,
    log_counts,
    new_figure,
    row_chart,
    tidy,
)
from reports.dataset import OUTCOMES, WON, Dataset
from reports.words import interval


def draw(dataset: Dataset, summary: dict[str, Any]) -> Iterator[Chart]:
    yield _intervals(dataset, summary["games"])
    yield _outcomes(dataset, summary["games"])
    yield budgets.not_won_by_budget(dataset)
    yield budgets.won_by_budget(dataset)
    yield from _spread(
        dataset,
        "effort",
        "positions",
        "Search needed to win a deal",
        "Positions searched (log scale)",
    )
    yield from _spread(
        dataset,
        "line_lengths",
        "moves",
        "Length of the winning lines",
        "Moves, with turns of the stock",
    )
    yield from _spread(
        dataset,
        "best_scores",
        "best_score",
        "Best score in deals not won",
        "Most cards home, of 104",
    )


def _intervals(dataset: Dataset, games: dict[str, Any]) -> Chart:
    rows = [game_row(dataset.games[name]) for name in games]
    figure, axes = row_chart(
        "Share of deals that can be won", "95% interval; the dot is the share proved", rows
    )
    span = 1 - min(game["interval"][0] for game in games.values())
    for place, (row, game) in enumerate(zip(rows, games.values(), strict=True)):
        axes.plot(game["interval"], [place] * 2, "-|", color=row.colour, linewidth=3, markersize=9)
        axes.plot(game["won"] / game["deals"], place, "o", color=row.colour, markersize=8)
        annotate(axes, interval(game["interval"]), 1, place, "right")
    axes.set_xlim(max(-0.02, 1 - 1.15 * span), 1 + 0.04 * span)
    axes.locator_params(axis="x", nbins=4)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    caption = (
        "The low end counts every undecided deal as lost, and the high end counts each as won. "
        "The axis is zoomed to fit, so read its numbers."
    )
    alt = "; ".join(f"{name}: {interval(game['interval'])}" for name, game in games.items())
    return finish("intervals", figure, caption, alt)


def _outcomes(dataset: Dataset, games: dict[str, Any]) -> Chart:
    rows = [game_row(dataset.games[name]) for name in games]
    figure = new_figure("Outcomes by game", 1.4 + 0.36 * len(rows))
    most = max(game["deals"] for game in games.values())
    panels = figure.subplots(1, len(OUTCOMES), sharey=True)
    for axes, outcome in zip(panels, OUTCOMES, strict=True):
        counts = [game[outcome] for game in games.values()]
        tidy(axes, "").set_title(outcome.replace("_", " "), loc="left", fontsize=11)
        axes.set_xscale("log")
        axes.set_xlim(0.5, (2 * most) ** 1.9)
        axes.barh(range(len(rows)), counts, 0.6, color=[row.colour for row in rows])
        for place, count in enumerate(counts):
            axes.text(max(count, 0.5), place, f" {count:,}", va="center", fontsize=10)
        axes.xaxis.set_major_locator(NullLocator())
        axes.xaxis.set_minor_locator(NullLocator())
        axes.spines["bottom"].set_visible(False)
        label_rows(axes, rows)
    figure.supxlabel("Deals (bar lengths on a log scale)", fontsize=11)
    alt = "; ".join(
        f"{name}: " + ", ".join(f"{game[each]:,} {each.replace('_', ' ')}" for each in OUTCOMES)
        for name, game in games.items()
    )
    caption = (
        "The log scale keeps one deal visible beside thousands. Budget exceeded is not a loss."
    )
    return finish("outcomes", figure, caption, alt)


def _spread(dataset: Dataset, name: str, column: str, title: str, xlabel: str) -> Iterator[Chart]:
    of_wins = column != "best_score"
    samples = {
        game: sample
        for game, results in dataset.results.items()
        if len(sample := results[column][(results.outcome == WON) == of_wins])
    }
    if not samples:
        return
    rows = [game_row(dataset.games[game]) for game in samples]
    figure, axes = row_chart(title, xlabel, rows)
    alt = draw_spreads(axes, rows, list(samples.values()))
    if column == "positions":
        axes.set_xscale("log")
        axes.autoscale(axis="x")
        log_counts(axes)
    elif not of_wins:
        axes.set_xlim(0, 104)
    only_wins = " Only deals that were won count, so a game's hardest may be missing."
    yield finish(name, figure, SPREAD_KEY + only_wins * (column == "positions"), alt)
