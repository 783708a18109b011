"""One run of the layered search, from loading a position to reading its line back."""

import threading

from solver.game.moves import DRAW, Move
from solver.game.position import Position, refereed
from solver.kernel import layered, tree
from solver.kernel.board import Board, load, new_board
from solver.kernel.deadline import NEVER, Deadline, check_cut_off
from solver.kernel.engine import load_engine
from solver.kernel.evaluation import NOTHING, Evaluator, new_evaluator
from solver.kernel.guide import NO_GUIDE, Guide
from solver.kernel.spelling import spell_out
from solver.kernel.support import EXHAUSTED, FULL, PAUSED, WON
from solver.search.profiles import Profile

_LARGEST_KEPT = 150_000  # Smaller workspaces are reused: fresh memory costs more than clearing.
_MOST_KEPT = 600_000  # In all, since a deadline can ask for any capacity.
_SPARE_TRAIL = 512
_Workspace = tuple[Board, tree.Tree, Evaluator]
_per_thread = threading.local()


class Attempt:
    """A search of at most `capacity` positions.

    With `reuse` it borrows this thread's buffers, so use one at a time. Without it, nothing that
    an earlier search knew is within its reach.
    """

    def __init__(
        self,
        position: Position,
        profile: Profile,
        capacity: int,
        goal: int = layered.MOST_HOME,
        effort: int | None = None,
        reuse: bool = True,
        guide: Guide = NO_GUIDE,
        last_stock: int = 0,
    ) -> None:
        self._engine = load_engine()
        self._position, plan = position, profile.plan(goal, capacity, effort or capacity)
        self._plan = plan._replace(last_stock=last_stock)
        self._board, self._tree, evaluator = (_kept if reuse else _fresh)(capacity)
        self._evaluator = evaluator._replace(mix=profile.mix, guide=guide)
        load(self._board, position)
        self._engine.prepare(self._board, self._evaluator)
        self.state = self._tree.state
        self.state[tree.POSITIONS] = self.positions = self.best_score = 0

    @property
    def has_answer(self) -> bool:
        """Whether its best position meets its goal."""
        return bool(self.state[tree.HAS_ANSWER])

    def run(self, limit: int, deadline: Deadline = NEVER) -> int:
        """Search until it ends, or passes `limit` positions or the deadline. Return its status."""
        while True:
            check_cut_off()
            stop = min(limit, self.positions + deadline.slice)
            status = self._engine.search(self._board, self._tree, self._evaluator, self._plan, stop)
            self.positions, self.best_score = self.state[tree.POSITIONS], self.state[tree.BEST_HOME]
            if status != PAUSED or self.positions > limit or deadline.has_passed:
                return status

    def best_line(self) -> list[Move]:
        """The moves to the win, or else to the best position. This ends the search."""
        length = self._engine.trace_best(self._board, self._tree)
        return spell_out(self._position, self._board.trail[:length])


class Passes:
    """The same for a game with redeals: an attempt for each pass through the stock.

    It goes to the best position that ends a pass, turns the waste over, and starts afresh. So each
    search has a stock in one fixed order to look ahead in. The passes share the capacity.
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


def _fresh(capacity: int) -> _Workspace:
    board = new_board(capacity + _SPARE_TRAIL)
    return board, tree.new_tree(capacity), new_evaluator(NOTHING, capacity)


def _kept(capacity: int) -> _Workspace:
    kept: dict[int, _Workspace] = vars(_per_thread).setdefault("kept", {})
    workspace = kept.get(capacity) or _fresh(capacity)
    if capacity <= _LARGEST_KEPT and capacity not in kept:
        if sum(kept) + capacity > _MOST_KEPT:
            kept.clear()
        kept[capacity] = workspace
    return workspace
