"""A report for the terminal, and in Markdown."""

import html
import re
import textwrap
from collections.abc import Iterator

from reports.section import Note, Report, Section, Table
from solver.words import plural, text_table

_WIDTH, _LABEL_WIDTH = 80, 36
_BRIEF_WARNINGS = 2
_GLOSSARY = "What do the words mean?"


def brief(report: Report) -> str:
    """The headline and the first table. It names what else there is."""
    first, *others = (each for each in report.sections if each.method)
    tables = [table for each in report.sections for table in each.tables[:1]]
    shown, more = report.warnings[:_BRIEF_WARNINGS], len(report.warnings[_BRIEF_WARNINGS:])
    blocks = [_wrapped(Note(report.headline)), *(_wrapped(each, "Warning: ") for each in shown)]
    body: list[Note | Table] = [*map(Note, first.answer), *tables[:1], *first.notes]
    blocks += map(_plain_block, body)
    rest = [plural(len(others), "more section")] * bool(others)
    rest += [plural(more, "more warning")] * bool(more)
    return "\n\n".join([*blocks, *[f"Add --full for {' and '.join(rest)}."] * bool(rest)])


def plain(report: Report) -> str:
    lines = [_wrapped(Note(report.headline))]
    lines += (_wrapped(each, "Warning: ") for each in report.warnings)
    for section in report.sections:
        if section.heading != report.headline:
            lines.append(_underlined(section.question))
        lines += map(_plain_block, _blocks(section, section.heading != report.headline))
    terms = (_wrapped(Note(term)) for each in report.sections for term in each.terms)
    return "\n\n".join([*lines, _underlined(_GLOSSARY), "\n".join(terms)])


def plain_section(section: Section) -> str:
    warnings = (_wrapped(each, "Warning: ") for each in section.warnings)
    blocks = [*_blocks(section, with_heading=True), Note(" ".join(section.terms))]
    return "\n\n".join([*map(_plain_block, blocks), *warnings])


def markdown(report: Report) -> str:
    lines = [f"## {_escaped(report.title)}", f"**{_escaped(report.headline)}**"]
    lines += (f"> **Warning:** {_marked_down(each)}" for each in report.warnings)
    for section in report.sections:
        if section.heading != report.headline:
            lines.append(f"### {_escaped(section.question)}")
        lines += map(_marked_down, _blocks(section, section.heading != report.headline))
    terms = (f"- {_escaped(term)}" for each in report.sections for term in each.terms)
    return "\n\n".join([*lines, f"### {_GLOSSARY}", "\n".join(terms), f"Made by {report.made_by}."])


def _underlined(question: str) -> str:
    return f"\n{question}\n{'-' * len(question)}"


def _blocks(section: Section, with_heading: bool) -> Iterator[Note | Table]:
    """The answer and the main table. The page has the rest."""
    if with_heading:
        yield Note(f"{section.heading}.")
    yield from map(Note, section.answer)
    yield from section.tables[:1]
    yield from section.notes
    if section.method:
        yield Note(f"Deals: {section.method.deals}.")


def _plain_block(block: Note | Table) -> str:
    if isinstance(block, Note):
        return _wrapped(block)
    rows = [block.header]
    labels, *columns = (
        max(map(len, each)) for each in zip(block.header, *block.cells, strict=True)
    )
    # Labels give way to fit the terminal, as far as about two lines each.
    room = min(_LABEL_WIDTH, max(_WIDTH - sum(columns) - 2 * len(columns), labels // 2 + 4))
    for label, *figures in block.cells:
        *above, last = textwrap.wrap(label, room, subsequent_indent="  ")
        rows += [*([line] + [""] * len(figures) for line in above), [last, *figures]]
    return f"{block.caption}:\n{text_table(rows)}"


def _wrapped(note: Note, label: str = "") -> str:
    """A command stays on one line, for copying."""
    lines = textwrap.wrap(label + note.text, _WIDTH, break_on_hyphens=False, break_long_words=False)
    return "\n".join([*lines, *(f"  {command}" for command in note.commands)])


def _marked_down(block: Note | Table) -> str:
    if isinstance(block, Note):
        code = ["", "```", *block.commands, "```"] if block.commands else []
        return "\n".join([_escaped(block.text), *code])
    header, *body = ([*map(_escaped, row)] for row in (block.header, *block.cells))
    rule = [":--", *["--:"] * (len(header) - 1)]
    return f"{_escaped(block.caption)}:\n\n" + "\n".join(
        f"| {' | '.join(row)} |" for row in (header, rule, *body)
    )


def _escaped(text: str) -> str:
    """Ids and players' names are the user's text. An underscore inside a word is harmless."""
    return re.sub(r"[\\`*\[\]|]|\b_|_\b", r"\\\g<0>", html.escape(text, quote=False))
