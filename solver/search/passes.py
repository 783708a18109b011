"""Searching a game that has redeals, one pass through the stock at a time."""

from solver.game.moves import DRAW, Move
from solver.game.position import Position, refereed
from solver.kernel import layered
from solver.kernel.deadline import NEVER, Deadline
from solver.kernel.status import EXHAUSTED, FULL, PAUSED, WON
from solver.search.attempt import Attempt
from solver.search.profiles import Profile


class Passes:
    """It goes to the best position that ends a pass, turns the waste over, and starts afresh.

    So each search has a stock in one fixed order to look ahead in. The passes share the capacity.
    """

    def __init__(self, position: Position, profile: Profile, capacity: int) -> None:
        self._position, self._profile = position, profile
        self._capacity = capacity // (1 + position.redeals_left)
        self._best_line: list[Move] = []
        self.positions, self.best_score = 0, position.score

    def run(self, limit: int, deadline: Deadline = NEVER) -> int:
        """Once only. It is EXHAUSTED if every pass ran dry, which proves nothing."""
        position, line, ran_dry = self._position, list[Move](), True
        while True:
            is_last = not position.redeals_left
            goal = layered.MOST_HOME if is_last else layered.END_OF_PASS
            attempt = Attempt(position, self._profile, self._capacity, goal)
            status = attempt.run(limit - self.positions, deadline)
            self.positions += attempt.positions
            ran_dry &= status == EXHAUSTED
            line += (moves := attempt.best_line())
            position = refereed(position, moves)
            if position.score > self.best_score or status == WON:
                self._best_line, self.best_score = list(line), position.score
            if status in (WON, PAUSED):
                return status
            if is_last or not (position.stock or position.waste):
                return EXHAUSTED if ran_dry else FULL
            line += (turns := [DRAW] * (len(position.stock) + 1))
            position = refereed(position, turns)

    def best_line(self) -> list[Move]:
        return self._best_line
