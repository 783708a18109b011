"""Seeds in plain text or a CSV, as people and spreadsheets save them."""

import csv
import logging
import re
from collections.abc import Iterator
from typing import NamedTuple

from solver import InputError
from solver.errors import quoted
from solver.game.deals import parse_seed

log = logging.getLogger(__name__)

_HEADER_WITHIN = 20  # Lines of titles and comments that may come before a CSV's header.
_DELIMITERS = ",;\t|"
_PADDING = _DELIMITERS + " \u00a0"
_SEED_HEADING = re.compile(r"seeds?|seed[ _]?(number|no\.?|id|#)", re.IGNORECASE)
_SEEDS_LABEL = re.compile(r"^seeds?\s*[:=]\s*(?=#?(ms)?[0-9])", re.IGNORECASE)
_TOTAL = re.compile(r"(grand |sub)?totals?:?|sum:?", re.IGNORECASE)
_COMMENT = re.compile(r"#(\s.*)?$")
_RANGE_MARK = re.compile(r"\s*(?:-|\u2013|\.\.)\s*")
_GROUPED = re.compile(r"[0-9]{1,3}([,. '\u00a0\u202f])[0-9]{3}(\1[0-9]{3})*")


class _Header(NamedTuple):
    line: int  # Counted from 1.
    delimiter: str
    names: list[str]
    seed_column: int


def ranges_in(lines: list[str]) -> Iterator[tuple[str, range]]:
    """Each range, with what a CSV's `game` column says of it."""
    header = _find_header(lines)
    if header and len(header.names) > 1:
        return _csv_ranges(lines, header)
    return (("", span) for span in _listed_ranges(lines, header.line if header else 0))


def _listed_ranges(lines: list[str], header_line: int) -> Iterator[range]:
    may_be_title, title = not header_line, ""
    for number, line in enumerate(lines[header_line:], header_line + 1):
        uncommented = _COMMENT.sub("", line).strip(_PADDING)
        content = _SEEDS_LABEL.sub("", uncommented.replace('"', " ").strip(_PADDING))
        if may_be_title and _is_title(content):
            title = content
            if re.search("[0-9]", content):
                log.warning("Line %d is taken as a title, not as seeds.", number)
        elif content:
            try:
                if may_be_title and _heads_columns(title, content):
                    raise InputError(f"no column of {quoted(title)} is called seed: rename one")
                may_be_title = False
                if uncommented == f'"{content}"' and _GROUPED.fullmatch(content):
                    yield _cell_range(content)
                else:
                    yield from _plain_ranges(content)
            except InputError as error:
                raise InputError(f"line {number}: {error}") from None


def _heads_columns(title: str, row: str) -> bool:
    return any(title.count(mark) == row.count(mark) > 0 for mark in _DELIMITERS)


def _find_header(lines: list[str]) -> _Header | None:
    for number, line in enumerate(lines[:_HEADER_WITHIN], 1):
        if _COMMENT.match(line.strip()) or len(line) > csv.field_size_limit():
            continue
        delimiter = max(_DELIMITERS, key=line.count)
        cells = [cell.strip(' "') for cell in next(csv.reader([line], delimiter=delimiter), [])]
        for column, cell in enumerate(cells):
            if _SEED_HEADING.fullmatch(cell) and not any(map(str.isdigit, cells)):
                return _Header(number, delimiter, [name.lower() for name in cells], column)
    return None


def _csv_ranges(lines: list[str], header: _Header) -> Iterator[tuple[str, range]]:
    # Strict, or an unclosed quote would swallow the rest of the file in silence.
    rows = csv.reader(
        lines[header.line :], delimiter=header.delimiter, skipinitialspace=True, strict=True
    )
    game_column = header.names.index("game") if "game" in header.names else None
    try:
        for row in rows:
            cells = [cell.strip() for cell in row] + [""] * (len(header.names) - len(row))
            if not any(cells) or _COMMENT.match(cells[0]) or _TOTAL.fullmatch(cells[0]):
                continue
            if not (cell := cells[header.seed_column]):
                raise InputError("the seed column is empty")
            if not _SEED_HEADING.fullmatch(cell):  # Joined files repeat their header.
                yield "" if game_column is None else cells[game_column], _cell_range(cell)
    except (InputError, csv.Error) as error:
        raise InputError(f"line {header.line + rows.line_num}: {error}") from None


def _cell_range(cell: str) -> range:
    """A cell holds one seed, so its separators can only be thousands."""
    return _range(re.sub(r"\D", "", cell) if _GROUPED.fullmatch(cell) else cell)


def _plain_ranges(content: str) -> Iterator[range]:
    if re.search(r"[0-9][.,][0-9]+e\+?[0-9]", content, re.IGNORECASE):
        parse_seed(content)  # Refuses it as rounded, before a decimal comma can split it.
    words = re.findall(r"[^\s,;|]+", _RANGE_MARK.sub("-", content))
    for part in (content, *content.replace(";", " ").split()):
        if (grouped := _GROUPED.fullmatch(part)) and _may_be_thousands(part, grouped[1]):
            raise InputError(
                f"{quoted(part)} could be one seed or several: "
                "drop the thousands separators, or put a comma and a space between seeds"
            )
    yield from map(_range, words)


def _may_be_thousands(text: str, separator: str) -> bool:
    """`100,200,300` reads as a list, but `1,000` and `100,000` may not be one."""
    groups = text.split(separator)
    return any(group[0] == "0" for group in groups) or (separator != " " and len(groups[0]) < 3)


def _range(word: str) -> range:
    # Spreadsheets guard text with ' or ="", and pandas writes 24 as 24.0.
    ends = [
        re.sub(r"^([0-9]{1,15})\.0+$", r"\1", end.strip("'=\"")) for end in _RANGE_MARK.split(word)
    ]
    if len(ends) > 2 or not all(ends):
        raise InputError(f"{quoted(word)} is not a seed or a range such as 1-500")
    first, last = parse_seed(ends[0]), parse_seed(ends[-1])
    if first > last:
        raise InputError(f"the range {quoted(word)} runs backwards")
    return range(first, last + 1)


def _is_title(content: str) -> bool:
    """Words before the first seed. `12x`, `ms24` and `24 oops` are not titles."""
    return bool(re.match(r"(?!#?ms[0-9])[^\w]*[^\W\d_].*[^\W\d_]{2}|sep=", content, re.IGNORECASE))
