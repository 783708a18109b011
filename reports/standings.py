"""Each game's answer to the three questions, for the headline and for the charts that compare."""

from collections import defaultdict
from typing import Any, NamedTuple

from reports.dataset import EXPERT
from reports.findings import easier_to_solve, sides_of
from reports.words import percent
from solver.game.rules import RULE_NAMES, Build

Fields = dict[str, Any]

_FEW = 0.01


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


def leading(summary: Fields) -> list[Standing]:
    """Games that are only steps of a walk stay out of the headline."""
    walks = [[step["game"] for step in walk["steps"]] for walk in summary["why"]]
    between = {game for walk in walks for game in walk[1:-1]}
    between -= {walk[end] for walk in walks for end in (0, -1)}
    games = standings(summary)
    return [game for game in games if game.game not in between] or games


def leaders(summary: Fields, games: list[Standing]) -> dict[str, str | None]:
    """For each of the three questions, the one of two games that a paired test shows easier."""
    names = {game.game for game in games}
    found: dict[str, str | None] = dict.fromkeys(("winnable", "fair", "search"))
    for pair in (each for each in summary["comparisons"] if set(each["games"]) == names):
        found |= {"winnable": pair.get("more_often_winnable"), "search": easier_to_solve(pair)}
    main = [each for each in main_samples(summary) if each["game"] in names]
    for pair in (each for each in summary["fair_comparisons"] if set(each["games"]) == names):
        if pair["leader"] is not None and all(side in main for side in sides_of(pair, summary)):
            found["fair"] = pair["games"][pair["leader"]]
    return found


def had_like_budgets(games: list[Standing], summary: Fields) -> bool:
    """Unless a game with many deals undecided was given less search than another."""
    solved = {game.game: summary["games"][game.game] for game in games if game.winnable}
    limits = {name: summary["effort"]["games"][name]["known_up_to"] for name in solved}
    return not any(
        limits[name] < max(limits.values()) and game["budget_exceeded"] > _FEW * game["deals"]
        for name, game in solved.items()
    )


def positions(median: Estimate) -> str:
    rounded = f"{float(f'{median.value:.2g}'):,.0f}"
    return f"over {median.value:,.0f}" if median.at_least else rounded


def share(rate: Estimate) -> str:
    return percent(rate.value)
