"""A deal's grade by the positions that the solver needed, and the notes that explain grades."""

from collections.abc import Iterable

from solver import Rules
from solver.play.grades import thresholds_for

DIFFICULTIES = ("easy", "medium", "hard")
# By solver version: the most positions of an easy deal, and of a medium one. They are fixed, so
# that a grade does not depend on what else is in the store. Each pair makes about a quarter of
# Midshipman's deals easy and a quarter hard.
THRESHOLDS = {1: (4_000, 10_000), 2: (1_500, 5_000), 3: (1_200, 4_500)}


def difficulty_of(positions: int, solver_version: int) -> str:
    easy, medium = THRESHOLDS[_graded_as(solver_version)]
    return DIFFICULTIES[(positions > easy) + (positions > medium)]


def difficulty_note(solver_versions: Iterable[int]) -> str:
    """Every pair of thresholds that these versions are graded by."""
    used = sorted(set(map(_graded_as, solver_versions)))
    sentences = [
        "Difficulty is a proxy: the positions that this solver searched, knowing every card."
    ]
    for version in used:
        opening = f"For solver {version}, easy" if used != [1] else "Easy"  # As first released.
        easy, medium = THRESHOLDS[version]
        sentences.append(f"{opening} is up to {easy}, medium up to {medium}, and hard above that.")
    return " ".join(sentences)


def win_chance_note(rules: Rules) -> str:
    easy_from, hard_below = thresholds_for(rules)
    return (
        "Difficulty goes by win_chance: the share of many varied plays, without peeking, that the "
        f"casual player won. Easy is {easy_from} or more, hard is below {hard_below}, and medium "
        "is between."
    )


def _graded_as(solver_version: int) -> int:
    return max((known for known in THRESHOLDS if known <= solver_version), default=1)
