"""The files of a report."""

import json
from collections.abc import Iterator
from typing import Any

from reports import charts, page
from reports.dataset import UNDECIDED, Dataset
from reports.sheets import sheets_of
from reports.summary import undecided_file


def files_of(dataset: Dataset, summary: dict[str, Any]) -> Iterator[tuple[str, bytes]]:
    """Every file of a report. Yielding a new one here is all that it takes to add it."""
    drawn = list(charts.draw_all(dataset, summary))
    yield "index.html", page.render(dataset, summary, drawn).encode()
    yield "summary.json", (json.dumps(summary, indent=2) + "\n").encode()
    yield from sheets_of(dataset)
    for chart in drawn:
        yield f"{chart.name}.png", chart.png
        yield f"{chart.name}.svg", chart.svg.encode()
    for game, results in dataset.results.items():
        if len(seeds := results.seed[results.outcome == UNDECIDED]):
            yield undecided_file(game), "".join(f"{seed}\n" for seed in seeds).encode()
