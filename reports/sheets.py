"""The report's CSV files, and the frames that have their columns."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

import pandas as pd

from reports.dataset import Dataset, Played, Sample, Solved
from reports.section import Download
from solver.play.casual import TIP_NAMES, USUAL

_RESULTS = ["outcome", "positions", "budget", "moves", "best_score", "seconds", "proof"]
_RESULTS += ["proof_answer", "proof_conflicts", "proof_seconds", "solver_version"]
_FAIR_GAMES = ["face_down", "player", "player_version", "effort", "won", "score"]
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
_ROWS_AT_ONCE = 20_000


class Sheet(NamedTuple):
    name: str
    columns: list[str]
    parts: Callable[[], Iterable[pd.DataFrame]]

    @property
    def download(self) -> Download:
        return Download(f"{self.name}.csv", self._as_csv)

    def frame(self) -> pd.DataFrame:
        parts = [part[self.columns] for part in self.parts()]
        return pd.concat(parts or [pd.DataFrame(columns=self.columns)], ignore_index=True)

    def _as_csv(self) -> bytes:
        file = io.BytesIO()
        file.write(f"{','.join(self.columns)}\n".encode())
        # Any text may be in an id, and minimal quoting misses a lone CR.
        quoting: Literal[0, 2] = csv.QUOTE_NONNUMERIC if "id" in self.columns else csv.QUOTE_MINIMAL
        for rows in self.parts():
            text = io.StringIO()  # `to_csv` takes half as long again.
            cells = zip(*(_cells(rows[name]) for name in self.columns), strict=True)
            csv.writer(text, lineterminator="\n", quoting=quoting).writerows(cells)
            file.write(text.getvalue().encode(errors="backslashreplace"))
        return file.getvalue()


def results(dataset: Dataset, own: bool = False) -> Sheet:
    return _sheet("results", _RESULTS, dataset.own_solved if own else dataset.solved, own)


def fair_games(dataset: Dataset, own: bool = False) -> Sheet:
    return _sheet("fair_games", _FAIR_GAMES, dataset.own_played if own else dataset.played, own)


def holding(sample: Sample, dataset: Dataset) -> Sheet:
    if isinstance(sample, Solved | Played):
        return (results if isinstance(sample, Solved) else fair_games)(dataset, "id" in sample.rows)
    return _sheet("tips", list(tip_trials(sample.rows[:0])), dataset.tips, own=False)


def seed_list(name: str, seeds: "pd.Series[int]") -> Download:
    return Download(name, lambda: "".join(f"{seed}\n" for seed in seeds).encode())


def tip_trials(rows: pd.DataFrame) -> "dict[str, pd.Series[int]]":
    """The first bit of `wins` is for the usual habits. Each other takes up or drops one tip."""
    return {
        f"won_{way}_{name}": rows.wins // 2 ** (number * (is_habit != (way == "with"))) % 2
        for number, (name, is_habit) in enumerate(zip(TIP_NAMES, USUAL, strict=True), 1)
        for way in ("with", "without")
    }


def pieces(sample: Sample) -> Iterator[pd.DataFrame]:
    """Its rows with every column that a sheet may want, a few thousand at a time."""
    for first in range(0, len(sample.rows), _ROWS_AT_ONCE):
        rows = sample.rows[first : first + _ROWS_AT_ONCE].assign(game=sample.game.name)
        if isinstance(sample, Played):
            name, version, effort, _ = sample.player
            rows = rows.assign(player=name, player_version=version, effort=effort)
            rows = rows.assign(face_down=sample.face_down)
        yield rows.assign(**tip_trials(rows)) if "wins" in rows else rows


def _sheet(name: str, columns: list[str], samples: Sequence[Sample], own: bool) -> Sheet:
    header = ["game", "id" if own else "seed", *columns]
    return Sheet("own_" * own + name, header, lambda: (p for s in samples for p in pieces(s)))


def _cells(column: "pd.Series[Any]") -> list[object]:
    cells: list[object] = column.to_numpy(object, na_value="").tolist()
    return list(map(_inert, cells)) if column.name in ("id", "player") else cells


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula, but not after an apostrophe."""
    is_risky = isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS)
    return f"'{cell}" if is_risky else cell
