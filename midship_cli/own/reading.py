"""A file of deals: JSON Lines, a JSON list, an export with its details, or text boards."""

import contextlib
import functools
import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from midship_cli.export.json_stream import JsonStream
from midship_cli.export.reading import Id, id_from_json
from solver import InputError, Position, Rules
from solver.boards import without_fences
from solver.boards.draft import Draft, assemble
from solver.boards.json_formats import draft_from_json
from solver.boards.plain import draft_from_text
from solver.boards.sequence import split_boards
from solver.errors import quoted
from solver.game.deals import with_face_down
from solver.game.packing import pack_cards

_LONGEST_LINE = 2**20
# JSON may follow a few lines of title. `[My deals]` is such a title.
_JSON = re.compile(r"""((?:\s*\S[^\r\n]*[\r\n]){0,5}?)\s*(?:\{|\[\s*(?:[][{"]|[0-9]+\s*[],]))""")
_PART_OF_A_DEAL = re.compile(r'["\']\s*[:\]]|(?:\b(?:[2-9TJQKA]|10)[CSHD]\b\W*){3}', re.IGNORECASE)
_OPENING_CHARACTERS = 4_096


class Written(NamedTuple):
    """One deal as its file has it."""

    line: int
    id: object
    draft: Callable[[], Draft]


class OwnDeal(NamedTuple):
    line: int
    id: Id
    position: Position
    notice: str | None


def read_deals(chunks: Iterator[str], games: Sequence[Rules | None]) -> Iterator[OwnDeal]:
    """Each deal once for each game. None stands for the game that the deal itself gives."""
    for written in _written_deals(chunks):
        with _naming(written.line, written.id):
            draft = written.draft()
            for game in games:
                position, notice = assemble(draft, game, allow_unknown=False)
                position = with_face_down(position, position.rules.face_down)
                yield OwnDeal(written.line, _checked_id(written.id, position), position, notice)


@contextlib.contextmanager
def _naming(line: int, deal_id: object) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        named = "" if deal_id is None else f", id {quoted(deal_id)}"
        raise InputError(f"the deal at line {line}{named}: {error}") from None


def _checked_id(given: object, position: Position) -> Id:
    if given is None:
        return f"deal-{hashlib.sha256(pack_cards(position)).hexdigest()[:16]}"
    return id_from_json(given)


def _written_deals(chunks: Iterator[str]) -> Iterator[Written]:
    chunks = map(without_fences, chunks)
    opening = next(chunks, "")
    title = _JSON.match(opening[:_OPENING_CHARACTERS])
    if title is None:
        for board in split_boards(_lines(chain([opening], chunks))):
            draft = functools.partial(draft_from_text, "\n".join(board.lines), board.first_line)
            yield Written(board.first_line, board.id, draft)
        return
    for number, line in enumerate(title[1].splitlines(), 1):
        if _PART_OF_A_DEAL.search(line):
            raise InputError(f"line {number}: it is neither a title nor a whole deal in JSON")
    line_breaks = "\n" * title[1].count("\n")
    stream = JsonStream(chain([line_breaks, opening[title.end(1) :]], chunks))
    while mark := stream.peek():
        yield from _listed(stream) if mark == "[" else _object(stream)


def _listed(stream: JsonStream) -> Iterator[Written]:
    for _ in stream.members():
        yield from _object(stream)


def _object(stream: JsonStream) -> Iterator[Written]:
    """A position, an export's entry that holds one, or a whole export."""
    line, has_deals = stream.line, False
    fields: dict[str, Any] = {}
    if stream.peek() != "{":
        raise InputError(f'line {line}: a deal must be an object with "piles" and "stock"')
    keys = stream.keys()
    while True:
        with _naming(line, fields.get("id")):
            if (key := next(keys, None)) is None:
                break
            if not (key == "deals" and stream.peek() == "[" and "piles" not in fields):
                fields[key.strip().lower()] = stream.value()
                continue
        has_deals = True
        for _ in stream.members():
            entry_line, entry = stream.line, stream.value()
            yield _written(entry_line, entry)
    if "numbering" in fields and not has_deals:
        raise InputError("this export has no cards: make it with --details")
    if not has_deals:
        yield _written(line, fields)


def _written(line: int, entry: Any) -> Written:
    fields = {key.lower(): value for key, value in entry.items()} if isinstance(entry, dict) else {}
    deal_id, board = fields.get("id"), entry
    if isinstance(fields.get("position"), dict):
        board = fields["position"]
        deal_id = board.get("id", deal_id)
    return Written(line, deal_id, functools.partial(draft_from_json, board))


def _lines(chunks: Iterable[str]) -> Iterator[str]:
    rest = ""
    for chunk in chunks:
        *lines, rest = (rest + chunk).splitlines(keepends=True) or [""]
        yield from (line.rstrip() for line in lines)
        if len(rest) > _LONGEST_LINE:
            raise InputError("a line is too long: the limit is 1 MB")
    yield rest.rstrip()
