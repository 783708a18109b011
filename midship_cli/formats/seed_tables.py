"""Seeds in a column of a table, as spreadsheets and programs save them."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from midship_cli.formats.seed_items import COMMENT, GROUPED, is_item, parse_cell, ungrouped
from solver import InputError
from solver.errors import quoted

DELIMITERS = ",;\t|"
NAMED_SEED = re.compile(r"(\b(seed|deal|game)s?\W{0,9}|#|\bms)[0-9]", re.IGNORECASE)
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


def table_ranges(lines: list[str], header: Header) -> Iterator[tuple[str, range]]:
    """Each range, with what the `game` column says of it."""
    body = lines[header.line :]
    if header.delimiter == " ":
        body = [" ".join(COMMENT.sub("", line).split()) for line in body]
    # Strict, or an unclosed quote would swallow the rest of the file in silence.
    rows = csv.reader(body, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    game_column = header.names.index("game") if "game" in header.names else None
    total = 0
    try:
        for row in rows:
            cells = [cell.strip() for cell in row]
            cell = _cell(cells, header.seed_column)
            if not any(cells) or COMMENT.match(cells[0]) or _SEED_HEADING.fullmatch(cell):
                continue  # Joined files repeat their header.
            if _TOTAL.fullmatch(cells[0]):
                if is_item(ungrouped(cell)) and parse_cell(cell).start != total:
                    raise InputError(f"{quoted(cell)} could be a seed or a total: remove or rename")
                continue
            if not cell:
                raise InputError("the seed column is empty")
            span = parse_cell(cell)
            _check_one_reading(cells, header)
            total += (span.start + span.stop - 1) * (span.stop - span.start) // 2
            yield _cell(cells, game_column), span
    except (InputError, csv.Error) as error:
        raise InputError(f"line {header.line + rows.line_num}: {error}") from None


def check_titles(lines: list[str], header: Header) -> None:
    """Sorting or joining files can leave rows above the header."""
    for number, line in enumerate(lines[: header.line - 1], 1):
        text = COMMENT.sub("", line)
        words = re.findall(r'[^\s,;|"]+', text)
        cells = words if header.delimiter == " " else text.split(header.delimiter)
        is_row = all(map(is_item, words)) or is_item(_cell(cells, header.seed_column))
        if words and (is_row or (not header.names[1:] and NAMED_SEED.search(text))):
            raise InputError(f"line {number}: {quoted(line)} may hold a seed, above the header")


def _cell(cells: list[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def _check_one_reading(cells: list[str], header: Header) -> None:
    """A delimiter within a cell splits the seed, or pushes it along the row."""
    column, surplus = header.seed_column, len(cells) - len(header.names)
    cell, joined = cells[column], header.delimiter.join(cells[column : column + 2])
    # A file that commas do not separate may have them for its decimal point.
    if re.fullmatch(r"[0-9]{1,3}[.,]000", cell) and header.delimiter + cell[-4] != ",,":
        raise InputError(f"{quoted(cell)} could be {ungrouped(cell)} or {cell[:-4]}: write one")
    named = max(at for at, name in enumerate(header.names, 1) if name)
    others = [ungrouped(joined)] if surplus > 0 and GROUPED.fullmatch(joined) else []
    if surplus > 0 and (column or header.delimiter == " "):
        others.append(cells[column + surplus])
    for other in (each for each in others + cells[named:] if each != cell and is_item(each)):
        raise InputError(
            f"it has more cells than the header, so its seed could be {quoted(cell)} or "
            f"{quoted(other)}: name every column, and quote a cell that holds {header.delimiter!r}"
        )
