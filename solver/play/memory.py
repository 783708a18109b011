"""The lines that were last advised, for many games at once and in a bounded space."""

from collections import OrderedDict
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from solver.game.moves import Move
from solver.game.rules import Rules

MOST_GAMES = 10_000

Key: TypeAlias = tuple[Rules, bytes]


class Line(NamedTuple):
    packed: bytes  # Three bytes a move, shared by every position along it.
    step: int
    score: int  # The cards home at its end.
    positions: int  # What the search for it took.

    @classmethod
    def of(cls, moves: Iterable[Move], score: int, positions: int) -> "Line":
        return cls(bytes(part for move in moves for part in move), 0, score, positions)

    @property
    def moves(self) -> tuple[Move, ...]:
        rest = self.packed[3 * self.step :]
        return tuple(map(Move, rest[::3], rest[1::3], rest[2::3]))

    @property
    def merit(self) -> tuple[int, int]:
        """It rises with each advised move, which is why advice cannot circle."""
        return self.score, 3 * self.step - len(self.packed)


class Memory:
    """A game has one line in `awaited`, so busy games cannot push out a game that is waiting."""

    def __init__(self) -> None:
        self._awaited: OrderedDict[Key, Line] = OrderedDict()
        self._answered: OrderedDict[Key, Line] = OrderedDict()

    def recall(self, key: Key) -> Line | None:
        return self._awaited.get(key) or self._answered.get(key)

    def note(self, key: Key, line: Line, following: Key | None) -> None:
        """This line was advised here, and its first move leads to `following`."""
        self._awaited.pop(key, None)
        _keep(self._answered, key, line)
        if following:
            rest = line._replace(step=line.step + 1)
            _keep(self._awaited, following, better(self.recall(following), rest))


def better(known: Line | None, new: Line) -> Line:
    return known if known and known.merit >= new.merit else new


def _keep(lines: OrderedDict[Key, Line], key: Key, line: Line) -> None:
    lines[key] = line
    lines.move_to_end(key)
    if len(lines) > MOST_GAMES:
        lines.popitem(last=False)
