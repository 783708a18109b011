"""What each strategy tip does to the casual player's wins."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from reports.statistics import paired_difference, paired_wins
from reports.words import capitalised, points
from solver.play.casual import TIP_NAMES, USUAL

Fields = dict[str, Any]

HELPS, HARMFUL, NO_EFFECT = "helps", "harmful", "no measurable effect"
METHOD = (
    "The casual player played the same deals with each tip and without it. The intervals allow "
    "for five comparisons: all five hold together 95 times in 100."
)


def measure_tips(game: str, wins: Iterable[int]) -> Fields:
    """`wins` has a number for each deal, with a bit for each of the casual player's trials."""
    bits = pd.Series(list(wins), dtype="int64")
    usual, tips = bits & 1 > 0, []
    for number, (name, is_habit) in enumerate(zip(TIP_NAMES, USUAL, strict=True), 1):
        changed = bits & 1 << number > 0
        test = paired_wins(usual, changed) if is_habit else paired_wins(changed, usual)
        low, high = paired_difference(test, len(bits), len(TIP_NAMES))
        tips.append(
            {
                "name": name,
                "won_with": test.wins[0],
                "won_without": test.wins[1],
                "difference": (test.wins[0] - test.wins[1]) / len(bits),
                "interval": [low, high],
                "effect": HELPS if low > 0 else HARMFUL if high < 0 else NO_EFFECT,
                "usual_habit": is_habit,
            }
        )
    return {"game": game, "deals": len(bits), "tips": tips}


def finding(measured: Fields) -> str:
    tips = sorted(measured["tips"], key=lambda tip: -tip["difference"])
    helpful, harmful = ([t for t in tips if t["effect"] == each] for each in (HELPS, HARMFUL))
    if not helpful + harmful:
        return "None of the five tips has a measurable effect"
    parts = ["no tip measurably helps"]
    if helpful:
        best = f"{helpful[0]['name']} ({points(helpful[0]['difference'])} points)"
        parts = [f"the best tip is {best}" if helpful[1:] else f"only {best} helps"]
    if harmful:
        worst = f"{harmful[-1]['name']} ({points(harmful[-1]['difference'])} points)"
        parts.append(f"{worst} does {'most ' * (len(harmful) > 1)}harm")
    return capitalised(", and ".join(parts))
