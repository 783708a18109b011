"""Seeds in a column of a table, as spreadsheets and programs save them."""

import csv
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from midship_cli.seeds.items import COMMENT, GROUPED, is_item, parse_cell, ungrouped
from solver import InputError
from solver.errors import quoted

Doubts: TypeAlias = list[tuple[int, str]]  # Lines with two readings, and which one was taken.

DELIMITERS = ",;\t|"
_HEADER_WITHIN = 20  # Lines of titles and comments that may come before the header.
_SEED_HEADING = re.compile(r"seeds?|seed[ _]?(number|no\.?|id|#)", re.IGNORECASE)
_TOTAL = re.compile(r"(grand |sub)?totals?:?|sum:?", re.IGNORECASE)
# With only spaces between its words, these tell `seed moves` from a title such as `Seed list`.
_KNOWN_COLUMNS = {
    *("game", "seed", "outcome", "positions", "budget", "moves", "best_score", "seconds"),
    *("score", "won", "result", "difficulty", "time", "note", "notes"),
}


class Header(NamedTuple):
    line: int  # Counted from 1.
    delimiter: str
    names: list[str]
    seed_column: int


def find_header(lines: list[str]) -> Header | None:
    candidates = [
        (number, line)
        for number, line in enumerate(lines[:_HEADER_WITHIN], 1)
        if not COMMENT.match(line.strip()) and len(line) <= csv.field_size_limit()
    ]
    for number, line in candidates:
        delimiter = max(DELIMITERS, key=line.count)
        cells = [cell.strip(' "') for cell in next(csv.reader([line], delimiter=delimiter), [])]
        for column, cell in enumerate(cells):
            if _SEED_HEADING.fullmatch(cell) and not any(map(str.isdigit, cells)):
                return Header(number, delimiter, [name.lower() for name in cells], column)
    for number, line in candidates:
        names = _words(line.lower())
        if "seed" in names and _heads_spaced_table(names, lines[number:]):
            return Header(number, " ", names, names.index("seed"))
        if names and is_item(names[0].strip(DELIMITERS)):
            break
    return None


def _words(line: str) -> list[str]:
    return COMMENT.sub("", line).replace('"', " ").split()


def _heads_spaced_table(names: list[str], below: list[str]) -> bool:
    rows = filter(None, map(_words, below))
    if _KNOWN_COLUMNS.issuperset(names):
        return len(names) > 1 and any(len(row) > 1 for row in rows)
    first = next(rows, [""])
    return (
        names[0] == "seed"
        and 1 < len(names) <= len(first)
        and is_item(first[0])
        and any(word.isalpha() for word in first)
    )


def table_ranges(lines: list[str], header: Header, doubts: Doubts) -> Iterator[tuple[str, range]]:
    """Each range, with what the `game` column says of it."""
    body = lines[header.line :]
    if header.delimiter == " ":
        body = [" ".join(COMMENT.sub("", line).split()) for line in body]
    # Strict, or an unclosed quote would swallow the rest of the file in silence.
    rows = csv.reader(body, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    game_column = header.names.index("game") if "game" in header.names else None
    try:
        for row in rows:
            cells = [cell.strip() for cell in row]
            if not any(cells) or COMMENT.match(cells[0]) or _TOTAL.fullmatch(cells[0]):
                continue
            if not (cell := _cell(cells, header.seed_column)):
                raise InputError("the seed column is empty")
            if _SEED_HEADING.fullmatch(cell):  # Joined files repeat their header.
                continue
            span = parse_cell(cell)
            if doubt := _surplus_doubt(cells, header) or _fraction_doubt(cell):
                doubts.append((header.line + rows.line_num, doubt))
            yield _cell(cells, game_column), span
    except (InputError, csv.Error) as error:
        raise InputError(f"line {header.line + rows.line_num}: {error}") from None


def _cell(cells: list[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def _surplus_doubt(cells: list[str], header: Header) -> str | None:
    """A delimiter within a cell splits the seed, or pushes it along the row."""
    width, column = len(header.names), header.seed_column
    if len(cells) <= width:
        return None
    cell, pushed = cells[column], cells[column + len(cells) - width]
    joined = header.delimiter.join(cells[column : column + 2])
    if GROUPED.fullmatch(joined):
        other, is_likely = ungrouped(joined), False
    elif (column or header.delimiter == " ") and pushed != cell and is_item(pushed):
        before = (header.delimiter.join(pair) for pair in pairwise(cells[: column + 1]))
        other = pushed
        is_likely = header.delimiter != " " and not any(map(GROUPED.fullmatch, before))
    elif any(map(is_item, cells[width:])):
        return f"it has more cells than the header: read as seed {cell}, not as several seeds"
    else:
        return None
    if is_likely or not any(cells[width:]):  # Some programs end every row with a delimiter.
        return f"it has more cells than the header: read as seed {cell}, not {other}"
    raise InputError(
        f"it has more cells than the header, so its seed could be {quoted(cell)} or "
        f"{quoted(other)}: name every column, and quote a cell that holds {header.delimiter!r}"
    )


def _fraction_doubt(cell: str) -> str | None:
    if re.fullmatch(r"[0-9]{1,3}\.000", cell):
        return f"{quoted(cell)} is read as {ungrouped(cell)}, not as {cell.removesuffix('.000')}"
    return None
