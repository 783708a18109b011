"""index.html: one file, with its charts inside it."""

import base64
from collections.abc import Iterator, Sequence
from typing import Any

import jinja2

from reports import tables, text
from reports.charts.style import Chart
from reports.dataset import Dataset
from reports.words import PROOF_NAMES, listing, title

_SEEDS_SHOWN = 200
_MOST_GAMES_IN_TITLE = 3


def render(dataset: Dataset, summary: dict[str, Any], charts: Sequence[Chart]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"base64": lambda data: base64.b64encode(data).decode(), "game": title}
    return environment.get_template("index.html").render(
        heading=_heading(list(dataset.games)),
        games=dataset.games,
        summary=summary,
        charts={chart.name: chart for chart in charts},
        tables=tables,
        winnable_means=text.WINNABLE_MEANS,
        undecided=list(text.undecided(summary, _SEEDS_SHOWN)),
        lost=list(_losses(summary)),
    )


def _losses(summary: dict[str, Any]) -> Iterator[tuple[str, str, str]]:
    """A game, a proof, and the first seeds that it proved lost."""
    for name, game in summary["games"].items():
        listed = list(zip(game["lost_seeds"], game["lost_proofs"], strict=True))[:_SEEDS_SHOWN]
        for proof, count in game["lost_by"].items():
            if seeds := [seed for seed, used in listed if used == proof]:
                more = " ..." * (count > len(seeds))
                yield name, PROOF_NAMES[proof], listing(seeds, _SEEDS_SHOWN) + more


def _heading(games: list[str]) -> str:
    if len(games) > _MOST_GAMES_IN_TITLE:
        return f"{len(games)} solitaire games compared"
    if len(games) == 1:
        return f"How often can {title(games[0])} be won?"
    return " against ".join(map(title, games))
