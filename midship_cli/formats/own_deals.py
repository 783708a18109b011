"""A file of deals: JSON Lines, a JSON list, an export with its details, or text boards."""

import contextlib
import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from midship_cli.formats.export import Export, Id, id_from_json
from midship_cli.formats.json_deals import DealList, decoded, load_deals
from midship_cli.system.files import MEGABYTE
from midship_cli.system.reading import TextFile, blaming, too_large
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
_Boards: TypeAlias = Iterator[tuple[str, StatedBoard]]  # Each with its place.

_PART_OF_A_DEAL = re.compile(r'["\']\s*[:\]]|(?:\b(?:[2-9TJQKA]|10)[CSHD]\b\W*){3}', re.IGNORECASE)


class OwnDeal(NamedTuple):
    place: str  # Such as "line 3", or "entry 3" of a list.
    id: Id
    position: Position
    notice: str | None


def read_deals(
    file: TextFile, games: Sequence[Rules | None], played_at: PlayedAt = None
) -> Iterator[OwnDeal]:
    """Each deal once for each game. None stands for the game that the deal itself gives."""
    for place, board in _boards(file):
        with _blaming(place, board):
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
                yield OwnDeal(place, deal_id, position, notice)


def _is_dealt_by(rules: Rules, position: Position) -> bool:
    return as_batches_play(position, rules.face_down) == position


def _id_by_cards(position: Position) -> str:
    return f"deal-{hashlib.sha256(pack_cards(position)).hexdigest()[:16]}"


@contextlib.contextmanager
def _blaming(place: str, board: StatedBoard) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        named = "" if board.id is None else f", id {quoted(board.id)}"
        raise InputError(f"the deal at {place}{named}: {error}") from None


def _boards(file: TextFile) -> _Boards:
    titles, json_text = split_off_titles(cleaned(file.opening))
    if not json_text:
        return _in_text(file)
    heading = StatedBoard()
    for number, title in enumerate(titles, 1):
        with blaming(f"line {number}"):
            if _PART_OF_A_DEAL.search(title):
                raise InputError("it is neither a title nor a whole deal in JSON")
            heading.add(*statement_in(title))
    return _in_json(file, heading, json_text.removesuffix(json_text.lstrip()).count("\n"))


def _in_text(file: TextFile) -> _Boards:
    for first, lines in split_boards(_text_lines(file)):
        with _blaming(place := f"line {first}", board := StatedBoard(first)):
            fill_from_text(board, lines)
        yield place, board


def _text_lines(file: TextFile) -> Iterator[str]:
    for line in file:
        if len(line) > MEGABYTE:
            raise too_large(f"line {file.lines_read}", MEGABYTE)
        yield from map(str.rstrip, cleaned(line).splitlines())


def _in_json(file: TextFile, heading: StatedBoard, skipped: int) -> _Boards:
    """A value on each line if the first is whole, and otherwise one value."""
    lines = map(cleaned, islice(file, skipped, None))
    first = next(lines)
    try:
        value = load_deals(first)
    except InputError:
        with decoded(file, [first]) as value:
            yield from _in_value(value, skipped + 1, heading)
        return
    yield from _in_value(value, skipped + 1, heading)
    for line in filter(None, map(str.strip, lines)):
        yield from _in_value(load_deals(line, file.lines_read), file.lines_read, heading)


def _in_value(value: Any, line: int, heading: StatedBoard) -> _Boards:
    is_list = isinstance(value, list | DealList)
    for number, each in enumerate(value if is_list else [value], 1):
        yield from _in_object(each, f"entry {number}" if is_list else f"line {line}", heading)


def _in_object(value: Any, place: str, heading: StatedBoard) -> _Boards:
    """One deal, or an object whose other keys are said of each of its `deals`."""
    pairs = value.items() if isinstance(value, dict) else ()
    fields = {key.strip().lower(): each for key, each in pairs}
    deals, has_piles = fields.get("deals"), isinstance(fields.get("piles"), list)
    if not has_piles and "format" in fields and fields.get("numbering") in ("pysolfc", "own"):
        deals = Export(fields).deals_with_cards()
    elif has_piles or not isinstance(deals, list | DealList):
        yield _filled(place, value, heading)
        return
    heading = _copy_of(heading)
    for key, each in fields.items():
        heading.add(key, each)
    yield from (_filled(f"entry {number}", each, heading) for number, each in enumerate(deals, 1))


def _filled(place: str, value: object, heading: StatedBoard) -> tuple[str, StatedBoard]:
    with _blaming(place, board := _copy_of(heading)):
        return place, fill_from_json(board, value)


def _copy_of(heading: StatedBoard) -> StatedBoard:
    return replace(
        heading,
        games=heading.games.copy(),
        house_rules=heading.house_rules.copy(),
        vague_redeals=heading.vague_redeals.copy(),
    )
