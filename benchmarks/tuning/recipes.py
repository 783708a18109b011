"""How each profile is tuned: on which game, and toward what."""

import math
from typing import NamedTuple

from solver.game.cards import ALL_CARDS
from solver.game.position import Position
from solver.kernel.support import WON
from solver.kernel.tree import EXPANSIONS
from solver.search.attempt import Attempt
from solver.search.profiles import Profile

_EXPANSION_WORK = 1  # Building a parent and listing its moves takes about as long as a position.
_FIXED_WORK = 4_000  # The rest of a deal's time, or the quickest wins would count for too much.
_LONG_LINE = 280  # A search that fails is charged for this many moves, so that a win beats it.
_NO_WIN = 1.0  # A restart multiplies the work by about e.
_SHORT_OF_HOME = 1.5  # For each share of the cards that a failed search left out.


class Recipe(NamedTuple):
    game: str
    positions: int
    steps: int
    rate: float
    move_cost: float = 0.001  # A move of the line, against the logarithm of the work.
    parent: str = ""

    def cost(self, position: Position, profile: Profile) -> float:
        attempt = Attempt(position, profile, self.positions)
        if attempt.run(self.positions) == WON:
            work = attempt.positions + _EXPANSION_WORK * attempt.state[EXPANSIONS]
            return math.log(work + _FIXED_WORK) + self.move_cost * len(attempt.best_line())
        work = self.positions + _EXPANSION_WORK * self.positions // 2
        shortfall = _NO_WIN + _SHORT_OF_HOME * (1 - attempt.best_score / ALL_CARDS)
        return math.log(work + _FIXED_WORK) + self.move_cost * _LONG_LINE + shortfall


_NARROW = "piles=7,depth=4,build=other-suit"  # Each of its deals is like a hard one of Midshipman.

# A build rule's own profile meets every deal, so it is quick, and keeps its lines short. The others
# are for restarts. Rates fall as costs get noisier, and steps are what a few minutes allow.
RECIPES = {
    "same-suit-learned": Recipe("forty-thieves", 12_000, 25_000, 0.012),
    "alternate-colour-learned": Recipe("maria", 15_000, 20_000, 0.012),
    "other-suit": Recipe("midshipman", 12_000, 60_000, 0.01, move_cost=0.02),
    "other-suit-hard": Recipe(_NARROW, 12_000, 15_000, 0.012),
    "any-suit-learned": Recipe("double-rail", 15_000, 6_000, 0.025),
    "alternate-colour": Recipe("maria", 12_000, 10_000, 0.012, move_cost=0.006),
    "same-suit": Recipe("forty-thieves", 12_000, 10_000, 0.012, move_cost=0.006),
    "any-suit": Recipe("diplomat", 12_000, 5_000, 0.015, move_cost=0.01),
    "other-suit-eager": Recipe("midshipman", 8_000, 60_000, 0.005, move_cost=0.006),
}
# Every other profile has an eager child, which starts near its goal and so moves gently.
RECIPES |= {
    f"{name}-eager": recipe._replace(steps=min(recipe.steps, 6_000), rate=0.01, parent=name)
    for name, recipe in RECIPES.items()
    if name not in ("other-suit", "other-suit-eager")
}
