"""The scout, who plays with every card that it is given, such as a stock that was seen by undoing.

It is the fair player, but looks through the next few cards of the stock before it turns one. When
the whole stock is known, it also tries its plan on some guesses at the unknown cards. A line that
wins one guess counts too much on that guess, so the solver's lines are only a last resort.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random
from typing import NamedTuple

from solver.game.cards import UNKNOWN
from solver.game.moves import DRAW, Move
from solver.game.position import Position, refereed
from solver.game.view import filled_in, missing_cards, up_to_an_unknown_card, view_of
from solver.kernel.deadline import Deadline
from solver.kernel.layered import END_OF_PASS
from solver.play import fair
from solver.play.plans import to_an_unknown_card
from solver.search.attempt import Attempt
from solver.search.solving import Result, solve


class _Reach(NamedTuple):
    turns: int  # That a search looks through.
    trusted: int  # Of those, before it searches again.
    positions: int


_NEAR, _FAR, _BLIND = _Reach(4, 2, 3_500), _Reach(12, 6, 13_000), _Reach(0, 0, 0)
_PROFILES = {
    build: replace(profile, first_width=300, growth=130, endgame_width=100)
    for build, profile in fair.PROFILES.items()
}

# A plan is taken at once if the solver then wins this many guesses within so many positions.
_QUICK_TRIALS, _QUICK_POSITIONS = 2, 5_000
_TRIALS, _TRIAL_POSITIONS = 6, 10_000  # Otherwise, for each plan that it chooses among.
_SOLVED_GUESSES = 2


class Scout:
    def __init__(self, effort: int, deadline: Deadline) -> None:
        self._effort, self._deadline = effort, deadline
        self.positions = 0  # Without the fair player's.

    def plan(self, position: Position) -> list[Move]:
        """The moves up to the next unknown card, or none to give up."""
        usual = self._play_on(position, _NEAR)
        if UNKNOWN in position.stock:  # The solver would read a guess at the stock as fact.
            return usual
        guesses = _guesses(position)
        trials = list(islice(guesses, _TRIALS))
        if usual and self._cost(usual, trials[:_QUICK_TRIALS], _QUICK_POSITIONS) < _QUICK_POSITIONS:
            return usual
        plans = [usual, self._play_on(position, _FAR), self._play_on(position, _BLIND)]
        for guess in islice(guesses, _SOLVED_GUESSES):
            line = self._solve(guess, 2 * _TRIAL_POSITIONS).solution
            plans.append(up_to_an_unknown_card(position, line))
        distinct = dict.fromkeys(tuple(plan) for plan in plans if plan)
        best = min(
            distinct, key=lambda plan: self._cost(plan, trials, _TRIAL_POSITIONS), default=()
        )
        return usual if self._deadline.has_passed else list(best)

    def _play_on(self, position: Position, reach: _Reach) -> list[Move]:
        return to_an_unknown_card(position, partial(self._step, reach), self._deadline)

    def _step(self, reach: _Reach, position: Position) -> list[Move]:
        seen = _as_seen(position)
        moves = fair.plan(seen, self._effort, deadline=self._deadline)
        turns = min(reach.turns, (*position.stock, UNKNOWN).index(UNKNOWN))
        if turns and moves[-1:] == [DRAW] and UNKNOWN in view_of(seen).stock:
            moves = self._look_ahead(seen, reach._replace(turns=turns)) or moves
        return up_to_an_unknown_card(position, moves)

    def _look_ahead(self, seen: Position, reach: _Reach) -> list[Move]:
        profile = _PROFILES[seen.rules.build]
        start, left = fair.with_waste_guessed(seen), len(seen.stock) - reach.turns
        attempt = Attempt(start, profile, reach.positions, END_OF_PASS, last_stock=left)
        attempt.run(reach.positions, self._deadline)
        self.positions += attempt.positions
        line = attempt.best_line()
        turns = [count for count, move in enumerate(line, 1) if move == DRAW][: reach.trusted]
        return line[: max(turns, default=0)]

    def _cost(self, plan: Sequence[Move], guesses: list[Position], budget: int) -> int:
        """The positions needed to win the guesses after the plan. A failure counts double."""
        results = (self._solve(refereed(guess, plan), budget) for guess in guesses)
        return sum(each.positions if each.solution else 2 * budget for each in results)

    def _solve(self, guess: Position, budget: int) -> Result:
        result = solve(guess, budget, deadline=self._deadline, careful=True)
        self.positions += result.positions
        return result


def _guesses(position: Position) -> Iterator[Position]:
    cards, generator = missing_cards(position), Random(0)
    while True:
        generator.shuffle(cards)
        yield filled_in(position, iter(cards))


def _as_seen(position: Position) -> Position:
    """As the fair player's network takes a pile: unknown cards, and then only known ones.

    A face-down card that is known counts as face up, except where it could stop a run.
    """
    piles = position.piles
    hidden = [
        max((n for n, card in enumerate(pile, 1) if card == UNKNOWN), default=0) for pile in piles
    ]
    return position._replace(
        piles=tuple((UNKNOWN,) * n + pile[n:] for n, pile in zip(hidden, piles, strict=True)),
        face_down=position.face_down if position.rules.runs else tuple(hidden),
    )
