"""Hunting for a win among a formula's models. Nothing here can make a deal lost."""

import logging

from solver.game.moves import Move
from solver.game.position import Position
from solver.kernel.guide import new_guide
from solver.kernel.status import WON
from solver.proof.proving import Proof, Stage
from solver.search.attempt import Attempt
from solver.search.following import Follower, Reached
from solver.search.profiles import load_profile
from solver.search.solving import Outcome, solve

_FOLLOWED_POSITIONS = 30_000
_FINISHING_BUDGET = 50_000
_FIRST_MOVES_APART = 4  # Between the positions that the search is asked to finish.

_GUIDED_POSITIONS = 300_000
# A profile, and its costs for a late card and an early one. Each wins deals that the others miss.
_GUIDES = (
    ("alternate-colour-learned", 300, 100),
    ("alternate-colour-learned", 600, 1_000),
    ("any-suit-learned", 1_500, 1_000),
)
_CROWDING = {"crowd_same_waste": 2}  # For a search so much wider than the profiles were tuned on.

_ROOM_MODELS = 10  # A model of the lifting formula is too dear to ask for another.
_MOST_REFUSALS = 8  # Of a spare pile, before the hunt gives up on getting another model.

log = logging.getLogger(__name__)


class Hunt:
    def __init__(self, start: Position) -> None:
        self._start = start
        self._asked: set[int] = set()
        self.positions = 0

    def through(self, stage: Stage) -> list[Move] | None:
        """Follow the stage's model, and then others that have more room where play stopped."""
        order: list[int] | None = stage.first_moves
        models_left = _ROOM_MODELS if stage.formula is Proof.ROOM else 1
        while order is not None:
            follower = Follower(self._start, order)
            reached = follower.explore(_FOLLOWED_POSITIONS)
            self.positions += follower.positions
            log.debug("Play followed a model for %d first moves.", reached[-1].done.bit_count())
            line = self._finish(reached)
            if line is None and not self._start.redeals_left:
                line = self._search_along(order)
            models_left -= 1
            if line is not None or not models_left:
                return line
            order = self._roomier(stage, order, reached[-1].done.bit_count())
        return None

    def _finish(self, reached: list[Reached]) -> list[Move] | None:
        """Search on from ever earlier points."""
        for start in reached[::-_FIRST_MOVES_APART]:
            rest = solve(start.position, _FINISHING_BUDGET)
            self.positions += rest.positions
            if rest.outcome is Outcome.WON:
                return [*start.line, *rest.solution]
        return None

    def _search_along(self, order: list[int]) -> list[Move] | None:
        for name, late, early in _GUIDES:
            profile = load_profile(name).scaled(_CROWDING)
            guide = new_guide(self._start, order, late, early)
            attempt = Attempt(self._start, profile, _GUIDED_POSITIONS, guide=guide)
            status = attempt.run(_GUIDED_POSITIONS)
            self.positions += attempt.positions
            if status == WON:
                log.debug("A search that favours the model's order won.")
                return attempt.best_line()
        return None

    def _roomier(self, stage: Stage, order: list[int], stop: int) -> list[int] | None:
        """Ask for a spare pile for one card after another, nearest to the stop first."""
        refusals = 0
        for _, copy in sorted(enumerate(order), key=lambda each: abs(each[0] - stop)):
            if copy in self._asked:
                continue
            self._asked.add(copy)
            other = stage.with_spare_pile(copy)
            if other is not None and other != order:
                return other
            refusals += other is None
            if refusals == _MOST_REFUSALS:
                break
        return None
