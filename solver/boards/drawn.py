"""The drawing that `midship show` prints, put into the lines of a text board."""

import re

from solver.boards.stated import statement_in
from solver.errors import InputError

_DRAWING = re.compile(
    r"^ *foundations (?>(?P<tops>.{0,99}?)score [0-9]+/104)"
    r"(?:\s+redeals left +(?P<redeals>[0-9]))?\s+stock +(?P<count>[0-9]+) cards?"
    r"(?P<listed>, next first:)?(?s:(?>(?P<stock>.{0,999}?)waste)(?P<waste>.{0,999}?))"
    r"\n(?P<numbers> *1[ 0-9]*+)\s*?\n(?P<rows>(?:\s*(?:\[?(?:\w\S\ufe0f?|##|--)\]?(?: +|$))++$)*)",
    re.IGNORECASE | re.MULTILINE,
)
HEADING = re.compile(r"(?im)^(.{1,99}?),\s(?:seed|from)\s.{0,60}\.\sPiles\sbuild\s.*")
NOT_GIVEN = "The board does not say which cards are face down."
_CELL = re.compile(r"\[?([^\s\]]+)\]?")


def as_typed(lines: list[str]) -> list[str]:
    """Lines that hold no drawing come back as they are."""
    text = "\n".join(lines).replace("\xa0", " ")  # A web page keeps columns with no-break spaces.
    if "/104" not in text or not (drawn := _DRAWING.search(text)):
        return lines
    if re.search(r"(?im)^ *(?:stock|talon)", text[drawn.end() :]):
        raise InputError("another board follows the drawing: give one at a time")
    stock = drawn["stock"].split()
    if drawn["listed"] and len(stock) != int(drawn["count"][:4]):
        raise InputError("the drawing does not list as many stock cards as it counts")
    columns = [number.end() for number in re.finditer(r"\S+", drawn["numbers"])]
    piles: dict[int, list[str]] = {column: [] for column in columns}
    for level, row in enumerate(filter(str.strip, drawn["rows"].splitlines())):
        cells = list(_CELL.finditer(row))
        places = columns if len(cells) == len(columns) else [cell.end(1) for cell in cells]
        for place, cell in zip(places, cells, strict=True):
            if place not in piles or len(piles[place]) != level:
                raise InputError("the drawing's columns are out of line: paste it with its spaces")
            piles[place].append(cell[0])
    below, bar = text[drawn.end() :].splitlines(), "|" * (NOT_GIVEN.lower() not in text.lower())
    return [
        *(line for line in below if statement_in(line)[0] != "title"),
        *HEADING.sub(r"game: \1", text[: drawn.start()]).splitlines(),
        *([f"redeals left: {drawn['redeals']}"] if drawn["redeals"] else []),
        f"foundations: {drawn['tops']}",
        f"stock: {' '.join(stock) or drawn['count']}",
        f"waste: {' '.join(drawn['waste'].lower().replace('(top)', '').split()[::-1])}",
        *(f"{number}: {bar} {' '.join(pile)}" for number, pile in enumerate(piles.values(), 1)),
    ]
