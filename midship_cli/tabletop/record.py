"""The moves of a game in progress, which can be taken back and made again."""

from collections.abc import Sequence

from solver import InputError, Move, Position
from solver.game.cards import Card
from solver.game.moves import WASTE
from solver.game.position import positions_along, replaced, talon_index
from solver.game.validate import check_position


class Record:
    """A step is what one command did: a move, or all the moves that shifted a run."""

    def __init__(self, start: Position, moves: Sequence[Move]) -> None:
        self.history = [start, *positions_along(start, moves)]
        self._steps: list[Sequence[Move]] = [[move] for move in moves]
        self._undone: list[Sequence[Move]] = []
        self._before_naming: dict[int, Position] = {}  # The start, by the step that showed a card.

    @property
    def start(self) -> Position:
        return self.history[0]

    @property
    def position(self) -> Position:
        return self.history[-1]

    @property
    def moves(self) -> list[Move]:
        return [move for step in self._steps for move in step]

    def make(self, step: Sequence[Move]) -> None:
        self._extend(step)
        self._undone.clear()

    def undo(self) -> Sequence[Move]:
        if not self._steps:
            raise InputError("there is nothing to undo")
        start = self._before_naming.pop(len(self._steps), None)
        self._undone.append(step := self._steps.pop())
        del self.history[-len(step) :]
        if start:  # The card is asked for again, in case it was mistyped.
            self.history = [start, *positions_along(start, self.moves)]
        return step

    def redo(self) -> Sequence[Move]:
        if not self._undone:
            raise InputError("there is nothing to redo")
        self._extend(step := self._undone.pop())
        return step

    def go_back_to(self, number: int) -> None:
        """To the position after this move, which may be inside a step."""
        self._before_naming.clear()
        while len(self.history) > number + 1:
            self.undo()
        if inside := number + 1 - len(self.history):
            step = self._undone.pop()
            self._extend(step[:inside])
            self._undone.append(step[inside:])

    def identify(self, place: int, card: Card) -> None:
        """Name the unknown card that has just turned up there."""
        start, now = self.start, self.position
        if place == WASTE:
            talon = replaced(start.waste + start.stock, talon_index(start, self.moves), card)
            start = start._replace(waste=talon[: len(start.waste)], stock=talon[len(start.waste) :])
        else:
            pile = replaced(start.piles[place], len(now.piles[place]) - 1, card)
            start = start._replace(piles=replaced(start.piles, place, pile))
        check_position(start)
        self._before_naming[len(self._steps)] = self.start
        self._undone.clear()
        self.history = [start, *positions_along(start, self.moves)]

    def _extend(self, step: Sequence[Move]) -> None:
        self.history += list(positions_along(self.position, step))
        self._steps.append(step)
