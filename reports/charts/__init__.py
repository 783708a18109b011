"""The report's charts. A chart that has no data is left out."""

from collections.abc import Iterator
from typing import Any

import matplotlib

from reports.charts import experiments, fair, overview, solved, style, sweeps
from reports.charts.style import Chart
from reports.dataset import Dataset


def draw_all(dataset: Dataset, summary: dict[str, Any]) -> list[Chart]:
    with matplotlib.rc_context(style.SETTINGS):
        return list(_charts(dataset, summary))


def _charts(dataset: Dataset, summary: dict[str, Any]) -> Iterator[Chart]:
    yield from overview.draw(summary)
    if dataset.results:
        yield from solved.draw(dataset, summary)
    if dataset.fair:
        yield from fair.draw(dataset, summary)
    yield from sweeps.draw(summary)
    yield from experiments.draw(summary)
