"""index.html: one file, with its charts inside it."""

from collections.abc import Iterator, Sequence
from typing import Any

import jinja2

from reports import findings, headings, headline, tables, text, tips, walks
from reports.charts.experiments import name_of
from reports.charts.style import Chart
from reports.dataset import Dataset
from reports.standings import standings, sweeps
from reports.words import PROOF_NAMES
from solver.words import listing

Fields = dict[str, Any]

_SEEDS_SHOWN = 200


def render(dataset: Dataset, summary: Fields, charts: Sequence[Chart]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    # House rules' names are too long for a phone's table, and cannot be broken.
    long_names = {name: title for name, title in summary["titles"].items() if "=" in name}
    environment.filters["short"] = lambda name: long_names.get(name, name)
    environment.globals |= {
        "charts": {chart.name: chart for chart in charts},
        "summary": summary,
        "tables": tables,
    }
    return environment.get_template("index.html").render(
        games=dataset.games,
        headline=headline,
        headings=headings,
        findings=findings,
        text=text,
        tips=tips,
        walks=walks,
        chart_name=name_of,
        sweeps=sweeps(standings(summary)),
        undecided=list(text.undecided(summary, _SEEDS_SHOWN)),
        lost=list(_losses(summary)),
    )


def _losses(summary: Fields) -> Iterator[tuple[str, str, str]]:
    """A game, a proof, and the first deals that it proved lost."""
    for key, whose in (("games", ""), ("own_games", "your own deals of ")):
        for name, game in summary[key].items():
            names = text.names_of(game["lost_seeds"][:_SEEDS_SHOWN], own=bool(whose))
            listed = list(zip(names, game["lost_proofs"], strict=False))
            for proof, count in game["lost_by"].items():
                if seeds := [seed for seed, used in listed if used == proof]:
                    shown = listing(seeds, _SEEDS_SHOWN) + " ..." * (count > len(seeds))
                    yield whose + summary["titles"][name], PROOF_NAMES[proof], shown
