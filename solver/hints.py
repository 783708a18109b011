"""Hints that never circle. Fresh searches can undo each other's first move, so lines are kept."""

from collections.abc import Sequence
from dataclasses import replace

from solver import aids, fair
from solver.engine import EngineName
from solver.moves import Move
from solver.position import Position, walk
from solver.search import Outcome, Result, solve
from solver.view import View, view_of

_CATCH_UP_POSITIONS = 300_000


class Guide:
    """Advice for one game. While play follows its line, it keeps to that line."""

    def __init__(self, budget: int, effort: int, engine: EngineName = "auto") -> None:
        self._budget, self._effort, self._engine = budget, effort, engine
        self._wins: dict[Position, Result] = {}
        self._plans: dict[View, list[Move]] = {}

    def advise(self, position: Position) -> Result:
        return self._advise(position, self._budget)

    def advise_fairly(self, position: Position) -> list[Move]:
        """The fair player's plan, up to the next new card. Empty if it would give up."""
        view = view_of(position)
        if view not in self._plans:
            moves = fair.plan(view, self._effort, self._engine)
            views = [view, *walk(view, moves[:-1])]
            self._plans = {View(seen): moves[step:] for step, seen in enumerate(views)}
        return self._plans[view]

    def is_stuck(self, position: Position) -> bool:
        return aids.is_stuck(position, self._engine)

    def catch_up(self, history: Sequence[Position]) -> None:
        """Recall the advice that earlier positions had, as far as that is quick."""
        allowance = _CATCH_UP_POSITIONS
        for position in history:
            if position not in self._wins:
                allowance -= self._advise(position, min(allowance, self._budget)).positions
            if allowance <= 0:
                return

    def catch_up_fairly(self, history: Sequence[Position]) -> None:
        """Recall the fair player's plans since the last new card appeared."""
        for position in history:
            if (position.stock, position.face_down) == (history[-1].stock, history[-1].face_down):
                self.advise_fairly(position)

    def last_winnable(self, history: Sequence[Position]) -> tuple[int, Result] | None:
        """In a history whose end it cannot win, the last position that it can, by bisection."""
        found = None
        low, high = 0, len(history) - 1
        while low < high:
            middle = (low + high) // 2
            result = self.advise(history[middle])
            if result.outcome is Outcome.WON:
                found, low = (middle, result), middle + 1
            else:
                high = middle
        return found

    def _advise(self, position: Position, budget: int) -> Result:
        if position in self._wins:
            return self._wins[position]
        result = solve(position, budget, self._engine)
        if result.outcome is not Outcome.WON:
            return result
        # If the line meets a position twice, the later entry wins, so the moves left only shrink.
        self._wins = {
            later: replace(result, solution=result.solution[step:])
            for step, later in enumerate([position, *walk(position, result.solution)])
        }
        return self._wins[position]
