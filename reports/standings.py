"""Each game's answer to the three questions, for the headline and for the charts that compare."""

from collections import defaultdict
from typing import Any, NamedTuple

from reports.dataset import EXPERT
from solver.game.rules import RULE_NAMES, Build

Fields = dict[str, Any]


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    deals: int
    at_least: bool = False  # A median that is past the budget.


class Standing(NamedTuple):
    game: str
    title: str
    rules: Fields
    winnable: Estimate | None
    fair: Estimate | None
    search: Estimate | None


def standings(summary: Fields) -> list[Standing]:
    played = {sample["game"]: sample for sample in main_samples(summary)}
    found = []
    for name, title in summary["titles"].items():
        solved, sample = summary["games"].get(name), played.get(name)
        if solved or sample:
            search = solved and _search(summary["effort"]["games"][name], solved["deals"])
            rules = (solved or sample or {})["rules"]
            found.append(Standing(name, title, rules, _rate(solved), _rate(sample), search))
    return found


def main_samples(summary: Fields) -> list[Fields]:
    """One way of playing the games as they are dealt: the expert's, on as many games as may be."""
    usual = [s for s in summary["fair_play"] if s["face_down"] == s["rules"]["face_down"]]
    ways: defaultdict[tuple[str, int, int], list[Fields]] = defaultdict(list)
    for sample in usual:
        ways[sample["player"], sample["player_version"], sample["effort"]].append(sample)

    def merit(samples: list[Fields]) -> tuple[int, ...]:
        is_expert = samples[0]["player"] == EXPERT
        version, deals = samples[0]["player_version"], sum(each["deals"] for each in samples)
        return len(samples), is_expert, is_expert * version, deals

    return max(ways.values(), key=merit, default=[])


def sweeps(games: list[Standing]) -> dict[str, list[list[Standing]]]:
    """For each rule, the series of games that differ in it alone, the longest first."""
    found = {}
    for rule in RULE_NAMES:
        series = defaultdict(list)
        for game in sorted(games, key=lambda game: place_of(rule, game.rules[rule])):
            series[tuple(game.rules[other] for other in RULE_NAMES if other != rule)].append(game)
        if varied := [each for each in series.values() if len(each) > 1]:
            found[rule] = sorted(varied, key=len, reverse=True)
    return found


def place_of(rule: str, value: Any) -> int:
    """Builds run from the strictest to the loosest."""
    builds = (Build.SAME_SUIT, Build.ALTERNATE_COLOUR, Build.OTHER_SUIT, Build.ANY_SUIT)
    return builds.index(value) if rule == "build" else int(value)


def _rate(counts: Fields | None) -> Estimate | None:
    if counts is None:
        return None
    low, high = counts["interval"]
    return Estimate(counts["won"] / counts["deals"], low, high, counts["deals"])


def _search(effort: Fields, deals: int) -> Estimate:
    median, limit = effort["median_positions"], effort["known_up_to"]
    low, high = (end or limit for end in effort["median_interval"])
    return Estimate(median or limit, low, high, deals, at_least=median is None)
