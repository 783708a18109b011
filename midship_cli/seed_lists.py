"""Seed lists as people and spreadsheets save them: our export, a CSV, or plain text."""

import csv
import logging
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from midship_cli import files
from midship_cli.seed_sets import SeedSet
from reports.export import FORMAT
from solver import InputError, Rules
from solver.boards.json_formats import game_from_json, load_json
from solver.deals import parse_seed
from solver.errors import quoted

log = logging.getLogger(__name__)

MAX_BYTES = 256 * files.MEGABYTE
_HEADER_WITHIN = 20  # Lines of titles and comments that may come before a CSV's header.
_DELIMITERS = ",;\t|"
_SEED_HEADING = re.compile(r"seeds?|seed[ _]?(number|no\.?|id|#)", re.IGNORECASE)
_TOTAL = re.compile(r"(grand |sub)?totals?:?|sum:?", re.IGNORECASE)
_COMMENT = re.compile(r"#(\s.*)?$")
_RANGE_MARK = re.compile(r"\s*(?:-|\u2013|\.\.)\s*")
_GROUPED = re.compile(r"[0-9]{1,3}([,. '\u00a0\u202f])[0-9]{3}(\1[0-9]{3})*")


class SeedList(NamedTuple):
    seeds: SeedSet
    rules: Rules | None = None  # Only an export names its game,
    export: dict[str, Any] | None = None  # and has the rest of its document.


def read_seed_list(name: str) -> SeedList:
    text = files.read_text(name, MAX_BYTES)
    with files.blaming(name):
        return parse_seed_list(text)


def parse_seed_list(text: str) -> SeedList:
    rules = export = None
    if re.match(r"\s*(\{|\[\s*[\"0-9\[\]])", text):
        document = load_json(text)
        if isinstance(document, dict):
            export, rules = document, _export_rules(document)
        ranges = [range(seed, seed + 1) for seed in _json_seeds(document)]
    else:
        ranges = list(_text_ranges(text.splitlines()))
    if not ranges:
        raise InputError("no seeds found")
    return SeedList(SeedSet(ranges, listed=True), rules, export)


def seed_from_json(value: object) -> int:
    if isinstance(value, float):
        raise InputError(f"{value!r} is not a whole number, and may have been rounded")
    if isinstance(value, bool) or not isinstance(value, int | str):
        raise InputError("a seed must be a number, or a string of digits")
    return parse_seed(str(value))


def _export_rules(export: dict[str, Any]) -> Rules | None:
    if (version := export.get("format", FORMAT)) != FORMAT:
        raise InputError(
            f"its format is {quoted(version)}, not {FORMAT}: if newer, upgrade midship"
        )
    if export.get("numbering", "pysolfc") != "pysolfc":
        raise InputError('its "numbering" is not "pysolfc", so its seeds mean other cards')
    named = {game_from_json(export[key]) for key in ("game", "rules") if key in export}
    if len(named) > 1:
        raise InputError('its "game" and its "rules" disagree')
    return next(iter(named), None)


def _json_seeds(document: object) -> Iterator[int]:
    values = document.get("seeds") if isinstance(document, dict) else document
    if not isinstance(values, list):
        raise InputError('it is JSON, but has no "seeds" list')
    for number, value in enumerate(values, 1):
        try:
            yield seed_from_json(value)
        except InputError as error:
            raise InputError(f"entry {number} of the seeds: {error}") from None


def _text_ranges(lines: list[str]) -> Iterator[range]:
    header_line, delimiter, column = _find_header(lines)
    if delimiter:
        yield from _csv_ranges(lines, header_line, delimiter, column)
        return
    may_be_title = not header_line
    for number, line in enumerate(lines[header_line:], header_line + 1):
        content = _COMMENT.sub("", line).replace('"', " ").strip(_DELIMITERS + " \u00a0")
        if may_be_title and _is_title(content):
            if re.search("[0-9]", content):
                log.warning("Line %d is taken as a title, not as seeds.", number)
        elif content:
            may_be_title = False
            try:
                yield from _plain_ranges(content)
            except InputError as error:
                raise InputError(f"line {number}: {error}") from None


def _find_header(lines: list[str]) -> tuple[int, str | None, int]:
    """The header's line number, the delimiter and the seed column; 0 and None for plain text."""
    for number, line in enumerate(lines[:_HEADER_WITHIN], 1):
        if _COMMENT.match(line.strip()) or len(line) > csv.field_size_limit():
            continue
        delimiter = max(_DELIMITERS, key=line.count)
        cells = [cell.strip(' "') for cell in next(csv.reader([line], delimiter=delimiter), [])]
        for column, cell in enumerate(cells):
            if _SEED_HEADING.fullmatch(cell) and not any(map(str.isdigit, cells)):
                return number, delimiter if len(cells) > 1 else None, column
    return 0, None, 0


def _csv_ranges(lines: list[str], header_line: int, delimiter: str, column: int) -> Iterator[range]:
    # Strict, or an unclosed quote would swallow the rest of the file in silence.
    rows = csv.reader(lines[header_line:], delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in rows:
            cells = [cell.strip() for cell in row]
            if not any(cells) or _COMMENT.match(cells[0]) or _TOTAL.fullmatch(cells[0]):
                continue
            cell = cells[column] if column < len(cells) else ""
            if not cell:
                raise InputError("the seed column is empty")
            if _GROUPED.fullmatch(cell):  # A cell holds one seed, so these can only be thousands.
                cell = re.sub(r"\D", "", cell)
            if not _SEED_HEADING.fullmatch(cell):  # Joined files repeat their header.
                yield _range(cell)
    except (InputError, csv.Error) as error:
        raise InputError(f"line {header_line + rows.line_num}: {error}") from None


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
