"""Searching through one game's history: keeping to earlier lines, and looking back for a win."""

from collections.abc import Sequence

from solver.game.cards import ALL_CARDS
from solver.game.position import Position, positions_along
from solver.kernel.deadline import NEVER, Deadline
from solver.search.settling import Settlement, settle
from solver.search.solving import Outcome, Result, solve

_RECALL_POSITIONS = 200_000  # A tenth of a second, and some thirty ordinary searches.
# Looking back: a probe that wins nearly any ordinary position, and one for the last doubtful step.
_QUICK_PROBE, _DEEP_PROBE = 25_000, 150_000


class Guide:
    """Fresh searches can undo each other's first move, so it keeps to the line that it has."""

    def __init__(self, budget: int) -> None:
        self.deadline: Deadline = NEVER
        self._budget = budget
        self._wins: dict[Position, Result] = {}
        self._failures: dict[tuple[Position, int], Result] = {}

    def advise(self, position: Position) -> Result:
        return self._search(position, self._budget)

    def adopt(self, position: Position, win: Result) -> None:
        # If the line meets a position twice, the later entry wins, so the moves left only shrink.
        self._wins = {
            later: Result(win.outcome, win.positions, win.best_score, win.solution[step:])
            for step, later in enumerate([position, *positions_along(position, win.solution)])
        }

    def _search(self, position: Position, budget: int) -> Result:
        if known := self._wins.get(position) or self._failures.get((position, budget)):
            return known
        result = solve(position, budget, deadline=self.deadline)
        if result.outcome is not Outcome.WON:
            self._failures[position, budget] = result
            return result
        self.adopt(position, result)
        return self._wins[position]

    def advise_after(self, history: Sequence[Position]) -> Result:
        """Advice for the last position that keeps to what the earlier ones were given.

        Recalling is cut short when it gets slow, but starts afresh after the last move that
        cannot be taken back, because only the moves since then can circle.
        """
        allowance, settled = _RECALL_POSITIONS, history[-1].settled
        recent = next(step for step, each in enumerate(history) if each.settled == settled)
        for step, position in enumerate(history[:-1]):
            if step == recent:
                allowance = _RECALL_POSITIONS
            if allowance > 0 and position not in self._wins:
                budget = self._budget if step in (0, recent) else min(allowance, self._budget)
                allowance -= self._search(position, budget).positions
        return self.advise(history[-1])

    def settle(self, position: Position, conflicts: int) -> Settlement:
        """With the formulas. Later searches keep to a win that they give."""
        found = settle(position, conflicts)
        if found.solution is not None:
            self.adopt(position, Result(Outcome.WON, found.positions, ALL_CARDS, found.solution))
        return found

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
            if last + 1 < len(history) and allowance > 0 and not self.deadline.has_passed:
                allowance -= self._search(history[last + 1], deep).positions
            if self._last_on_line(history) == last:
                return (last, self._wins[history[last]]) if last >= 0 else None

    def _bisect(self, history: Sequence[Position], budget: int) -> None:
        low, end = self._last_on_line(history) + 1, len(history) - 1
        failed = (step for step in range(low, end) if (history[step], budget) in self._failures)
        high = next(failed, end)
        while low < high and not self.deadline.has_passed:
            middle = (low + high) // 2
            if self._search(history[middle], budget).outcome is Outcome.WON:
                low = self._last_on_line(history) + 1
            else:
                high = middle

    def _last_on_line(self, history: Sequence[Position]) -> int:
        return max((step for step, each in enumerate(history) if each in self._wins), default=-1)
