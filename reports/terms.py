"""The words that a reader may not know. Each is explained in the first section that uses it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from reports.section import Section

_TERMS = {
    r"winnable|can be won": (
        "A deal is winnable if a winning line exists for someone who knows every card. That is not "
        "a player's odds."
    ),
    r"\bpositions\b": (
        "A position is one arrangement of the cards. The number that the solver searches before it "
        "wins a deal measures how hard the deal is for it."
    ),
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


def explained(sections: Iterable[Section]) -> Iterator[Section]:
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
