"""The finding that heads each section of the page."""

from collections.abc import Callable
from itertools import product
from typing import Any

from reports.standings import (
    Estimate,
    Standing,
    had_like_budgets,
    leaders,
    leading,
    main_samples,
    positions,
    share,
)
from reports.titles import player_in_words, rule_in_words, setting_title
from reports.words import capitalised, interval, percent, span
from solver.words import plural

Fields = dict[str, Any]

_NEARLY_ALL = 0.95
RULE_NOUNS = {
    "piles": "the number of piles",
    "depth": "the depth of the piles",
    "face_down": "the number of face-down cards",
    "build": "the build rule",
}


def winnable(summary: Fields) -> str:
    rates = [(game.title, game.winnable) for game in leading(summary) if game.winnable]
    if all(rate.low >= _NEARLY_ALL for _, rate in rates):
        return "Nearly every deal can be won"
    if len(rates) == 1:
        return f"Very likely, {interval(rates[0][1][1:3])} of deals can be won"
    (worst, least), (best, most) = _extremes(rates)
    if least.high < most.low:
        return f"{best} can be won more often than {worst}"
    caveat = "" if had_like_budgets(leading(summary), summary) else ", at different budgets"
    return f"The share proved winnable is {span([share(least), share(most)])}{caveat}"


def fair(summary: Fields) -> str:
    rates = [(game.title, game.fair) for game in leading(summary) if game.fair]
    if not rates:
        samples = sorted(summary["fair_play"], key=lambda each: -each["won"] / each["deals"])
        ends = {setting_title(each, summary): each for each in (samples[0], samples[-1])}
        wins = (
            f"{player_in_words(each, summary)} wins {percent(each['won'] / each['deals'])} "
            f"of {title}"
            for title, each in ends.items()
        )
        return f"Without peeking, {', and '.join(wins)}"
    player = player_in_words(main_samples(summary)[0], summary)
    (worst, least), (best, most) = _extremes(rates)
    if len(rates) > 1 and least.value == most.value:
        return f"Without peeking, {player} wins {percent(most.value)} of each game"
    other = f", and {percent(least.value)} of {worst}" * (len(rates) > 1)
    return f"Without peeking, {player} wins {percent(most.value)} of {best}{other}"


def search(summary: Fields) -> str:
    medians = [(game.title, game.search) for game in leading(summary) if game.search]
    (quickest, least), (slowest, most) = _extremes(medians)
    if most.at_least and most.value < least.value:
        return f"{slowest} had too small a budget to tell which game is harder to solve"
    if len(medians) == 1 or least.at_least:
        return f"A typical deal takes {positions(least)} positions to solve"
    return (
        f"A typical deal takes {positions(least)} positions to solve in {quickest}, and "
        f"{positions(most)} in {slowest}"
    )


def sweep(summary: Fields, rule: str, all_series: list[list[Standing]]) -> str:
    """By the first of the three questions on which the ends of a series are clearly apart."""
    measures: dict[str, tuple[Callable[[Estimate], str], str]] = {
        "fair": (share, "wins without peeking go"),
        "winnable": (share, "the share proved winnable goes"),
        "search": (positions, "the positions to solve a typical deal go"),
    }
    for (measure, (spelled, what)), series in product(measures.items(), all_series):
        found = [(game, each) for game in series if (each := getattr(game, measure))]
        if len(found) > 1:
            (one, least), (other, most) = _extremes(found)
            paired = leaders(summary, [one, other])[measure] and least.value < most.value
            if paired or least.high < most.low:
                low, high = (f"with {rule_in_words(rule, g.rules[rule])}" for g in (one, other))
                change = f"{what} from {spelled(least)} {low} to {spelled(most)} {high}"
                where = _what_sets_apart(series[0], all_series, rule)
                return capitalised(f"{RULE_NOUNS[rule]} matters: {where}{change}")
    return capitalised(f"{RULE_NOUNS[rule]} shows no clear effect in these deals")


def _what_sets_apart(game: Standing, all_series: list[list[Standing]], rule: str) -> str:
    held = [
        rule_in_words(name, value)
        for name, value in game.rules.items()
        if name != rule and any(series[0].rules[name] != value for series in all_series)
    ]
    return f"given {' and '.join(held)}, " if held else ""


def own_deals(summary: Fields) -> str:
    """Of the first game. The tables have any others."""
    if not summary["own_games"]:
        sample = summary["own_fair_play"][0]
        deals = _own(sample["game"], summary)
        is_short = sample["deals"] < summary["own_deals"][sample["game"]]
        played = f" ({sample['deals']:,} played so far)" * is_short
        player = player_in_words(sample, summary)
        return f"Without peeking, {player} won {sample['won']:,} of your {deals}{played}"
    name, game = next(iter(summary["own_games"].items()))
    counts = {
        "proved winnable": game["won"],
        "proved lost": game["lost"],
        "undecided": game["budget_exceeded"],
        "not yet solved": summary["own_deals"][name] - game["deals"],
    }
    parts = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
    return f"Your {_own(name, summary)}: {parts}"


def _own(game: str, summary: Fields) -> str:
    return f"{plural(summary['own_deals'][game], 'own deal')} of {summary['titles'][game]}"


def _extremes(found: list[tuple[Any, Estimate]]) -> tuple[tuple[Any, Estimate], ...]:
    ordered = sorted(found, key=lambda each: (each[1].at_least, each[1].value))
    return ordered[0], ordered[-1]
