"""One exhaustive search, kept between its turns and given more room as it needs it."""

from solver.game.moves import Move
from solver.game.position import Position
from solver.kernel import exhaustive
from solver.kernel.board import TRAIL_LENGTH, load, new_board
from solver.kernel.deadline import NEVER, Deadline, check_cut_off
from solver.kernel.engine import load_engine
from solver.kernel.exhaustive import Reductions
from solver.kernel.spelling import spell_out
from solver.kernel.support import EXHAUSTED, FULL, PAUSED, SETTLED, zeros
from solver.proof.scope import unproved

_FIRST_SLOTS = 1 << 14


class ExhaustiveSearch:
    def __init__(self, position: Position, reductions: Reductions) -> None:
        self._engine = load_engine()
        self._position = position
        self._is_complete = not unproved("exhaustive", position.rules)
        wanted = reductions._asdict().items()
        self._reductions = Reductions(
            *(on and not unproved(name, position.rules) for name, on in wanted)
        )
        self._slots = _FIRST_SLOTS
        self._traversal = exhaustive.new_traversal(self._slots)
        self._board = new_board(exhaustive.trail_length_for(self._slots))
        load(self._board, position)

    @property
    def positions(self) -> int:
        return self._traversal.state[exhaustive.POSITIONS]

    @property
    def best_score(self) -> int:
        return self._traversal.state[exhaustive.BEST_HOME]

    def run(self, limit: int, deadline: Deadline = NEVER) -> int:
        """Search until it ends, or passes `limit` positions or the deadline. Return its status."""
        while self.positions <= limit and not deadline.has_passed:
            check_cut_off()
            if self.positions >= exhaustive.capacity(self._slots):
                if deadline.room_for(self.positions) < self.positions:
                    break
                self._grow()
            stop = min(limit, self.positions + deadline.slice)
            status = self._engine.exhaust(self._board, self._traversal, self._reductions, stop)
            if status == EXHAUSTED and not self._is_complete:
                return SETTLED
            if status not in (PAUSED, FULL):
                return status
        return PAUSED

    def best_line(self) -> list[Move]:
        """The winning line, once `run` has found one."""
        return spell_out(self._position, self._board.trail[: self._board.state[TRAIL_LENGTH]])

    def _grow(self) -> None:
        self._slots *= 2
        larger = exhaustive.new_traversal(self._slots)
        self._engine.move_into(self._traversal, larger)
        self._traversal = larger
        played = self._board.state[TRAIL_LENGTH]
        trail = zeros("i", exhaustive.trail_length_for(self._slots))
        trail[:played] = self._board.trail[:played]
        self._board = self._board._replace(trail=trail)


def peak_bytes(positions: int) -> int:
    """The most memory that a search of this many positions can take, while it is being moved."""
    slots = _FIRST_SLOTS
    while exhaustive.capacity(slots) <= positions:
        slots *= 2
    return slots * (exhaustive.BYTES_PER_SLOT + exhaustive.KEY_BYTES // 2)
