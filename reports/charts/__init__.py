"""The report's charts. A chart that has no data is left out."""

from collections.abc import Iterator
from typing import Any

from reports.charts import fair, solved
from reports.charts.style import Chart
from reports.dataset import Dataset

# Every name that `draw_all` can give a chart, so that a stale one can be cleared away.
NAMES = (
    "intervals",
    "outcomes",
    "not_won_by_budget",
    "won_by_budget",
    "effort",
    "line_lengths",
    "best_scores",
    "fair_rates",
    "fair_scores",
    "fair_variations",
)


def draw_all(dataset: Dataset, summary: dict[str, Any]) -> Iterator[Chart]:
    if dataset.results:
        yield from solved.draw(dataset, summary)
    if dataset.fair:
        yield from fair.draw(dataset, summary)
