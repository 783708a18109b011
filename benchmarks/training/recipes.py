"""How each network is trained."""

from typing import NamedTuple

from solver import Build, Rules


class Recipe(NamedTuple):
    parent: str | None  # The network that it starts from.
    rules: tuple[Rules, ...]  # Played in turn.
    games: int
    effort: int = 50  # Positions a decision. With far fewer, it learns to value a weak player.
    # Each pair runs from the start of training to its end. See `Reward`. At first no game is won,
    # so the cards home must teach, and the network's own estimates are worth little.
    consolation: tuple[float, float] = (0.9, 0.1)
    look_ahead: tuple[float, float] = (0.95, 0.7)


def _games(build: Build, *shapes: tuple[int, int, int]) -> tuple[Rules, ...]:
    return tuple(Rules(*shape, build) for shape in shapes)


# A game that is nearly always won, or nearly always lost, teaches little. So each network also
# plays relatives of its game that are closer to even, which fits it for house rules too.
RECIPES = {
    "fair-other-suit": Recipe(
        None,
        _games(Build.OTHER_SUIT, (9, 4, 2), (8, 4, 2), (9, 4, 3), (9, 4, 2), (8, 3, 1), (8, 4, 0)),
        40_000,
    ),
    "same-suit": Recipe(
        None, _games(Build.SAME_SUIT, (10, 4, 0), (11, 4, 0), (10, 4, 0), (10, 3, 0)), 70_000
    ),
    "fair-alternate-colour": Recipe(
        "fair-other-suit",
        _games(Build.ALTERNATE_COLOUR, (9, 4, 2), (10, 4, 3), (9, 4, 2), (10, 4, 0), (9, 4, 0)),
        30_000,
        consolation=(0.5, 0.1),
        look_ahead=(0.8, 0.7),
    ),
    "fair-same-suit": Recipe(
        "same-suit",
        _games(
            Build.SAME_SUIT, (10, 4, 0), (11, 4, 0), (10, 4, 0), (10, 3, 1), (10, 4, 0), (12, 4, 2)
        ),
        40_000,
        consolation=(0.5, 0.1),
        look_ahead=(0.8, 0.7),
    ),
    "alternate-colour": Recipe(
        "fair-alternate-colour",
        _games(Build.ALTERNATE_COLOUR, (9, 4, 0), (9, 4, 0), (10, 4, 0)),
        30_000,
        consolation=(0.5, 0.1),
        look_ahead=(0.8, 0.7),
    ),
}
