"""Hints that never circle. Fresh searches can undo each other's first move, so lines are kept."""

from collections.abc import Sequence
from dataclasses import replace

from solver.game.moves import Move
from solver.game.position import Position, walk
from solver.game.view import View, view_of
from solver.kernel.engine import EngineName
from solver.play import aids, fair
from solver.search.solving import Outcome, Result, solve

_RECALL_POSITIONS = 200_000  # A tenth of a second, and some thirty ordinary searches.
# Looking back: a probe that wins nearly any ordinary position, and one for the last doubtful step.
_QUICK_PROBE, _DEEP_PROBE = 25_000, 150_000


class Guide:
    """Advice for one game. While play follows its line, it keeps to that line."""

    def __init__(self, budget: int, effort: int, engine: EngineName = "auto") -> None:
        self._budget, self._effort, self._engine = budget, effort, engine
        self._wins: dict[Position, Result] = {}
        self._failures: dict[tuple[Position, int], Result] = {}
        self._plans: dict[View, list[Move]] = {}

    def advise(self, position: Position) -> Result:
        return self._search(position, self._budget)

    def _search(self, position: Position, budget: int) -> Result:
        if known := self._wins.get(position) or self._failures.get((position, budget)):
            return known
        result = solve(position, budget, self._engine)
        if result.outcome is not Outcome.WON:
            self._failures[position, budget] = result
            return result
        # If the line meets a position twice, the later entry wins, so the moves left only shrink.
        self._wins = {
            later: replace(result, solution=result.solution[step:])
            for step, later in enumerate([position, *walk(position, result.solution)])
        }
        return self._wins[position]

    def advise_after(self, history: Sequence[Position]) -> Result:
        """Advice for the last position that keeps to what the earlier ones were given.

        Recalling is cut short when it gets slow, but starts afresh after the last move that
        cannot be taken back, because only the moves since then can circle.
        """
        allowance, settled = _RECALL_POSITIONS, _settled(history[-1])
        recent = next(step for step, each in enumerate(history) if _settled(each) == settled)
        for step, position in enumerate(history[:-1]):
            if step == recent:
                allowance = _RECALL_POSITIONS
            if allowance > 0 and position not in self._wins:
                budget = self._budget if step in (0, recent) else min(allowance, self._budget)
                allowance -= self._search(position, budget).positions
        return self.advise(history[-1])

    def advise_fairly(self, view: View) -> list[Move]:
        """The fair player's plan, up to the next new card. Empty if it would give up."""
        if view not in self._plans:
            moves = fair.plan(view, self._effort, self._engine)
            views = [view, *map(view_of, walk(view.masked(), moves[:-1]))]
            self._plans = {seen: moves[step:] for step, seen in enumerate(views)}
        return self._plans[view]

    def advise_fairly_after(self, history: Sequence[View]) -> list[Move]:
        """A plan for the last position that keeps to those made since the last new card."""
        last = history[-1]
        for view in history[:-1]:
            if (view.stock_size, view.face_down) == (last.stock_size, last.face_down):
                self.advise_fairly(view)
        return self.advise_fairly(last)

    def is_stuck(self, position: Position) -> bool:
        return aids.is_stuck(position, self._engine)

    def looks_stuck(self, view: View) -> bool:
        return aids.looks_stuck(view, self._engine)

    def last_winnable(self, history: Sequence[Position]) -> tuple[int, Result] | None:
        """In a history whose end it cannot win, the last position that it can.

        Failing is what takes time. So it bisects with a small budget, and searches further only
        just after the last win. A line can run through positions that a fresh search fails on,
        even the end itself.
        """
        allowance = deep = min(_DEEP_PROBE, self._budget)
        while True:
            self._bisect(history, min(_QUICK_PROBE, self._budget))
            last = self._last_on_line(history)
            if last + 1 < len(history) and allowance > 0:
                allowance -= self._search(history[last + 1], deep).positions
            if self._last_on_line(history) == last:
                return (last, self._wins[history[last]]) if last >= 0 else None

    def _bisect(self, history: Sequence[Position], budget: int) -> None:
        low, end = self._last_on_line(history) + 1, len(history) - 1
        failed = (step for step in range(low, end) if (history[step], budget) in self._failures)
        high = next(failed, end)
        while low < high:
            middle = (low + high) // 2
            if self._search(history[middle], budget).outcome is Outcome.WON:
                low = self._last_on_line(history) + 1
            else:
                high = middle

    def _last_on_line(self, history: Sequence[Position]) -> int:
        return max((step for step, each in enumerate(history) if each in self._wins), default=-1)


def _settled(position: Position) -> object:
    """What no move between piles can bring back."""
    return position.stock, position.waste, position.foundations, position.face_down
