"""Seeds in plain text: titles, and then items with separators between them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from midship_cli.formats.seed_items import (
    COMMENT,
    GROUPED,
    is_item,
    parse_item,
    range_ends,
    ungrouped,
)
from midship_cli.formats.seed_tables import DELIMITERS, NAMED_SEED, Header
from solver import InputError
from solver.errors import quoted
from solver.game.deals import parse_seed

_PADDING = DELIMITERS + " \u00a0"
_ITEM = re.compile(r"[^\s,;|]+")
_LABEL = re.compile(r"^seeds?\s*[:=]\s*(?=[(\[{]?#?(ms)?[0-9])", re.IGNORECASE)
# It begins with a word. `12x`, `ms24` and `24 oops` are not titles.
_TITLE = re.compile(r"(?!#?ms[0-9])\W*[^\W\d_].*[^\W\d_]{2}|sep=", re.IGNORECASE)
# A number that ends it, is a cell of its own, or follows a word such as "seed".
_SEED_IN_TITLE = re.compile(rf"{NAMED_SEED.pattern}|\d[\W_]*+\Z|(\D:|[,;|\t]) ?\d++[,;|\t]", re.I)
_ROUNDED = re.compile(r"[0-9][.,][0-9]+e\+?[0-9]", re.IGNORECASE)
_NEVER_THOUSANDS = re.compile(r"[;|\t]|,\s")
_RANGE_AMONG_COMMAS = re.compile(r"(?<![^,])[0-9]{1,21}-[0-9]{1,3}(?:,[0-9]{3}){1,6}(?![^,])")
_BRACKETS = ("()", "[]", "{}")


class _Line(NamedTuple):
    number: int
    text: str


def plain_ranges(lines: list[str], heading: Header | None) -> Iterator[range]:
    """`heading` is that of a lone column, below which there are no titles."""
    body = list(_content(lines, heading.line if heading else 0))
    if not heading:
        body = _below_titles(body)
    _drop_brackets(body)
    for line in body:
        try:
            if _ROUNDED.search(line.text):
                parse_seed(line.text)  # Refuses it, before a decimal comma can split it.
            text = "-".join(range_ends(line.text))
            for stretch in _stretches(text):
                _check_no_thousands(stretch)
            yield from map(parse_item, _ITEM.findall(text))
        except InputError as error:
            raise InputError(f"line {line.number}: {error}") from None


def _content(lines: list[str], skipped: int) -> Iterator[_Line]:
    for number, line in enumerate(lines[skipped:], skipped + 1):
        uncommented = COMMENT.sub("", line).strip(_PADDING)
        if text := _LABEL.sub("", uncommented.replace('"', " ").strip(_PADDING)):
            is_cell = skipped and uncommented == f'"{text}"' and not text.endswith(".000")
            yield _Line(number, ungrouped(text) if is_cell else text)


def _below_titles(lines: list[_Line]) -> list[_Line]:
    count = next((at for at, line in enumerate(lines) if not _TITLE.match(line.text)), len(lines))
    titles, body = lines[:count], lines[count:]
    for title in (title for title in titles if _SEED_IN_TITLE.search(title.text)):
        raise InputError(
            f"line {title.number}: {quoted(title.text)} may be a title or hold a seed: "
            "write a seed without the words, or put # and a space before a title"
        )
    if titles and body and _may_head(titles[-1].text, body):
        raise InputError(
            f"line {titles[-1].number}: {quoted(titles[-1].text)} may be a header, but no column "
            "between commas is called seed: mend it, or put # and a space before a title"
        )
    return body


def _may_head(title: str, body: list[_Line]) -> bool:
    """A title with the shape of the lines below it may be a table's header."""
    words = title.lower().split()
    if any(title.count(mark) == body[0].text.count(mark) > 0 for mark in DELIMITERS):
        return True
    widths = [len(line.text.split()) for line in body if "," not in line.text]
    return len(words) > 1 and widths.count(len(words)) >= (1 if "seed" in words else 2)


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


def _check_no_thousands(stretch: str) -> None:
    ends = stretch.split("-")
    grouped = [
        match for end in ends if not end.startswith("0") and (match := GROUPED.fullmatch(end))
    ]
    if grouped and is_item(joined := "-".join(map(ungrouped, ends))):
        several = ", ".join(stretch.split(grouped[0][1])).removesuffix(", 000")
        raise InputError(
            f"{quoted(stretch)} could be one {'seed' if len(ends) == 1 else 'range'} or several, "
            f"{joined} or {quoted(several)}: "
            "drop the thousands separators, or put a comma and a space between seeds"
        )
