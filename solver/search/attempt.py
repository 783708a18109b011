"""One run of the layered search, from loading a position to reading its line back."""

import threading

from solver.game.moves import Move
from solver.game.position import Position
from solver.kernel import layered, tree
from solver.kernel.board import Board, load, new_board
from solver.kernel.deadline import NEVER, Deadline
from solver.kernel.engine import load_engine
from solver.kernel.evaluation import NOTHING, Evaluator, new_evaluator
from solver.kernel.guide import NO_GUIDE, Guide
from solver.kernel.spelling import spell_out
from solver.kernel.status import PAUSED
from solver.search.profiles import Profile

_LARGEST_KEPT = 150_000  # Smaller workspaces are reused: fresh memory costs more than clearing.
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
        self._position = position
        self._plan = profile.plan(goal, capacity, effort or capacity)._replace(
            last_stock=last_stock
        )
        self._board, self._tree, evaluator = (_kept if reuse else _fresh)(capacity)
        self._evaluator = evaluator._replace(mix=profile.mix, guide=guide)
        load(self._board, position)
        self._engine.prepare(self._board, self._evaluator)
        self._tree.state[tree.POSITIONS] = 0

    @property
    def positions(self) -> int:
        return self._tree.state[tree.POSITIONS]

    @property
    def expansions(self) -> int:
        return self._tree.state[tree.EXPANSIONS]

    @property
    def best_score(self) -> int:
        return self._tree.state[tree.BEST_HOME]

    @property
    def has_answer(self) -> bool:
        """Whether its best position meets its goal."""
        return bool(self._tree.state[tree.HAS_ANSWER])

    def run(self, limit: int, deadline: Deadline = NEVER) -> int:
        """Search until it ends, or passes `limit` positions or the deadline. Return its status."""
        while True:
            stop = min(limit, self.positions + deadline.slice)
            status = self._engine.search(self._board, self._tree, self._evaluator, self._plan, stop)
            if status != PAUSED or self.positions > limit or deadline.has_passed:
                return status

    def best_line(self) -> list[Move]:
        """The moves to the win, or else to the best position. This ends the search."""
        length = self._engine.trace_best(self._board, self._tree)
        return spell_out(self._position, self._board.trail[:length])


def _fresh(capacity: int) -> _Workspace:
    return (
        new_board(capacity + _SPARE_TRAIL),
        tree.new_tree(capacity),
        new_evaluator(NOTHING, capacity),
    )


def _kept(capacity: int) -> _Workspace:
    kept: dict[int, _Workspace] = vars(_per_thread).setdefault("kept", {})
    workspace = kept.get(capacity) or _fresh(capacity)
    if capacity <= _LARGEST_KEPT:
        kept[capacity] = workspace
    return workspace
