"""Charts of the fair player's results."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from reports.charts.style import (
    FAINT,
    SPREAD_KEY,
    Chart,
    Row,
    annotate,
    draw_spreads,
    finish,
    game_row,
    row_chart,
)
from reports.dataset import Dataset
from reports.words import interval, percent

Fields = dict[str, Any]


def draw(dataset: Dataset, summary: Fields) -> Iterator[Chart]:
    samples = summary["fair_play"]
    rows = [_row(dataset, sample, samples) for sample in samples]
    yield _beside_winnability(rows, samples, summary["games"])
    yield _scores(dataset, rows)
    counts = Counter(game for game, _ in {(each["game"], each["face_down"]) for each in samples})
    if varied := [pair for pair in zip(rows, samples, strict=True) if counts[pair[1]["game"]] > 1]:
        yield _variations([row for row, _ in varied], [sample for _, sample in varied])


def _row(dataset: Dataset, sample: Fields, samples: list[Fields]) -> Row:
    row = game_row(dataset.games[sample["game"]])
    details = [f"{sample['face_down']} down"]
    for key, word in (("effort", "effort"), ("player_version", "player")):
        if len({each[key] for each in samples}) > 1:
            details.append(f"{word} {sample[key]}")
    return row._replace(label=f"{row.label}\n{', '.join(details)}")


def _draw_rates(axes: Axes, rows: list[Row], samples: list[Fields]) -> str:
    for place, (row, sample) in enumerate(zip(rows, samples, strict=True)):
        rate = sample["won"] / sample["deals"]
        axes.plot(
            sample["interval"], [place] * 2, "-|", color=row.colour, linewidth=3, markersize=9
        )
        axes.plot(rate, place, "o", color=row.colour, markersize=7)
        annotate(axes, percent(rate), rate, place)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return "; ".join(
        f"{row.label}: {interval(sample['interval'])}"
        for row, sample in zip(rows, samples, strict=True)
    )


def _beside_winnability(rows: list[Row], samples: list[Fields], games: Fields) -> Chart:
    figure, axes = row_chart("Won without peeking", "Share of games won, with 95% interval", rows)
    alt = _draw_rates(axes, rows, samples)
    marks = [
        axes.plot(
            games[sample["game"]]["interval"], [place + 0.25] * 2, "-s", color=FAINT, markersize=4
        )
        for place, sample in enumerate(samples)
        if sample["game"] in games
    ]
    if marks:
        figure.legend(
            marks[0], ["Winnable, knowing every card"], loc="outside lower right", frameon=False
        )
        figure.set_figheight(figure.get_figheight() + 0.3)
    axes.set_xlim(-0.05, 1.05)
    caption = (
        "What this player achieved in one try a deal. The best possible play is at least as good."
    )
    return finish("fair_rates", figure, caption, alt)


def _scores(dataset: Dataset, rows: list[Row]) -> Chart:
    """Of the games not won, if there are any: with the wins in, every median would be 104."""
    lost = [sample.games.score[sample.games.won == 0] for sample in dataset.fair]
    samples = [
        scores if len(scores) else sample.games.score
        for scores, sample in zip(lost, dataset.fair, strict=True)
    ]
    figure, axes = row_chart("Scores in fair games not won", "Cards home, of 104", rows)
    alt = draw_spreads(axes, rows, samples)
    axes.set_xlim(0, 108)
    return finish("fair_scores", figure, f"{SPREAD_KEY} A row at 104 won every game.", alt)


def _variations(rows: list[Row], samples: list[Fields]) -> Chart:
    figure, axes = row_chart(
        "What face-down cards cost", "Share won without peeking, 95% interval", rows
    )
    alt = _draw_rates(axes, rows, samples)
    axes.margins(x=0.12)
    axes.locator_params(axis="x", nbins=5)
    caption = (
        "Face-down cards change no legal move, so they matter only to a player who cannot peek."
    )
    return finish("fair_variations", figure, caption, alt)
