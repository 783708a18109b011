"""The report's CSV files."""

import csv
from collections.abc import Iterable, Iterator

import pandas as pd

from reports.dataset import Dataset, FairSample

_RESULTS = ("outcome", "positions", "budget", "moves", "best_score", "seconds", "proof")
_FAIR_GAMES = ("face_down", "player", "player_version", "effort", "won", "score")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def sheets_of(dataset: Dataset) -> Iterator[tuple[str, bytes]]:
    yield "results.csv", _sheet("seed", _RESULTS, _results(dataset.results))
    yield "fair_games.csv", _sheet("seed", _FAIR_GAMES, map(_fair_games, dataset.fair))
    if dataset.own_results or dataset.own_fair:
        yield "own_results.csv", _sheet("id", _RESULTS, _results(dataset.own_results))
        yield "own_fair_games.csv", _sheet("id", _FAIR_GAMES, map(_fair_games, dataset.own_fair))


def _results(solved: dict[str, pd.DataFrame]) -> Iterator[pd.DataFrame]:
    return (rows.assign(game=game) for game, rows in solved.items())


def _fair_games(sample: FairSample) -> pd.DataFrame:
    game, face_down, effort, version, player, games = sample
    return games.assign(
        game=game,
        face_down=face_down,
        player=str(_inert(player)),
        player_version=version,
        effort=effort,
    )


def _sheet(key: str, columns: Iterable[str], frames: Iterable[pd.DataFrame]) -> bytes:
    header = ["game", key, *columns]
    parts = [(",".join(header) + "\n").encode()]
    for rows in (frame[header] for frame in frames):
        if key == "id":  # Any text may be in an id, and minimal quoting misses a lone CR.
            ids = pd.Series(list(map(_inert, rows.id)), dtype=object)
            text = rows.assign(id=ids).to_csv(
                header=False, index=False, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC
            )
        else:
            text = rows.to_csv(header=False, index=False, lineterminator="\n")
        parts.append(text.encode(errors="backslashreplace"))
    return b"".join(parts)


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula, but not after an apostrophe."""
    is_risky = isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS)
    return f"'{cell}" if is_risky else cell
