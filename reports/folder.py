"""The report's folder."""

import contextlib
import json
import tempfile
from pathlib import Path
from typing import Any

from reports import charts, page
from reports.dataset import UNDECIDED, Dataset
from reports.summary import undecided_file

_CSV_COLUMNS = ["game", "seed", "outcome", "positions", "budget", "moves", "best_score", "seconds"]


def write(folder: Path, dataset: Dataset, summary: dict[str, Any]) -> None:
    """Everything is written aside first, so a failure leaves the last report as it was."""
    drawn = list(charts.draw_all(dataset, summary))
    folder.mkdir(parents=True, exist_ok=True)
    optional = {*(f"{name}.png" for name in charts.NAMES), *_earlier_seed_lists(folder)}
    optional |= set(map(undecided_file, dataset.games))
    with tempfile.TemporaryDirectory(dir=folder, prefix=".draft-") as scratch:
        draft = Path(scratch)
        (draft / "index.html").write_text(page.render(dataset, summary, drawn), encoding="utf-8")
        (draft / "summary.json").write_text(json.dumps(summary, indent=2) + "\n")
        for chart in drawn:
            (draft / f"{chart.name}.png").write_bytes(chart.png)
        _write_results(draft, dataset)

        written = {file.name for file in draft.iterdir()}
        for name in written:
            (draft / name).replace(folder / name)
    for stale in optional - written:
        (folder / stale).unlink(missing_ok=True)


def _earlier_seed_lists(folder: Path) -> set[str]:
    """Those that the last report wrote. A file of the user's with a like name is left alone."""
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        games = json.loads((folder / "summary.json").read_text())["games"]
        return set(map(undecided_file, games)) & {file.name for file in folder.iterdir()}
    return set()


def _write_results(folder: Path, dataset: Dataset) -> None:
    with (folder / "results.csv").open("w", newline="") as file:
        file.write(",".join(_CSV_COLUMNS) + "\n")
        for game, results in dataset.results.items():
            rows = results.assign(game=game)[_CSV_COLUMNS]
            rows.to_csv(file, header=False, index=False, lineterminator="\n")
            if len(seeds := results.seed[results.outcome == UNDECIDED]):
                (folder / undecided_file(game)).write_text("".join(f"{seed}\n" for seed in seeds))
