"""What each change of rule does, on the way from one game to another."""

import math
from collections.abc import Sequence
from typing import Any

from reports.comparisons import compare_solved, median_positions
from reports.dataset import Step
from reports.statistics import paired_difference, paired_wins, wilson
from reports.titles import rule_in_words, titles_of
from reports.words import capitalised, points
from solver import parse_game

Fields = dict[str, Any]

ORDER_MATTERS = (
    "Each step is measured on top of those before it, so the shares depend on the order of the "
    "steps."
)


def measure_walk(steps: Sequence[Step]) -> Fields:
    deals = len(steps[0].results)
    measured = []
    for before, step in zip([None, *steps], steps, strict=False):
        won = int(step.fair.won.sum())
        fields = {
            "game": step.rules.name,
            "change": None,
            "fair_won": won,
            "median_positions": float(step.results.positions.median()),
            "fair_interval": list(wilson(won, deals)),
            "median_over_budget": median_positions(step.results) is None,
        }
        measured.append(fields | (_change(before, step) if before else {}))
    return {"deals": deals, "steps": measured}


def _change(before: Step, step: Step) -> Fields:
    (rule,) = before.rules.differences(step.rules)
    test = paired_wins(step.fair.won == 1, before.fair.won == 1)
    names, results = (step.rules.name, before.rules.name), (step.results, before.results)
    return {
        "change": f"{rule}={getattr(step.rules, rule)}",
        "fair_difference": (test.wins[0] - test.wins[1]) / len(step.fair),
        "fair_difference_interval": list(paired_difference(test, len(step.fair))),
        "effort_ratio": compare_solved(names, results)["effort_ratio"],
    }


def change_in_words(step: Fields) -> str:
    rule, _, value = step["change"].partition("=")
    return rule_in_words(rule, int(value) if value.isdigit() else value)


def finding(walk: Fields) -> str:
    """The step that moves fair wins most, if any measurably does."""
    first, *changes = walk["steps"]
    ends = titles_of(parse_game(step["game"]) for step in (first, changes[-1]))
    between = "from {} to {}".format(*ends.values())
    clear = [step for step in changes if math.prod(step["fair_difference_interval"]) > 0]
    if not clear:
        return f"No single rule measurably changes fair wins {between}"
    largest = max(clear, key=lambda step: abs(step["fair_difference"]))
    total = (changes[-1]["fair_won"] - first["fair_won"]) / walk["deals"]
    return capitalised(
        f"{between}, the change to {change_in_words(largest)} does most: "
        f"{points(largest['fair_difference'])} points of fair wins, of {points(total)} in all"
    )
