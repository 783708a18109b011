"""Hunting for a win among a formula's models. Nothing here can make a deal lost.

Play follows a model until the model cheats. The positions on the way that the formula does not rule
out become footholds. From one of those the hunt asks for another model, and follows that. At the
end it starts afresh a few times, with models that undo a choice which all the footholds share.
"""

import functools
import logging
from collections.abc import Sequence
from itertools import islice, product
from random import Random
from typing import TypeVar

from solver.game.cards import ALL_CARDS
from solver.game.moves import Move
from solver.game.position import Position
from solver.kernel.guide import Nudge, Pull
from solver.proof.proving import Proof, Stage
from solver.proof.steering import Steering
from solver.search.profiles import load_profile
from solver.search.settling.following import Reached, follow, follow_loosely
from solver.search.settling.footholds import Foothold, Footholds
from solver.search.solving import Outcome, solve

_CONFLICTS_A_STEP = 1_500  # After a stage, the hunt takes about as long as that stage did.
_STEPS = 160  # The last stage makes them up to this.
_REFUSAL_STEPS = 0.25  # To follow a model is one step.
_FRESH_STARTS, _FRESH_STEPS = 8, 10  # After those: so many starts, with so many steps each.
_FOLLOWED_POSITIONS = 100_000
_FINISHING_BUDGET = 30_000

# Each step draws one of each, so that a second try at a foothold searches differently.
_PROFILES = ("alternate-colour-learned", "any-suit-learned")
_CROWDING = (4, 6, 10)  # For a search in which so many positions differ only in their piles.
_PULLS = (
    Pull(10_000, 500, 1_000),
    Pull(10_000, 100, 1_000),
    Pull(10_000, 100, 300),
    Pull(1_000, 500, 300),
    Pull(100, 0, 0),
)

_LOOSE_POSITIONS = 300_000
# A profile, the costs of a late and an early card, and the percentage of the stock that they last.
_NUDGES = (
    ("alternate-colour-learned", 600, 600, 60),
    ("any-suit-learned", 800, 200, 100),
    ("alternate-colour-learned", 1_500, 0, 100),
)
_LOOSE_CROWDING = (2, 4)

_FOOTHOLDS_APART = 2  # In first moves.
_BEFORE_STOP, _AFTER_STOP = 8, 3  # The first moves among which another model is asked to differ.
_SPARE_PILES, _SWAPS = 2, 4  # The most requests of each kind, for one model.

log = logging.getLogger(__name__)
Item = TypeVar("Item")


