"""Easy, medium and hard, by how the casual player does on a deal. See docs/players.md."""

import functools
import statistics
from collections.abc import Sequence
from typing import Literal, NamedTuple

from solver.errors import InputError
from solver.game.cards import ALL_CARDS
from solver.game.deals import deal
from solver.game.position import Position
from solver.game.rules import Rules
from solver.kernel.engine import EngineName, using_engine
from solver.play.casual import CasualGames

DIFFICULTIES = ("easy", "medium", "hard")
DEFAULT_PLAYS = 300  # The chance is then known to within three points, two times in three.
MAX_PLAYS = 100_000

# The grades of house rules depend on each of these.
_SAMPLE_SEEDS, _SAMPLE_PLAYS = range(10**9, 10**9 + 200), 100
_LIKELY_LOST = 40  # So many of a strict game's lowest scores are left out of that sample.
_LEAST_TELLING_CHANCE, _NEVER_HARD = 0.05, 0.98


class Showing(NamedTuple):
    """How the casual player's varied plays of a deal went."""

    plays: int
    win_chance: float
    mean_score: float | None  # None in a row from before store schema 7.

    def grade(self, rules: Rules) -> str | None:
        """None if the game goes by a mean score that this lacks."""
        if not can_grade(rules, self.mean_score):
            return None
        return grade_of(self.win_chance, rules, self.mean_score)


class Cuts(NamedTuple):
    by: Literal["win_chance", "mean_score"]
    easy_from: float
    hard_below: float


# Fixed, so that a grade does not depend on other deals. The first two are near the quartiles of
# their games. The rest are what `cuts_from` gave for winnable deals, in benchmarks/grades.py.
_NAMED_CUTS = {
    "midshipman": Cuts("win_chance", 0.30, 0.05),
    "indian": Cuts("win_chance", 0.92, 0.62),
    "diplomat": Cuts("win_chance", 0.35, 0.07),
    "limited": Cuts("win_chance", 0.76, 0.05),
    "lucas": Cuts("win_chance", 0.96, 0.62),
    "napoleons-exile": Cuts("win_chance", 0.98, 0.89),
    "napoleons-folly": Cuts("win_chance", 0.77, 0.46),
    "napoleons-square": Cuts("win_chance", 0.76, 0.08),
    "number-ten": Cuts("win_chance", 0.34, 0.05),
    "thirty-nine-steps": Cuts("win_chance", 1.00, 0.65),
    "waning-moon": Cuts("win_chance", 0.73, 0.23),
    "busy-aces": Cuts("mean_score", 104.0, 42.5),
    "double-rail": Cuts("mean_score", 33.0, 26.0),
    "emperor": Cuts("mean_score", 35.7, 23.9),
    "famous-fifty": Cuts("mean_score", 32.0, 21.2),
    "final-battle": Cuts("mean_score", 40.0, 31.0),
    "forty-and-eight": Cuts("mean_score", 85.8, 61.2),
    "forty-thieves": Cuts("mean_score", 42.0, 30.2),
    "josephine": Cuts("mean_score", 45.4, 32.6),
    "maria": Cuts("mean_score", 30.0, 21.4),
    "midshipman-alternate": Cuts("mean_score", 29.7, 21.1),
    "rank-and-file": Cuts("mean_score", 59.0, 36.3),
    "roosevelt": Cuts("mean_score", 29.5, 23.4),
    "san-juan-hill": Cuts("mean_score", 54.5, 39.1),
    "streets": Cuts("mean_score", 37.5, 25.8),
}


def play_for_grade(
    start: Position, plays: int = DEFAULT_PLAYS, engine: EngineName = "auto"
) -> tuple[float, float]:
    """The win chance and the mean score. They are the same every time."""
    if not 1 <= plays <= MAX_PLAYS:
        raise InputError(f"the plays must be from 1 to {MAX_PLAYS:,}")
    with using_engine(engine):
        scores = CasualGames(start).varied_scores(plays)
    return scores.count(ALL_CARDS) / plays, round(sum(scores) / plays, 2)


def win_chance(start: Position, plays: int = DEFAULT_PLAYS, engine: EngineName = "auto") -> float:
    """The share of varied plays, without peeking, that are won."""
    return play_for_grade(start, plays, engine)[0]


def mean_score(start: Position, plays: int = DEFAULT_PLAYS, engine: EngineName = "auto") -> float:
    """The mean number of cards home in those plays."""
    return play_for_grade(start, plays, engine)[1]


def grade_of(chance: float, rules: Rules, mean_score: float | None = None) -> str:
    by, easy_from, hard_below = cuts_of(rules)
    if (value := chance if by == "win_chance" else mean_score) is None:
        raise InputError(f"{rules.name} is graded by the mean score: give mean_score too")
    return "easy" if value >= easy_from else "hard" if value < hard_below else "medium"


def can_grade(rules: Rules, mean_score: float | None) -> bool:
    return mean_score is not None or cuts_of(rules).by == "win_chance"


@functools.cache
def cuts_of(rules: Rules) -> Cuts:
    """House rules take a second or two. No search helps, or a new solver would change grades."""
    if rules.name in _NAMED_CUTS:
        return _NAMED_CUTS[rules.name]
    sample = [play_for_grade(deal(seed, rules), _SAMPLE_PLAYS) for seed in _SAMPLE_SEEDS]
    return cuts_from(sample, _LIKELY_LOST)


def cuts_from(sample: Sequence[tuple[float, float]], likely_lost: int = 0) -> Cuts:
    """Into thirds: by the chance, unless too many deals are hardly ever won."""
    chances, scores = map(sorted, zip(*sample, strict=True))
    easy_from, hard_below = (round(cut, 2) for cut in _thirds(chances))
    if hard_below >= _LEAST_TELLING_CHANCE:
        return Cuts("win_chance", easy_from, min(hard_below, _NEVER_HARD))
    # In a hopeless game most deals tie for the lowest score, and they are hard.
    easy_from, hard_below = (max(cut, scores[0] + 1) for cut in _thirds(scores[likely_lost:]))
    return Cuts("mean_score", round(easy_from, 1), round(hard_below, 1))


def _thirds(ordered: Sequence[float]) -> tuple[float, float]:
    """If ties make the top part more than a third, the other two still share the rest evenly."""
    upper = ordered[2 * len(ordered) // 3]
    return upper, statistics.median_high(ordered[: ordered.index(upper)] or [upper])
