"""Telling apart text boards that follow one another in a file."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from solver.boards.plain import skim
from solver.errors import InputError
from solver.game.cards import ALL_CARDS

_ID = re.compile(r"\s*id\s*[:=](.*)", re.IGNORECASE | re.DOTALL)
_OPENERS = ("title", "id", "game")
_MOST_LINES = 1_000


@dataclass
class TextBoard:
    first_line: int
    id: str | None = None
    lines: list[str] = field(default_factory=list)
    labels: set[str] = field(default_factory=set)
    cards: int = 0

    def is_ended_by(self, label: str | None, cards: int) -> bool:
        if not self.cards:
            return False
        if label in _OPENERS:
            return "stock" in self.labels
        return label in self.labels or (self.cards >= ALL_CARDS and cards > 0)


def split_boards(lines: Iterable[str]) -> Iterator[TextBoard]:
    """A board ends where a label comes again, or a title, `id:` or `game:` follows its stock."""
    board: TextBoard | None = None
    for number, line in enumerate(lines, 1):
        named = _ID.fullmatch(line)
        label, cards = ("id", 0) if named else skim(line)
        if board and board.is_ended_by(label, cards):
            yield board
            board = None
        if not (board or label or cards):
            continue
        board = board or TextBoard(number)
        if named:
            if "id" in board.labels:
                raise InputError(f"line {number}: the board of line {board.first_line} has an id")
            board.id = named[1].strip()
        board.lines.append("" if named else line)
        board.labels |= {label} if label else set()
        board.cards += cards
        if len(board.lines) > _MOST_LINES:
            raise InputError(f"line {board.first_line}: no board ends within {_MOST_LINES:,} lines")
    if board and board.labels & {"id", "game"} and not board.cards:
        raise InputError(f"line {board.first_line}: no board follows: `id:` and `game:` go first")
    if board:
        yield board
