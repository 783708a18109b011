"""Seed lists: our export, a JSON list, CSV with a seed column, or seeds and ranges as plain text.

Whatever could be read in two ways is refused. docs/formats.md has the grammar.
"""

import csv
import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from itertools import chain, dropwhile
from typing import NamedTuple

import click

from midship_cli.formats.export import NUMBERED, Kind, may_be_export, read_export, seeds_from_json
from midship_cli.formats.seed_sets import SeedSet
from midship_cli.system.reading import TextFile, open_text
from solver import InputError, Rules
from solver.boards.json_formats import load_json
from solver.errors import quoted
from solver.game.deals import parse_seed
from solver.words import plural

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 20  # Lines of titles and comments that may come before the header.
_SEED_HEADING = re.compile(r"seeds?|seed[ _]?(number|no\.?|id|#)")
_TOTAL = re.compile(r"(grand |sub)?totals?:?|sum:?")
_JSON_LIST = re.compile(r'\s*\[\s*["0-9\[\]]')
_COMMENT = re.compile(r"#([ \u00a0].*)?$")  # Before a tab, it heads a column of row numbers.
_ITEM = re.compile(r'[^\s,;|"]+')
_RANGE_MARK = re.compile(r"-|\u2013|\.\.")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,. '\u00a0\u202f])[0-9]{3}(?:\1[0-9]{3}){0,6}")
_GROUPED_RANGE = re.compile(r"(?<![^,])[0-9]{1,21}-[0-9]{1,3}(?:,[0-9]{3}){1,6}(?![^,])")
_ZERO_FRACTION = re.compile(r"^([0-9]{1,15})\.0+$")
_AS_A_TITLE = "if it is only a title, put # and a space before it"


class SeedList(NamedTuple):
    seeds: SeedSet
    rules: Rules | None  # Only an export is of one named game.


class _Header(NamedTuple):
    line: int  # Counted from 1.
    delimiter: str
    names: list[str]
    column: int  # Of the seeds.


def read_seed_list(name: str, kinds: Container[Kind] = (NUMBERED,)) -> SeedList:
    """Read a user's list, and say what was read. An export must be one of these kinds."""
    with open_text(name) as file:
        if may_be_export(file):
            with read_export(file) as export:
                export.check_kind(kinds)
                listed = SeedList(SeedSet.of(export.names), export.rules)
        else:
            listed = SeedList(SeedSet.union(seeds_by_game(file).values()), None)
    tell_what_was_read(listed.seeds)
    return listed


def tell_what_was_read(seeds: SeedSet) -> None:
    click.echo(f"Read {plural(seeds.count, 'seed')}: {seeds.abridged()}", err=True)


def seeds_by_game(file: TextFile) -> Mapping[str, SeedSet]:
    """Of a list that is not an export, by the text of its `game` column, or else under ""."""
    ranges: defaultdict[str, list[range]] = defaultdict(list)
    if _JSON_LIST.match(text := file.rest()):
        ranges[""] += SeedSet.of(seeds_from_json(load_json(text))).ranges
    elif header := _find_header(lines := text.splitlines()):
        for game, span in _in_columns(lines, header):
            ranges[game].append(span)
    else:
        ranges[""] += _in_plain_text(lines)
    if not any(ranges.values()):
        raise InputError("no seeds found")
    return {game: SeedSet(spans, listed=True) for game, spans in ranges.items()}


def _find_header(lines: list[str]) -> _Header | None:
    """`Seeds` alone is a title like any other, and may have several on a line below it."""
    for number, line in enumerate(lines[:_HEADER_WITHIN], 1):
        delimiter = max(_DELIMITERS, key=line.count)
        cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter))
        names = [cell.strip(' "').lower() for cell in cells]
        if names != ["seeds"] and not (_COMMENT.match(line.strip()) or any(map(_is_item, names))):
            for column in (at for at, name in enumerate(names) if _SEED_HEADING.fullmatch(name)):
                return _Header(number, delimiter, names, column)
    return None


