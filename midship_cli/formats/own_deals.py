"""A file of deals: JSON Lines, a JSON list, an export with its details, or text boards."""

import contextlib
import functools
import hashlib
import pickle
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

from midship_cli.formats.export import Id, id_from_json
from midship_cli.formats.json_stream import JsonStream
from midship_cli.system import files
from solver import InputError, Position, Rules
from solver.boards.completing import complete
from solver.boards.json_formats import fill_from_json
from solver.boards.plain import fill_from_text
from solver.boards.splitting import cleaned, split_boards, split_off_titles
from solver.boards.stated import StatedBoard, statement_in
from solver.errors import quoted
from solver.game.deals import as_batches_play
from solver.game.packing import pack_cards

# The face-down counts that the user chose for fair play, if any. None if it is not fair play.
PlayedAt: TypeAlias = tuple[int, ...] | None

_LONGEST_LINE = 2**20
_PART_OF_A_DEAL = re.compile(r'["\']\s*[:\]]|(?:\b(?:[2-9TJQKA]|10)[CSHD]\b\W*){3}', re.IGNORECASE)


class OwnDeal(NamedTuple):
    line: int
    id: Id
    position: Position
    notice: str | None


def read_deals(
    chunks: Iterator[str], games: Sequence[Rules | None], played_at: PlayedAt = None
) -> Iterator[OwnDeal]:
    """Each deal once for each game. None stands for the game that the deal itself gives."""
    for board in _boards(map(cleaned, chunks)):
        with _blaming(board):
            for game in games:
                position, notice = complete(board, game, fair=played_at is not None)
                if game and any(_is_dealt_by(own, position) for own in board.games):
                    position = as_batches_play(position, game.face_down)  # A rule like any other.
                if played_at == () and not _is_dealt_by(position.rules, position):
                    most = max(position.face_down)
                    raise InputError(
                        "its face-down cards are not those that its game deals: give --game "
                        f"{position.rules.name},face_down={most}, or `simulate --face-down {most}`"
                    )
                deal_id = _id_by_cards(position) if board.id is None else id_from_json(board.id)
                yield OwnDeal(board.line, deal_id, position, notice)


def _is_dealt_by(rules: Rules, position: Position) -> bool:
    return as_batches_play(position, rules.face_down) == position


def _id_by_cards(position: Position) -> str:
    return f"deal-{hashlib.sha256(pack_cards(position)).hexdigest()[:16]}"


@contextlib.contextmanager
def _blaming(board: StatedBoard) -> Iterator[StatedBoard]:
    try:
        yield board
    except InputError as error:
        named = "" if board.id is None else f", id {quoted(board.id)}"
        raise InputError(f"the deal at line {board.line}{named}: {error}") from None


def _boards(chunks: Iterator[str]) -> Iterator[StatedBoard]:
    titles, json_text = split_off_titles(opening := next(chunks, ""))
    if not json_text:
        for first, lines in split_boards(_lines(chain([opening], chunks))):
            with _blaming(StatedBoard(first)) as board:
                fill_from_text(board, lines)
            yield board
        return
    for number, title in enumerate(titles, 1):
        if _PART_OF_A_DEAL.search(title):
            raise InputError(f"line {number}: it is neither a title nor a whole deal in JSON")
    heading = list(map(statement_in, titles))
    stream = JsonStream(chain([json_text], chunks))
    while mark := stream.peek():
        for _ in stream.members() if mark == "[" else [None]:
            yield from _under(heading, _object(stream))


def _object(stream: JsonStream) -> Iterable[StatedBoard]:
    """One deal, or an object with many under `deals`."""
    if stream.peek() != "{":
        raise InputError(f'line {stream.line}: a deal must be an object with "piles" and "stock"')
    board = StatedBoard(stream.line)
    if (whole := stream.whole_object(if_keys=_are_of_one_deal)) is not None:
        return [_filled(board, whole)]
    return _key_by_key(stream, board)


@functools.lru_cache(maxsize=1)  # The deals of a file have the same keys.
def _are_of_one_deal(keys: tuple[str, ...]) -> bool:
    return not any(key.strip().lower() in ("deals", "numbering") for key in keys)


def _key_by_key(stream: JsonStream, board: StatedBoard) -> Iterator[StatedBoard]:
    keys = stream.keys()
    fields: dict[str, Any] = {}
    if _read_up_to_deals(stream, keys, board, fields):
        with files.scratch("w+b") as waiting:  # Their game may be named after them.
            count = 0
            for _ in stream.members():
                pickle.dump(_filled(StatedBoard(stream.line), stream.value()), waiting)
                count += 1
            if _read_up_to_deals(stream, keys, board, fields):
                raise InputError(f'line {stream.line}: "deals" is given twice')
            waiting.seek(0)
            yield from _under(fields.items(), (pickle.load(waiting) for _ in range(count)))
    elif "numbering" in fields and "losses" in fields:
        raise InputError("it is an export of lost deals (`export --lost`): give it to `verify`")
    elif "numbering" in fields:
        raise InputError("this export has no cards: make it with --details")
    else:
        yield _filled(board, fields)


def _read_up_to_deals(
    stream: JsonStream, keys: Iterator[str], board: StatedBoard, fields: dict[str, Any]
) -> bool:
    with _blaming(board):
        for key in (key.strip().lower() for key in keys):
            if key == "deals" and stream.peek() == "[" and "piles" not in fields:
                return True
            fields[key] = stream.value()
            board.id = fields.get("id")
    return False


def _filled(board: StatedBoard, document: object) -> StatedBoard:
    with _blaming(board):
        fill_from_json(board, document)
        board.id = None if board.id is None else id_from_json(board.id)  # Before it is pickled.
    return board


def _under(
    heading: Iterable[tuple[str, object]], boards: Iterable[StatedBoard]
) -> Iterator[StatedBoard]:
    """What stands above or beside a list of deals is said of each."""
    for board in boards:
        with _blaming(board):
            for key, value in heading:
                board.add(key, value)
        yield board


def _lines(chunks: Iterable[str]) -> Iterator[str]:
    rest = ""
    for chunk in chunks:
        *lines, rest = (rest + chunk).splitlines(keepends=True) or [""]
        yield from map(str.rstrip, lines)
        if len(rest) > _LONGEST_LINE:
            raise InputError("a line is too long: the limit is 1 MB")
    yield rest.rstrip()
