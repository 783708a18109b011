"""How each profile is tuned: from which start, on which game, and toward what."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from solver.game.cards import ALL_CARDS
from solver.game.position import Position
from solver.kernel.engine import load_engine
from solver.kernel.status import WON
from solver.play.fair import play_fairly
from solver.search.attempt import Attempt
from solver.search.profiles import Profile


def search_cost(
    position: Position, profile: Profile, positions: int, move_cost: float = 0.006
) -> float:
    """The logarithm of the work, plus a little for a long line, or more for no line."""
    attempt = Attempt(load_engine(), position, profile, positions)
    if attempt.run(positions) == WON:
        return math.log(attempt.positions + 2000) + move_cost * len(attempt.best_line())
    # A win must beat no win, whatever a move costs.
    no_line = 1.7 + 280 * (move_cost - 0.006)
    return math.log(positions + 2000) + no_line + 1.5 * (1 - attempt.best_score / ALL_CARDS)


def fair_cost(
    position: Position, profile: Profile, positions: int, move_cost: float = 0.001
) -> float:
    game = play_fairly(position, positions, profile=profile)
    return (
        -1.5 * game.score / ALL_CARDS
        - 0.5 * game.won
        + move_cost * (len(game.line) - 2 * game.score)
    )


@dataclass(frozen=True)
class Recipe:
    parent: str | None  # The profile that it starts from; None for tuning_start.py.
    game: str
    positions: int
    steps: int
    rate: float
    cost: Callable[[Position, Profile, int], float] = search_cost
    foresight: bool = False  # Whether it adds the terms that look further ahead.
    seed: str | None = None  # Seeds its nudges and deals, in place of its name.
    emphasis: Mapping[str, float] = field(default_factory=dict)  # Scales terms of the result.


_SHORT_LINES = partial(search_cost, move_cost=0.016)
# Tuning moves these two too slowly. This takes ten moves off a line, for a tenth more positions.
_FEWER_MOVES = {"move": 2.6, "crowd_same_waste": 1.3}
_VERY_SHORT_LINES = partial(search_cost, move_cost=0.022)
_ANY_GAME = partial(fair_cost, move_cost=0)
_ANY_LINE = partial(search_cost, move_cost=0.001)
_NARROW = "piles=7,depth=4,build=other-suit"  # Each of its deals is like a hard one of Midshipman.

# A "rough" profile is only a starting point for another. It is kept in benchmarks/weights.
RECIPES = {
    "rough-other-suit": Recipe(None, "midshipman", 25_000, 32_000, 0.03),
    "rough-alternate-colour": Recipe("rough-other-suit", "maria", 50_000, 11_000, 0.04),
    "rough-same-suit": Recipe("rough-other-suit", "forty-thieves", 50_000, 10_000, 0.06),
    "other-suit-hard": Recipe("rough-other-suit", _NARROW, 50_000, 5_000, 0.04),
    "any-suit": Recipe("rough-other-suit", "diplomat", 25_000, 4_000, 0.02),
    "same-suit": Recipe(
        "rough-same-suit", "forty-thieves", 16_000, 40_000, 0.03, _ANY_LINE, foresight=True
    ),
    "alternate-colour": Recipe(
        "rough-alternate-colour", "maria", 20_000, 24_000, 0.016, _ANY_LINE, foresight=True
    ),
    "rough-short-other-suit": Recipe(
        "rough-other-suit",
        "midshipman",
        25_000,
        30_000,
        0.012,
        _SHORT_LINES,
        foresight=True,
        seed="other-suit",
        emphasis=_FEWER_MOVES,
    ),
    "other-suit": Recipe(
        "rough-short-other-suit",
        "midshipman",
        30_000,
        22_000,
        0.012,
        _VERY_SHORT_LINES,
        seed="last",
    ),
    "alternate-colour-hard": Recipe("same-suit", "maria", 40_000, 10_000, 0.018, _ANY_LINE),
    # With moves free, tuning rewards them as a way to search deeper. So the weight is turned round.
    "rough-fair-other-suit": Recipe(
        None, "midshipman", 150, 10_000, 0.09, _ANY_GAME, emphasis={"move": -0.8}
    ),
    "fair-other-suit": Recipe("rough-fair-other-suit", "midshipman", 200, 12_000, 0.04, fair_cost),
    "fair-alternate-colour": Recipe(
        "fair-other-suit", "midshipman-alternate", 150, 8_000, 0.08, fair_cost
    ),
    "fair-same-suit": Recipe("fair-other-suit", "limited", 100, 4_000, 0.1, fair_cost),
    "fair-any-suit": Recipe("fair-other-suit", "napoleons-exile", 100, 1_000, 0.03, fair_cost),
}
