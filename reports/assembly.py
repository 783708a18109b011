"""A report is the answers to these questions, in this order."""

import importlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from reports import sheets
from reports.dataset import Dataset
from reports.pairs import Lineup
from reports.render.text import plain_section
from reports.section import Answer, Json, Report, Section
from reports.terms import explained

QUESTIONS = (
    *("easier", "winnable", "losses", "fair_play", "search", "sweeps", "why", "tips", "published"),
    *("own_deals", "rules"),
)
_FORMAT = 1
_FIRST_KEYS = (
    *("format", "games", "comparisons", "fair_play", "fair_comparisons", "warnings", "findings"),
    *("own_games", "own_fair_play", "own_deals", "effort", "tips", "why", "titles", "headline"),
)


def assemble(dataset: Dataset) -> Report:
    modules = (importlib.import_module(f"reports.questions.{name}") for name in QUESTIONS)
    answers: list[Answer] = [module.ask(dataset) for module in modules]
    sections = list(explained(_numbered(each for answer in answers for each in answer.sections)))
    warnings = [warning for section in sections for warning in section.warnings]
    headline = _stopped(sections[0].heading)
    summary: dict[str, Json] = dict.fromkeys(_FIRST_KEYS) | {
        "format": _FORMAT,
        "warnings": ["\n".join([text, *commands]) for text, commands in warnings],
        "findings": [text for each in sections for text in (_stopped(each.heading), *each.answer)],
        "headline": headline,
    }
    for answer in answers:
        summary |= answer.summary
    always = (sheets.results(dataset).download, sheets.fair_games(dataset).download)
    linked = (each for section in sections if section.method for each in section.method.downloads)
    downloads = list({each.name: each for each in (*always, *linked)}.values())
    return Report(_title(dataset), headline, warnings, sections, downloads, summary)


def only_answer(answer: Answer, as_json: bool) -> str:
    """For a command that asks one question: its one section, or its one entry in the summary."""
    (section,), (entries,) = explained(answer.sections), answer.summary.values()
    if as_json and isinstance(entries, list):
        return json.dumps(entries[0])
    return plain_section(section)


def _stopped(heading: str) -> str:
    return f"{heading.removesuffix('.')}."


def _title(dataset: Dataset) -> str:
    names = [game.title for game in Lineup(dataset).games or dataset.games]
    return f"{len(names)} solitaire games compared" if names[2:] else " against ".join(names)


def _numbered(sections: Iterable[Section]) -> Iterator[Section]:
    """A question may be answered twice, so the second `tips` becomes `tips_2`."""
    anchors, charts = Counter[str](), Counter[str]()

    def unique(name: str, met: Counter[str]) -> str:
        met[name] += 1
        return f"{name}_{met[name]}" if met[name] > 1 else name

    for section in sections:
        named = [chart._replace(name=unique(chart.name, charts)) for chart in section.charts]
        yield replace(section, anchor=unique(section.anchor, anchors), charts=named)
