"""Real play that keeps close to a given order of first moves, such as a formula's model has.

The order foresees the deal's tight spots, which an evaluation cannot. It may also cheat, so play
may stray from it a little, and often still comes to a stop.
"""

from collections.abc import Sequence
from itertools import accumulate, count, islice, pairwise
from typing import NamedTuple

from solver.game.moves import DRAW, WASTE, Move
from solver.game.position import Position, replaced
from solver.kernel.guide import Nudge, Pull, new_guide
from solver.search.attempt import Attempt
from solver.search.profiles import Profile


class Reached(NamedTuple):
    """A position, and how play got there from the one that the order is for."""

    position: Position
    # The copies that have not moved: for each pile from the bottom, and then the waste and stock.
    rows: tuple[tuple[int, ...], ...]
    first_moves: tuple[int, ...] = ()
    line: tuple[Move, ...] = ()

    @classmethod
    def at_start(cls, start: Position) -> "Reached":
        """It numbers the copies as `Order` does."""
        copies, rows = count(), (*start.piles, start.waste + start.stock)
        return cls(start, tuple(tuple(islice(copies, len(row))) for row in rows))

    def play(self, move: Move) -> "Reached":
        position, rows, first_moves = self.position.play(move), self.rows, self.first_moves
        if move != DRAW:
            row = len(rows) - 1 if move.source == WASTE else move.source
            left = len(position.cards_at(move.source))
            gone = rows[row][left : left + move.cards]
            rows = replaced(rows, row, rows[row][:left] + rows[row][left + move.cards :])
            first_moves += gone[::-1]
        return Reached(position, rows, first_moves, (*self.line, move))

    def ready_for(self, copy: int) -> "Reached":
        """After a redeal, if the copy is buried in the waste and there is one left."""
        here, is_buried = self, copy in self.rows[-1][: len(self.position.waste)][:-1]
        if is_buried and self.position.redeals_left:
            for _ in range(len(self.position.stock) + 1):
                here = here.play(DRAW)
        return here


class Followed(NamedTuple):
    reached: list[Reached]  # After each move that was a first move, and at the end of a win.
    in_turn: int  # Play made so many first moves from the start of the order.
    positions: int


def follow(
    start: Reached, order: Sequence[int], profile: Profile, pull: Pull, limit: int
) -> Followed:
    """Search for the line that makes the most of the order's first moves, in this pass."""
    rest = [copy for copy in order if copy not in start.first_moves]
    here = start.ready_for(rest[0]) if rest else start
    guide = new_guide(here.position, here.rows, rest, pull)
    attempt = Attempt(here.position, profile, limit, guide=guide)
    attempt.run(limit)
    steps = pairwise(accumulate(attempt.best_line(), Reached.play, initial=here))
    reached = [
        after
        for before, after in steps
        if after.first_moves != before.first_moves or after.position.is_won
    ]
    made = (reached[-1] if reached else start).first_moves
    in_turn = next((n for n, copy in enumerate(order) if copy not in made), len(order))
    return Followed(reached, in_turn, attempt.positions)


def follow_loosely(
    start: Reached, order: Sequence[int], profile: Profile, nudge: Nudge, limit: int
) -> Attempt:
    """Run a search that heeds only when the waste's cards move, and only in a single pass."""
    *piles, talon = start.rows
    rows = [*(() for _ in piles), talon]
    guide = new_guide(start.position, rows, [copy for copy in order if copy in talon], nudge)
    attempt = Attempt(start.position, profile, limit, guide=guide)
    attempt.run(limit)
    return attempt
