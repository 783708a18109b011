"""Knowing a report of the first release, which wrote no manifest, by what its files hold."""

import base64
import contextlib
import csv
import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

_RELEASED_OUTCOMES = ("won", "lost", "budget_exceeded")
_RELEASED_SUMMARY_KEYS = {
    *("format", "games", "comparisons", "fair_play", "fair_comparisons", "warnings", "findings")
}
_RELEASED_CHARTS = (
    *("intervals", "outcomes", "not_won_by_budget", "won_by_budget", "effort", "line_lengths"),
    *("best_scores", "fair_rates", "fair_scores", "fair_variations"),
)
_RELEASED_CSV_HEADER = b"game,seed,outcome,positions,budget,moves,best_score,seconds\n"
_RELEASED_PAGE = (b"<!DOCTYPE html>", b"<p>A seed is a PySolFC game number.", b"</html>")


def recognise(folder: Path, read: Callable[[Path], bytes]) -> Iterator[str]:
    """Each file must agree with another: the page embeds the charts, the summary counts rows."""
    html = read(folder / "index.html").strip()
    opening, sentence, ending = _RELEASED_PAGE
    if html.startswith(opening) and sentence in html and html.endswith(ending):
        yield "index.html"
        for name in (f"{chart}.png" for chart in _RELEASED_CHARTS):
            if b'base64,%b"' % base64.b64encode(read(folder / name)) in html:
                yield name
    with contextlib.suppress(
        ValueError, LookupError, TypeError, AttributeError, RecursionError, csv.Error
    ):
        summary = json.loads(read(folder / "summary.json"))
        if summary.keys() != _RELEASED_SUMMARY_KEYS or summary["format"] != 1:
            return
        yield "summary.json"
        for game, figures in summary["games"].items():
            name = f"undecided-{game.replace('=', '').replace(',', '-')}.txt"
            if _lists_the_undecided(read(folder / name), figures):
                yield name
        if _has_the_summarised_rows(read(folder / "results.csv"), summary["games"]):
            yield "results.csv"


def _lists_the_undecided(data: bytes, figures: Mapping[str, Any]) -> bool:
    seeds = data.splitlines()
    first = [str(seed).encode() for seed in figures["undecided_seeds"]]
    return bool(seeds) and len(seeds) == figures["budget_exceeded"] and seeds[: len(first)] == first


def _has_the_summarised_rows(data: bytes, games: Mapping[str, Any]) -> bool:
    if not data.startswith(_RELEASED_CSV_HEADER):
        return False
    rows = csv.reader(data.decode().splitlines()[1:])
    counted = Counter((game, outcome) for game, _, outcome, _, _, _, _, _ in rows)
    return counted == Counter(
        {(g, each): games[g][each] for g in games for each in _RELEASED_OUTCOMES}
    )