class Hunt:
    def __init__(self, start: Position) -> None:
        self._start = Reached.at_start(start)
        self._random = Random(0).random  # The one method that Python keeps the same.
        self._footholds = Footholds(self._random)
        self._steps = 0.0
        self._win: list[Move] | None = None
        self.positions = 0

    def through(self, stage: Stage) -> list[Move] | None:
        """Follow the stage's model, if it has one, and then others from the footholds so far."""
        if self._outcome_at_start is not Outcome.BUDGET_EXCEEDED:
            return self._win  # No model can help, though a formula may yet refute a loss.
        if (
            stage.has_model
            and stage.formula is Proof.ROOM
            and self._wins_loosely(stage.first_moves)
        ):
            return self._win
        start = Foothold(self._start, stage.first_moves)
        if stage.has_model:
            self._follow(start, stage.steering)
        share = _STEPS if stage.is_last else 2 + stage.conflicts // _CONFLICTS_A_STEP
        self._take_steps(min(self._steps + share, _STEPS), stage.steering)
        if stage.is_last and stage.has_model:  # If steps are left, it has no other foothold.
            self._footholds.add(start, goes_next=False)
            self._take_steps(_STEPS, stage.steering)
        if stage.is_last and self._win is None:
            self._start_afresh(stage.steering)
        return self._win

    def _wins_loosely(self, order: list[int]) -> bool:
        """Where the formula is far from tight, most of a model's order is chance, and misleads."""
        if (position := self._start.position).redeals_left:
            return False
        for crowding, (name, late, early, percent) in product(_LOOSE_CROWDING, _NUDGES):
            profile = load_profile(name).scaled({"crowd_same_waste": crowding})
            nudge = Nudge(late, early, len(position.stock) * (100 - percent) // 100)
            attempt = follow_loosely(self._start, order, profile, nudge, _LOOSE_POSITIONS)
            self.positions += attempt.positions
            if attempt.best_score == ALL_CARDS:
                self._win = attempt.best_line()
                return True
        return False

    def _start_afresh(self, steering: Steering) -> None:
        """Models that are found soon are much alike, so all of them may share one fatal choice."""
        shared = self._footholds.shared_choices(self._start.rows[-1])
        for order in islice(steering.orders_reversing(shared), _FRESH_STARTS):
            self._footholds, limit = Footholds(self._random), self._steps + _FRESH_STEPS
            self._follow(Foothold(self._start, order), steering)
            self._take_steps(limit, steering)
            if self._win is not None:
                return

    def _take_steps(self, limit: float, steering: Steering) -> None:
        while self._win is None and self._steps < limit and (foothold := self._footholds.choose()):
            if self._find_another_model(foothold, steering):
                self._follow(foothold, steering)
            else:
                self._footholds.drop(foothold)
                self._steps += _REFUSAL_STEPS

    @functools.cached_property
    def _outcome_at_start(self) -> Outcome:
        return self._finish(self._start)

    def _find_another_model(self, foothold: Foothold, steering: Steering) -> bool:
        """With room to spare near where play stopped, or else with two cards swapped there.

        False if none is found soon, once the parts that the first one breaks have gone in.
        """
        old = foothold.order
        ask = functools.partial(steering.order_after, foothold.reached.first_moves)
        if (order := ask()) and steering.rule_out(order):
            order = ask()
        if not order:
            return False
        end = min(foothold.stop + _AFTER_STOP, len(old))
        near, spare = old[max(foothold.depth, foothold.stop - _BEFORE_STOP) : end], list[int]()
        for copy in sorted(near, key=lambda _: self._random())[:_SPARE_PILES]:
            if other := ask(spare=[*spare, copy]):
                order, spare = other, [*spare, copy]
        for _ in range(_SWAPS):
            if order[:end] != old[:end] or end <= foothold.depth:
                break
            place = self._pick(range(foothold.depth, end))
            if later := order[place + 1 : place + 1 + _BEFORE_STOP]:
                order = ask(pairs=[(self._pick(later), order[place])]) or order
        foothold.order = order
        return True

    def _follow(self, start: Foothold, steering: Steering) -> None:
        crowding = {"crowd_same_waste": self._pick(_CROWDING)}
        profile, pull = load_profile(self._pick(_PROFILES)).scaled(crowding), self._pick(_PULLS)
        reached, stop, positions = follow(
            start.reached, start.order, profile, pull, _FOLLOWED_POSITIONS
        )
        log.debug("Play followed a model from first move %d to %d.", start.depth, stop)
        self.positions += positions
        self._steps += 1
        start.stop = stop
        if reached and reached[-1].position.is_won:
            self._win = list(reached[-1].line)
        else:
            up_to_stop = [each for each in reached if len(each.first_moves) <= stop]
            self._keep(up_to_stop[::-_FOOTHOLDS_APART], start, steering)

    def _keep(self, latest_first: list[Reached], start: Foothold, steering: Steering) -> None:
        """Make footholds of the latest position that is not ruled out, and of those before it."""
        order, is_latest = None, True
        for reached in latest_first:
            made = list(reached.first_moves)
            if order is None and made == start.order[: len(made)]:
                order = start.order
            if (order := order or steering.order_after(made)) is None:
                continue
            is_new = reached not in self._footholds
            is_searched = is_latest or (is_new and len(made) // _FOOTHOLDS_APART % 2 == 0)
            if is_searched and self._finish(reached) is Outcome.LOST:
                continue
            if self._win is not None:
                return
            has_gained = is_latest and len(made) > start.depth + _FOOTHOLDS_APART
            self._footholds.add(Foothold(reached, order, start.stop), goes_next=has_gained)
            is_latest = False

    def _finish(self, reached: Reached) -> Outcome:
        """The ordinary search often needs only a start that it would not have chosen."""
        rest = solve(reached.position, _FINISHING_BUDGET, careful=True)
        self.positions += rest.positions
        if rest.outcome is Outcome.WON:
            self._win = [*reached.line, *rest.solution]
        return rest.outcome

    def _pick(self, choices: Sequence[Item]) -> Item:
        return choices[int(self._random() * len(choices))]
