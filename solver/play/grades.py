"""A deal's grade, by how often the casual player wins it when its choices vary."""

from typing import NamedTuple

from solver.errors import InputError
from solver.game.position import Position
from solver.game.rules import GAMES, Rules
from solver.kernel.engine import EngineName, using_engine
from solver.play.casual import CasualGames

DIFFICULTIES = ("easy", "medium", "hard")
DEFAULT_PLAYS = 300  # The chance is then known to within three points, two times in three.
MAX_PLAYS = 100_000


class Thresholds(NamedTuple):
    easy_from: float
    hard_below: float


# They are fixed, so that a grade does not depend on other deals. A game's own pair is near the
# quartiles of its tuning deals.
THRESHOLDS = {GAMES["midshipman"]: Thresholds(0.30, 0.05), GAMES["indian"]: Thresholds(0.92, 0.62)}
SHARED_THRESHOLDS = Thresholds(0.50, 0.10)


def win_chance(start: Position, plays: int = DEFAULT_PLAYS, engine: EngineName = "auto") -> float:
    """The share of varied plays, without peeking, that are won. It is the same every time."""
    if not 1 <= plays <= MAX_PLAYS:
        raise InputError(f"the plays must be from 1 to {MAX_PLAYS:,}")
    with using_engine(engine):
        return CasualGames(start).count_wins(plays) / plays


def grade_of(chance: float, rules: Rules) -> str:
    easy_from, hard_below = THRESHOLDS.get(rules, SHARED_THRESHOLDS)
    return "easy" if chance >= easy_from else "hard" if chance < hard_below else "medium"
