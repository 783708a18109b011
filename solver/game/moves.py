"""Moves and their notation: `d`, `w-3`, `3-f`, `2-7`, and `2-7:4` for a run of four."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from solver.errors import MalformedMoveError, quoted
from solver.game.rules import MAX_PILES

# A place is a pile's index, counted from 0, or one of these.
WASTE = MAX_PILES
STOCK = MAX_PILES + 1
FOUNDATION = MAX_PILES + 2


class Move(NamedTuple):
    source: int
    target: int
    cards: int = 1  # Above 1 only for a run.

    def __str__(self) -> str:
        if self.source == STOCK:
            return "d"
        source = "w" if self.source == WASTE else self.source + 1
        target = "f" if self.target == FOUNDATION else self.target + 1
        return f"{source}-{target}" + f":{self.cards}" * (self.cards != 1)


DRAW = Move(STOCK, WASTE)  # With the stock empty, it turns the waste over.

_BY_NOTATION = {"d": DRAW} | {
    str(Move(source, target)): Move(source, target)
    for source in (*range(MAX_PILES), WASTE)
    for target in (*range(MAX_PILES), FOUNDATION)
}
_RUN = re.compile(r"([0-9]+-[0-9]+):([1-9]|1[0-3])")


def parse_move(text: str) -> Move:
    move = _BY_NOTATION.get(text.strip().lower())
    if move is None and (run := _RUN.fullmatch(text.strip())) and run[1] in _BY_NOTATION:
        move = _BY_NOTATION[run[1]]._replace(cards=int(run[2]))
    if move is None:
        from_home = text.strip().lower().startswith("f-")
        advice = "write d, w-3, 3-f, 2-7 or 2-7:4"
        if from_home:
            advice = "no card comes back from a foundation"
        raise MalformedMoveError(f"{quoted(text)} is not a move: {advice}")
    return move


def parse_line(line: str | Iterable[str]) -> tuple[Move, ...]:
    """Read moves from a list, or from text that has spaces, commas or semicolons between them."""
    words = words_in(line) if isinstance(line, str) else line
    moves = []
    for number, word in enumerate(words, 1):
        try:
            moves.append(parse_move(word))
        except MalformedMoveError as error:
            raise MalformedMoveError(f"move {number} is malformed: {error}") from None
    return tuple(moves)


def words_in(line: str) -> list[str]:
    """A solution may be pasted from JSON, or with a run of turns folded as `d x4`."""
    unfolded = re.sub(r"(?i)\bd ?x([1-9][0-9]?)\b", lambda run: " d" * int(run[1]), line)
    return re.findall(r"""[^\s,;\[\]"']+""", unfolded)


def is_lasting(move: Move) -> bool:
    """Whether no later move can undo it, whichever cards are face down."""
    return move.source in (STOCK, WASTE) or move.target == FOUNDATION


def place_in_words(place: int) -> str:
    named = {WASTE: "the waste", STOCK: "the stock", FOUNDATION: "its foundation"}
    return named.get(place, f"pile {place + 1}")
