"""The files of a report."""

import json
from collections.abc import Iterator
from typing import Any

from reports import charts, page
from reports.dataset import UNDECIDED, Dataset
from reports.summary import undecided_file

_CSV_COLUMNS = [
    "game",
    "seed",
    "outcome",
    "positions",
    "budget",
    "moves",
    "best_score",
    "seconds",
    "proof",
]


def files_of(dataset: Dataset, summary: dict[str, Any]) -> Iterator[tuple[str, bytes]]:
    """Every file of a report. Yielding a new one here is all that it takes to add it."""
    drawn = list(charts.draw_all(dataset, summary))
    yield "index.html", page.render(dataset, summary, drawn).encode()
    yield "summary.json", (json.dumps(summary, indent=2) + "\n").encode()
    yield "results.csv", b"".join(_csv_parts(dataset))
    for chart in drawn:
        yield f"{chart.name}.png", chart.png
    for game, results in dataset.results.items():
        if len(seeds := results.seed[results.outcome == UNDECIDED]):
            yield undecided_file(game), "".join(f"{seed}\n" for seed in seeds).encode()


def _csv_parts(dataset: Dataset) -> Iterator[bytes]:
    yield (",".join(_CSV_COLUMNS) + "\n").encode()
    for game, results in dataset.results.items():
        rows = results.assign(game=game)[_CSV_COLUMNS]
        yield rows.to_csv(header=False, index=False, lineterminator="\n").encode()