def _in_columns(lines: list[str], header: _Header) -> Iterator[tuple[str, range]]:
    """Each range, with what the `game` column says of it."""
    for number, line in _uncommented(lines[: header.line - 1]):
        words, cells = _ITEM.findall(line), line.split(header.delimiter)
        suspects = [words[0], *cells[header.column :][:1]] if header.names[1:] else words
        if any(map(_is_item, suspects)):  # Sorting or joining files can leave rows there.
            raise InputError(f"line {number}: {quoted(line)} may hold a seed, above the header")
    # Strict, or an unclosed quote would swallow the rest of the file in silence.
    body = lines[header.line :]
    rows = csv.reader(body, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    try:
        for cells in ([cell.strip().lower() for cell in row] for row in rows):
            # Joined files repeat their header.
            if any(cells) and not _COMMENT.match(cells[0]) and cells != header.names:
                game = dict(zip(header.names, cells, strict=False)).get("game", "")
                yield game, _in_row(cells, header)
    except (InputError, csv.Error) as error:
        raise InputError(f"line {header.line + rows.line_num}: {error}") from None


def _in_row(cells: list[str], header: _Header) -> range:
    named = max(at for at, name in enumerate(header.names, 1) if name)
    if 1 < len(header.names) < len(cells) or any(cells[named:]):  # The seed may be split or moved.
        raise InputError(
            "it has more cells than the header: "
            f"name every column, and quote a cell that holds {header.delimiter!r}"
        )
    if _TOTAL.fullmatch(cells[0]):
        raise InputError("it looks like a total, and not a deal: remove it")
    if not (cell := _COMMENT.sub("", "".join(cells[header.column :][:1])).strip()):
        raise InputError("the seed column is empty")
    if re.fullmatch(r"[0-9]{1,3}[.,]000", cell):
        raise InputError(f"{quoted(cell)} could be {_ungrouped(cell)} or {cell[:-4]}: write one")
    return _parse_item(cell if " " in cell else _ungrouped(cell))  # One item, so "1,500" is 1500.


def _in_plain_text(lines: list[str]) -> Iterator[range]:
    """A title is a line above the seeds that has no digit, and so cannot hold one."""
    content = list(_uncommented(lines))
    rows = list(dropwhile(lambda row: not re.search(r"\d", row[1]), content))
    for number, line in rows:
        text = "-".join(_range_ends(line))
        try:
            _check_no_thousands(text)
            yield from map(_parse_item, _ITEM.findall(text))
        except InputError as error:
            advice = f" (take the words out of that line; {_AS_A_TITLE})" * bool(
                re.search(r"[^\W\d]{3}", line)
            )
            raise InputError(f"line {number}: {error}{advice}") from None
    for number, title in content[: len(content) - len(rows)][-1:]:
        if _could_head(title, [line for _, line in rows]):
            raise InputError(
                f"line {number}: {quoted(title)} may be a header: "
                f"save columns as CSV, with one called seed; {_AS_A_TITLE}"
            )


def _uncommented(lines: list[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        if _ITEM.search(text := _COMMENT.sub("", line)):
            yield number, text


def _could_head(title: str, rows: list[str]) -> bool:
    """Whether what separates its words also separates items below it, as in columns."""
    words, wide = _ITEM.findall(title), [row for row in rows if _ITEM.findall(row)[1:]]
    if any(
        mark in title.strip(_DELIMITERS) and mark in row for row in wide for mark in _DELIMITERS
    ):
        return True
    spaced = [len(row.split()) for row in wide if not set(row) & set(",;|")]
    return bool(words[1:] and spaced and (rows[1:] or spaced == [len(words)]))


def _check_no_thousands(text: str) -> None:
    words = text.replace('"', " ").split()
    parts = (part.strip(' ,"') for part in re.split(r"[;|\t]|,\s", text))
    ranges = (span for word in words for span in _GROUPED_RANGE.findall(word))
    for stretch in chain(parts, (word.strip(",") for word in words), ranges):
        if (joined := _ungrouped(stretch)) != stretch and _is_item(joined):
            several = ", ".join(re.findall(r"[0-9-]+", stretch)).removesuffix(", 000")
            raise InputError(
                f"{quoted(stretch)} could be {joined} or {quoted(several)}: "
                "drop the thousands separators, or put a comma and a space between seeds"
            )


def _range_ends(text: str) -> list[str]:
    # Stripping, because a pattern that begins with spaces is quadratic in a run of them.
    return [end.strip() for end in _RANGE_MARK.split(text)]


def _ungrouped(item: str) -> str:
    ends = _range_ends(item)
    return "-".join(re.sub(r"\D", "", end) if _GROUPED.fullmatch(end) else end for end in ends)


def _parse_item(item: str) -> range:
    # Spreadsheets guard text with ' or ="", and pandas writes 24 as 24.0.
    ends = [_ZERO_FRACTION.sub(r"\1", end.strip("'=\"")) for end in _range_ends(item)]
    if len(ends) > 2 or not all(ends):
        raise InputError(f"{quoted(item)} is not a seed or a range such as 1-500")
    first, last = parse_seed(ends[0]), parse_seed(ends[-1])
    if first > last:
        raise InputError(f"the range {quoted(item)} runs backwards")
    return range(first, last + 1)


def _is_item(text: str) -> bool:
    try:
        _parse_item(text)
    except InputError:
        return False
    return True
