"""Hunting for a win among a formula's models. Nothing here can make a deal lost."""

import functools
import logging
from collections.abc import Iterator
from itertools import chain, count, islice

from solver.game.moves import Move
from solver.game.position import Position
from solver.kernel.guide import Pull, new_guide
from solver.kernel.status import WON
from solver.proof.proving import Proof, Stage
from solver.proof.steering import Steering
from solver.search.attempt import Attempt
from solver.search.following import Follower, Reached
from solver.search.profiles import load_profile
from solver.search.solving import Outcome, solve

_FOLLOWED_POSITIONS = 30_000
_FINISHING_BUDGET = 50_000
_FIRST_MOVES_APART = 4  # Between the positions that the search is asked to finish.

_GUIDED_POSITIONS = 300_000
_GUIDES_A_MODEL = 3
# They take turns, since each wins deals that the others miss.
_GUIDES = (
    ("alternate-colour-learned", Pull(300, 100)),
    ("alternate-colour-learned", Pull(600, 600, on_piles=False, percent_of_stock=60)),
    ("any-suit-learned", Pull(1_500, 1_000)),
    ("alternate-colour-learned", Pull(600, 1_000)),
    ("any-suit-learned", Pull(800, 200, on_piles=False)),
    ("alternate-colour-learned", Pull(1_500, 0, on_piles=False)),
)
_CROWDING = {"crowd_same_waste": 2}  # For a search so much wider than the profiles were tuned on.
_SPREAD = 0.3  # A guide that comes round again has its profile stirred by up to this share.

_MODELS = 12  # Of the room formula, and again of the last stage.
_MOST_REFUSALS = 24
_SPARE_PILE_REQUESTS = 4  # For one model, before the hunt asks for another order instead.
_MODELS_BEFORE_AFRESH = 8  # Each spare pile that is granted narrows the models that can follow.

_MODELS_REVISITED = 8
_REVISITED_POINTS = slice(-2, -21, -6)  # 1, 7, 13 and 19 first moves before play stopped.

log = logging.getLogger(__name__)


class Hunt:
    def __init__(self, start: Position) -> None:
        self._start = start
        self._guided = count()
        # By the number of first moves that play made. The latest is kept, as formulas only grow.
        self._followed: dict[int, tuple[list[int], list[Reached]]] = {}
        self.positions = 0

    def through(self, stage: Stage) -> list[Move] | None:
        """Follow the stage's model, and then others that differ where play stopped."""
        if self._is_hopeless:
            return None  # No model can help, though a formula may yet refute it.
        models = _Models(stage.first_moves, stage.steering)
        for order in islice(models, _models_to_follow(stage)):
            follower = Follower(self._start, order)
            reached = follower.explore(_FOLLOWED_POSITIONS)
            self.positions += follower.positions
            models.stop = reached[-1].done.bit_count()
            log.debug("Play followed a model for %d first moves.", models.stop)
            self._followed[models.stop] = order, reached
            line = self._finish(reached)
            if line is None:
                line = self._search_along(order, [reached[0]] * _GUIDES_A_MODEL)
            if line is not None:
                return line
        return None

    def revisit(self) -> list[Move] | None:
        """When no model is left, search on from part-way along those that play followed furthest.

        Following gets past tight spots at which a guided search from the start leaves the order.
        """
        for stop in sorted(self._followed, reverse=True)[:_MODELS_REVISITED]:
            order, reached = self._followed[stop]
            if (line := self._search_along(order, reached[_REVISITED_POINTS])) is not None:
                return line
        return None

    @functools.cached_property
    def _is_hopeless(self) -> bool:
        return solve(self._start, _FINISHING_BUDGET).outcome is Outcome.LOST

    def _finish(self, reached: list[Reached]) -> list[Move] | None:
        """Search on from ever earlier points."""
        for start in reached[::-_FIRST_MOVES_APART]:
            rest = solve(start.position, _FINISHING_BUDGET)
            self.positions += rest.positions
            if rest.outcome is Outcome.WON:
                return [*start.line, *rest.solution]
        return None

    def _search_along(self, order: list[int], starts: list[Reached]) -> list[Move] | None:
        if self._start.redeals_left:
            return None  # A guide times the order by a single pass through the stock.
        for start, turn in zip(starts, self._guided, strict=False):
            name, pull = _GUIDES[turn % len(_GUIDES)]
            profile = load_profile(name).scaled(_CROWDING)
            if turn >= len(_GUIDES):
                profile = profile.varied(turn, _SPREAD)
            guide = new_guide(self._start, order, pull)
            attempt = Attempt(start.position, profile, _GUIDED_POSITIONS, guide=guide)
            status = attempt.run(_GUIDED_POSITIONS)
            self.positions += attempt.positions
            if status == WON:
                log.debug("A search that favours the model's order won.")
                return [*start.line, *attempt.best_line()]
        return None


def _models_to_follow(stage: Stage) -> int:
    if stage.formula is Proof.ROOM:
        return 2 * _MODELS if stage.is_last else _MODELS
    return _MODELS if stage.is_last else 1  # Otherwise the next stage has a better one.


class _Models:
    """One order after another. Whoever follows one sets `stop` before taking the next."""

    def __init__(self, first: list[int], steering: Steering) -> None:
        self.stop = 0  # The number of first moves that play made.
        self._order, self._steering = first, steering
        self._asked: set[int | tuple[int, int]] = set()

    def __iter__(self) -> Iterator[list[int]]:
        refusals = 0
        for number in count(1):
            yield self._order
            for other in self._answers(afresh=number % _MODELS_BEFORE_AFRESH == 0):
                if other not in (None, self._order):
                    break
                refusals += other is None
                if refusals == _MOST_REFUSALS:
                    return
            else:
                return
            self._order = other or self._order

    def _answers(self, afresh: bool) -> Iterator[list[int] | None]:
        """Ask for spare piles, nearest to the stop first. Then swap cards from each side of it."""
        order, stop, steering = self._order, self.stop, self._steering
        nearest = sorted(range(len(order)), key=lambda place: abs(place - stop))
        spare = (steering.with_spare_pile(order[n]) for n in nearest if self._is_new(order[n]))
        pairs = zip(order[stop + 2 :: 2], order[:stop][-3::-2], strict=False)
        swapped = (steering.afresh_with(*pair) for pair in pairs if self._is_new(pair))
        refusals = 0
        for other in () if afresh else spare:
            yield other
            if (refusals := refusals + (other is None)) == _SPARE_PILE_REQUESTS:
                break
        yield from chain(swapped, spare)

    def _is_new(self, request: int | tuple[int, int]) -> bool:
        is_new = request not in self._asked
        self._asked.add(request)
        return is_new
