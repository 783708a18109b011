"""A report is the answers to these questions, in this order."""

import importlib.metadata
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from reports import glance, sheets
from reports.dataset import Dataset
from reports.pairs import Lineup
from reports.render.text import plain_section
from reports.sampling import solver_versions
from reports.section import Answer, Json, Report, Section
from solver.words import listing

QUESTIONS = (
    *("easier", "winnable", "losses", "fair_play", "search", "sweeps", "why", "tips", "published"),
    *("own_deals", "rules"),
)
_FORMAT = 1
_FIRST_KEYS = (
    *("format", "games", "comparisons", "fair_play", "fair_comparisons", "warnings", "findings"),
    *("own_games", "own_fair_play", "own_deals", "effort", "tips", "why", "titles", "headline"),
)
# Words that a reader may not know. Each is explained in the first section that uses it.
_TERMS = {
    r"winnable|can be won": (
        "A deal is winnable if a winning line exists for someone who knows every card. That is not "
        "a player's odds."
    ),
    r"\bpositions\b": (
        "A position is one arrangement of the cards. The number that the solver searches before it "
        "wins a deal measures how hard the deal is for it."
    ),
    r"typical": "A typical deal is the median: half of the deals take more, and half less.",
    r"\bbudget": "The budget is the most positions that the solver may search for one deal.",
    r"undecided": "An undecided deal has been neither won nor proved lost.",
    r"very likely|95%": (
        "“Very likely” gives a 95% interval, a range that holds the true figure 95 times in 100."
    ),
    r"\bseeds?\b|shuffle": (
        "A seed is a PySolFC game number, and stands for the same shuffle in every game."
    ),
    r"\bexpert": "The expert is our best player: it searches the moves that it can see.",
    r"casual player": "The casual player has a few simple habits, and never searches.",
    r"\beffort": "The expert's effort is how many positions it looks at for one decision.",
    r"\bpoints\b": "A point is one win in 100 games.",
    r"\bscores?\b": "The score is the number of cards home, of 104.",
    r"SAT solver|prove command": (
        "The prove command gives undecided deals to a SAT solver, a program that can show that no "
        "order of play leaves enough room on the piles."
    ),
}


def assemble(dataset: Dataset) -> Report:
    modules = (importlib.import_module(f"reports.questions.{name}") for name in QUESTIONS)
    answers: list[Answer] = [module.ask(dataset) for module in modules]
    sections = list(_explained(_numbered(each for answer in answers for each in answer.sections)))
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
    summary["midship_version"] = version = importlib.metadata.version("midship-cli")
    solvers = listing(solver_versions([*dataset.solved, *dataset.own_solved]), 6)
    made_by = f"midship {version}" + f", from results of solver {solvers}" * bool(solvers)
    always = (each(dataset).download for each in (glance.sheet, sheets.results, sheets.fair_games))
    linked = (each for section in sections if section.method for each in section.method.downloads)
    downloads = list({each.name: each for each in (*always, *linked)}.values())
    return Report(_title(dataset), headline, warnings, sections, downloads, summary, made_by)


def only_answer(answer: Answer, as_json: bool) -> str:
    """For a command that asks one question: its one section, or its one entry in the summary."""
    (section,), (entries,) = _explained(answer.sections), answer.summary.values()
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


def _explained(sections: Iterable[Section]) -> Iterator[Section]:
    waiting = dict(_TERMS)
    for section in sections:
        text = " ".join(_words_of(section))
        used = [term for term in waiting if re.search(term, text, re.IGNORECASE)]
        yield replace(section, terms=list(map(waiting.pop, used)))


def _words_of(section: Section) -> Iterator[str]:
    yield from (section.heading, *section.answer)
    yield from (chart.caption for chart in section.charts)
    yield from (words for each in section.tables if each.rows for words in each.header)
    yield from (note.text for note in (*section.notes, *section.warnings))
    yield from section.method[:2] if section.method else ()
