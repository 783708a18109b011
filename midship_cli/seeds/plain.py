"""Seeds in plain text: titles, and then items with separators between them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from midship_cli.seeds.items import (
    COMMENT,
    GROUPED,
    is_item,
    parse_cell,
    parse_item,
    range_ends,
    ungrouped,
)
from midship_cli.seeds.tables import DELIMITERS, Doubts, Header
from solver import InputError
from solver.errors import quoted
from solver.game.deals import parse_seed

_PADDING = DELIMITERS + " \u00a0"
_ITEM = re.compile(r"[^\s,;|]+")
_LABEL = re.compile(r"^seeds?\s*[:=]\s*(?=[(\[{]?#?(ms)?[0-9])", re.IGNORECASE)
# It begins with a word. `12x`, `ms24` and `24 oops` are not titles.
_TITLE = re.compile(r"(?!#?ms[0-9])\W*[^\W\d_].*[^\W\d_]{2}|sep=", re.IGNORECASE)
_ROUNDED = re.compile(r"[0-9][.,][0-9]+e\+?[0-9]", re.IGNORECASE)
_NEVER_THOUSANDS = re.compile(r"[;|\t]|,\s")
_RANGE_AMONG_COMMAS = re.compile(r"(?<![^,])[0-9]{1,21}-[0-9]{1,3}(?:,[0-9]{3}){1,6}(?![^,])")
_BRACKETS = ("()", "[]", "{}")


class _Line(NamedTuple):
    number: int
    text: str
    is_quoted: bool


def plain_ranges(lines: list[str], heading: Header | None, doubts: Doubts) -> Iterator[range]:
    """`heading` is that of a lone column, below which there are no titles."""
    body = list(_content(lines, heading.line if heading else 0))
    if not heading:
        body = _below_titles(body, doubts)
    _drop_brackets(body)
    one_a_line = heading is not None and heading.names != ["seeds"]
    for line in body:
        try:
            if line.is_quoted and GROUPED.fullmatch(line.text):
                yield parse_cell(line.text)
                continue
            if _ROUNDED.search(line.text):
                parse_seed(line.text)  # Refuses it, before a decimal comma can split it.
            text = "-".join(range_ends(line.text))
            for stretch in _stretches(text):
                if doubt := _thousands_doubt(stretch, one_a_line and stretch == text):
                    doubts.append((line.number, doubt))
            yield from map(parse_item, _ITEM.findall(text))
        except InputError as error:
            raise InputError(f"line {line.number}: {error}") from None


def _content(lines: list[str], skipped: int) -> Iterator[_Line]:
    for number, line in enumerate(lines[skipped:], skipped + 1):
        uncommented = COMMENT.sub("", line).strip(_PADDING)
        if text := _LABEL.sub("", uncommented.replace('"', " ").strip(_PADDING)):
            yield _Line(number, text, uncommented == f'"{text}"')


def _below_titles(lines: list[_Line], doubts: Doubts) -> list[_Line]:
    count = next((at for at, line in enumerate(lines) if not _TITLE.match(line.text)), len(lines))
    titles, body = lines[:count], lines[count:]
    for title in titles:
        if re.search("[0-9]", title.text):
            doubts.append((title.number, f"{quoted(title.text)} is read as a title, not as seeds"))
    if titles and body:
        _question_title(titles[-1], body, doubts)
    return body


def _question_title(title: _Line, body: list[_Line], doubts: Doubts) -> None:
    """A title with the shape of the lines below it may be a table's header."""
    if any(title.text.count(mark) == body[0].text.count(mark) > 0 for mark in DELIMITERS):
        raise InputError(
            f"line {body[0].number}: no column of {quoted(title.text)} is called seed: rename one"
        )
    words = title.text.lower().split()
    widths = [len(line.text.split()) for line in body if "," not in line.text]
    if len(words) > 1 and widths.count(len(words)) >= (1 if "seed" in words else 2):
        doubt = (
            f"{quoted(title.text)} is read as a title with only seeds below it, not as a header: "
            "for a table, put commas between the columns and call one seed"
        )
        doubts.append((title.number, doubt))


def _drop_brackets(body: list[_Line]) -> None:
    """One pair only, around the whole list: a pair on each line would be rows of a table."""
    if body and body[0].text[0] + body[-1].text[-1] in _BRACKETS:
        body[0] = body[0]._replace(text=body[0].text[1:].strip(_PADDING))
        body[-1] = body[-1]._replace(text=body[-1].text[:-1].strip(_PADDING))


def _stretches(text: str) -> Iterator[str]:
    """Each part of a line that could be one item with thousands separators."""
    for part in _NEVER_THOUSANDS.split(text):
        yield part.strip()
        if len(words := part.split()) > 1:
            yield from words
        for word in words:
            yield from (span for span in _RANGE_AMONG_COMMAS.findall(word) if span != word)


def _thousands_doubt(stretch: str, must_be_one: bool) -> str | None:
    """Several seeds is the reading we keep, unless nobody would write several seeds so."""
    ends = stretch.split("-")
    grouped = [
        match for end in ends if not end.startswith("0") and (match := GROUPED.fullmatch(end))
    ]
    if not grouped or not is_item(joined := "-".join(map(ungrouped, ends))):
        return None
    separator = grouped[0][1]
    pieces = stretch.split(separator)
    several = quoted(", ".join(pieces))
    if (
        (must_be_one and len(ends) == 1)
        or separator in ".'"
        or any(map(_is_unlikely_item, pieces))
        or (len(ends) == 1 and separator != " " and len(pieces[0]) < 3)
    ):
        raise InputError(
            f"{quoted(stretch)} could be one {'seed' if len(ends) == 1 else 'range'} or several, "
            f"{joined} or {several}: "
            "drop the thousands separators, or put a comma and a space between seeds"
        )
    return f"{quoted(stretch)} is read as {several}, not as {joined}"


def _is_unlikely_item(piece: str) -> bool:
    """`050`, `1-1` and `500-2` are what is left of numbers cut at their separators."""
    ends = piece.split("-")
    return piece.startswith("0") or not is_item(piece) or len(set(ends)) < len(ends)
