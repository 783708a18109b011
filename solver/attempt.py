"""One run of the layered search, from loading a position to reading its line back."""

import threading
from collections.abc import Iterator

from solver.engine import Engine
from solver.kernel import layered
from solver.kernel.board import Board, load, new_board, unpack_move
from solver.kernel.score import Scorer, new_scorer
from solver.kernel.status import PAUSED
from solver.moves import Move
from solver.position import Position
from solver.profiles import Profile

SLICE = 250_000  # Compiled code cannot be interrupted, so it hands control back this often.
_LARGEST_KEPT = 150_000  # Smaller workspaces are reused: fresh memory costs more than clearing.
_SPARE_TRAIL = 512
_per_thread = threading.local()


class Attempt:
    """A search of at most `capacity` positions. It borrows buffers: use one at a time."""

    def __init__(
        self,
        engine: Engine,
        position: Position,
        profile: Profile,
        capacity: int,
        goal: int = layered.MOST_HOME,
    ) -> None:
        self._engine = engine
        self._position = position
        self._weights = profile.weights
        full_stock = max(1, position.rules.stock_size)
        pace = (profile.first_width, profile.growth, profile.endgame_width)
        self._plan = layered.Plan(goal, capacity, full_stock, *pace)
        self._board, self._tree, self._scorer = _workspace(capacity)
        load(self._board, position)
        self._tree.state[layered.POSITIONS] = 0

    @property
    def positions(self) -> int:
        return self._tree.state[layered.POSITIONS]

    @property
    def best_score(self) -> int:
        return self._tree.state[layered.BEST_HOME]

    def run(self, limit: int) -> int:
        """Search until it ends or passes `limit` positions; return a kernel status."""
        while True:
            stop = min(limit, self.positions + SLICE)
            status = self._engine.search(
                self._board, self._tree, self._scorer, self._weights, self._plan, stop
            )
            if status != PAUSED or self.positions > limit:
                return status

    def best_line(self) -> list[Move]:
        """The moves to the win, or else to the best position. This ends the search."""
        length = self._engine.trace_best(self._board, self._tree)
        return spell_out(self._position, self._board.trail[:length])


def spell_out(start: Position, trail: memoryview) -> list[Move]:
    """Turn the kernel's moves into the game's, one card at a time."""
    heights = dict(enumerate(map(len, start.piles)))
    line: list[Move] = []
    for entry in trail:
        source, target, count = unpack_move(entry)
        if count == 1:
            line.append(Move(source, target))
        else:
            spare = [pile for pile, height in heights.items() if not height and pile != target]
            line += _move_run(source, target, count, spare)
        if source in heights:
            heights[source] -= count
        if target in heights:
            heights[target] += count
    return line


def _move_run(source: int, target: int, count: int, spare: list[int]) -> Iterator[Move]:
    """Park the top of the run on an empty pile, move the rest, and fetch the top back."""
    if count == 1:
        yield Move(source, target)
        return
    parking, *others = spare
    parked = max(1, count - 2 ** len(others))
    yield from _move_run(source, parking, parked, others)
    yield from _move_run(source, target, count - parked, others)
    yield from _move_run(parking, target, parked, others)


def _workspace(capacity: int) -> tuple[Board, layered.Tree, Scorer]:
    kept: dict[int, tuple[Board, layered.Tree, Scorer]] = vars(_per_thread).setdefault("kept", {})
    workspace = kept.get(capacity)
    if workspace is None:
        workspace = new_board(capacity + _SPARE_TRAIL), layered.new_tree(capacity), new_scorer()
        if capacity <= _LARGEST_KEPT:
            kept[capacity] = workspace
    return workspace
