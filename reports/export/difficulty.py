"""A deal's grade, by the positions that the solver needed."""

DIFFICULTIES = ("easy", "medium", "hard")
# Fixed, so that a deal's grade does not depend on what else is in the store.
EASY_UP_TO = 4_000
MEDIUM_UP_TO = 10_000


def difficulty_of(positions: int) -> str:
    return DIFFICULTIES[(positions > EASY_UP_TO) + (positions > MEDIUM_UP_TO)]
