"""How each network is trained."""

from typing import NamedTuple

from solver import Build, Rules


class Recipe(NamedTuple):
    parent: str | None  # The network that it starts from.
    rules: tuple[Rules, ...]  # Played in turn.
    games: int
    effort: int  # Positions a decision.
    # Each pair runs from the start of training to its end. See `Reward`.
    consolation: tuple[float, float] = (0.5, 0.1)
    look_ahead: tuple[float, float] = (0.8, 0.7)


def _games(build: Build, *shapes: tuple[int, int, int], runs: bool = False) -> tuple[Rules, ...]:
    return tuple(Rules(*shape, build, runs) for shape in shapes)


# With no parent no game is won at first, so the cards home must teach, and the network's own
# estimates are worth little.
_FROM_NOTHING = (0.9, 0.1), (0.95, 0.7)
# With a lower effort a fair network learns to value a weak player. The solver's lose nothing by it,
# and gain from the extra games.
_FAIR_EFFORT, _SOLVER_EFFORT = 40, 12

# A game that is nearly always won, or nearly always lost, teaches little. So each network also
# plays relatives of its game that are closer to even, which fits it for house rules too.
RECIPES = {
    "fair-other-suit": Recipe(
        None,
        _games(Build.OTHER_SUIT, (9, 4, 2), (8, 4, 2), (9, 4, 3), (9, 4, 2), (8, 3, 1), (8, 4, 0)),
        90_000,
        _FAIR_EFFORT,
        *_FROM_NOTHING,
    ),
    "fair-alternate-colour": Recipe(
        "fair-other-suit",
        _games(Build.ALTERNATE_COLOUR, (9, 4, 2), (10, 4, 3), (9, 4, 2), (10, 4, 0), (9, 4, 0)),
        240_000,
        _FAIR_EFFORT,
    ),
    "same-suit": Recipe(
        None,
        _games(Build.SAME_SUIT, (10, 4, 0), (11, 4, 0), (10, 4, 0), (10, 3, 0)),
        400_000,
        _SOLVER_EFFORT,
        *_FROM_NOTHING,
    ),
    "alternate-colour": Recipe(
        "same-suit",
        _games(Build.ALTERNATE_COLOUR, (9, 4, 0), (9, 4, 0), (10, 4, 0)),
        240_000,
        _SOLVER_EFFORT,
    ),
    "other-suit": Recipe(
        "alternate-colour",
        _games(Build.OTHER_SUIT, (7, 4, 0), (8, 4, 0), (8, 5, 0))
        + _games(Build.ANY_SUIT, (5, 1, 0), runs=True),
        100_000,
        _SOLVER_EFFORT,
    ),
    "fair-same-suit": Recipe(
        "same-suit",
        _games(
            Build.SAME_SUIT, (10, 4, 0), (11, 4, 0), (10, 4, 0), (10, 3, 1), (10, 4, 0), (12, 4, 2)
        ),
        60_000,
        _FAIR_EFFORT,
    ),
}
