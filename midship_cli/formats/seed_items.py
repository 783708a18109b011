"""One item of a list or one cell of a table: a seed, or a range of them."""

import re

from solver import InputError
from solver.errors import quoted
from solver.game.deals import parse_seed

COMMENT = re.compile(r"#(\s.*)?$")
GROUPED = re.compile(r"[0-9]{1,3}([,. '\u00a0\u202f])[0-9]{3}(?:\1[0-9]{3}){0,6}")
_RANGE_MARK = re.compile(r"-|\u2013|\.\.")
_ZERO_FRACTION = re.compile(r"^([0-9]{1,15})\.0+$")


def range_ends(text: str) -> list[str]:
    # Stripping, because a pattern that begins with spaces is quadratic in a run of them.
    return [end.strip() for end in _RANGE_MARK.split(text)]


def ungrouped(number: str) -> str:
    return re.sub(r"\D", "", number) if GROUPED.fullmatch(number) else number


def parse_item(item: str) -> range:
    # Spreadsheets guard text with ' or ="", and pandas writes 24 as 24.0.
    ends = [_ZERO_FRACTION.sub(r"\1", end.strip("'=\"")) for end in range_ends(item)]
    if len(ends) > 2 or not all(ends):
        raise InputError(f"{quoted(item)} is not a seed or a range such as 1-500")
    first, last = parse_seed(ends[0]), parse_seed(ends[-1])
    if first > last:
        raise InputError(f"the range {quoted(item)} runs backwards")
    return range(first, last + 1)


def is_item(text: str) -> bool:
    try:
        parse_item(text)
    except InputError:
        return False
    return True


def parse_cell(cell: str) -> range:
    """A cell holds one item, so its separators can only be thousands."""
    return parse_item("-".join(map(ungrouped, range_ends(cell))))
