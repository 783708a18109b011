"""The report's one sentence, and the finding that heads each of its sections."""

from collections.abc import Callable
from itertools import product
from typing import Any

from reports import tips
from reports.findings import easier_to_solve, sides_of
from reports.standings import Estimate, Standing, main_samples, standings
from reports.titles import player_in_words, rule_in_words, setting_title
from reports.words import capitalised, interval, percent, plural

Fields = dict[str, Any]

_NEARLY_ALL = 0.95
_FEW = 0.01
RULE_NOUNS = {
    "piles": "the number of piles",
    "depth": "the depth of the piles",
    "face_down": "the number of face-down cards",
    "build": "the build rule",
}


def page_title(summary: Fields) -> str:
    titles = [game.title for game in _leading(summary)] or list(summary["titles"].values())
    if len(titles) > 2:
        return f"{len(titles)} solitaire games compared"
    return " against ".join(titles)


def sentence(summary: Fields) -> str:
    games = _leading(summary)
    if not games:
        return _without_standings(summary)
    if len(games) == 1:
        return f"In {games[0].title}, {_figures(games, summary)}."
    if len(games) > 2:
        return f"Across these {len(games)} games, {_figures(games, summary)}."
    leaders = set(filter(None, _leaders(summary, games).values()))
    if len(leaders) != 1:
        verdict = "Neither is easier in every way" if leaders else "Neither is measurably easier"
        pair = f"{games[0].title} against {games[1].title}"
        return f"{verdict}: in {pair}, {_figures(games, summary)}."
    easier, harder = games if games[0].game in leaders else games[::-1]
    return f"{easier.title} is easier than {harder.title}: {_figures([easier, harder], summary)}."


def winnable(summary: Fields) -> str:
    rates = [(game.title, game.winnable) for game in _leading(summary) if game.winnable]
    if all(rate.low >= _NEARLY_ALL for _, rate in rates):
        return "Nearly every deal can be won"
    if len(rates) == 1:
        return f"Very likely, {interval(rates[0][1][1:3])} of deals can be won"
    (worst, least), (best, most) = _extremes(rates)
    if least.high < most.low:
        return f"{best} can be won more often than {worst}"
    caveat = "" if _had_like_budgets(_leading(summary), summary) else ", at different budgets"
    return f"The share proved winnable is {_span([_share(least), _share(most)])}{caveat}"


def fair(summary: Fields) -> str:
    rates = [(game.title, game.fair) for game in _leading(summary) if game.fair]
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
    medians = [(game.title, game.search) for game in _leading(summary) if game.search]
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
        "fair": (_share, "wins without peeking go"),
        "winnable": (_share, "the share proved winnable goes"),
        "search": (positions, "the positions to solve a typical deal go"),
    }
    for (measure, (spelled, what)), series in product(measures.items(), all_series):
        found = [(game, each) for game in series if (each := getattr(game, measure))]
        if len(found) > 1:
            (one, least), (other, most) = _extremes(found)
            paired = _leaders(summary, [one, other])[measure] and least.value < most.value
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


def positions(median: Estimate) -> str:
    rounded = f"{float(f'{median.value:.2g}'):,.0f}"
    return f"over {median.value:,.0f}" if median.at_least else rounded


def _share(rate: Estimate) -> str:
    return percent(rate.value)


def _leading(summary: Fields) -> list[Standing]:
    """Games that are only steps of a walk stay out of the headline."""
    walks = [[step["game"] for step in walk["steps"]] for walk in summary["why"]]
    between = {game for walk in walks for game in walk[1:-1]}
    between -= {walk[end] for walk in walks for end in (0, -1)}
    games = standings(summary)
    return [game for game in games if game.game not in between] or games


def _figures(games: list[Standing], summary: Fields) -> str:
    def figures(measure: str, spelled: Callable[[Estimate], str]) -> str:
        found = [each for game in games if (each := getattr(game, measure))]
        if len(games) == len(found) == 2:
            one, other = map(spelled, found)
            return f"{one} against {other}" if one != other else f"{one} in both"
        if len(games) == 2 and found:
            holder = next(game for game in games if getattr(game, measure))
            return f"{spelled(found[0])} ({holder.title} only)"
        return _span(list(map(spelled, sorted(found))))

    clauses, comparable = [], _had_like_budgets(games, summary)
    if not comparable:
        clauses.append(
            "the solver had different budgets, so its figures cannot be set side by side"
        )
    if comparable and (text := figures("winnable", _share)):
        clauses.append(f"the share proved winnable is {text}")
    if text := figures("fair", _share):
        player = player_in_words(main_samples(summary)[0], summary)
        clauses.append(f"{player} wins {text} without peeking")
    if comparable and (text := figures("search", positions)):
        clauses.append(f"a typical deal takes {text} positions to solve")
    return ", ".join(clauses[:-1]) + ", and " * (len(clauses) > 1) + clauses[-1]


def _had_like_budgets(games: list[Standing], summary: Fields) -> bool:
    """Unless a game with many deals undecided was given less search than another."""
    solved = {game.game: summary["games"][game.game] for game in games if game.winnable}
    limits = {name: summary["effort"]["games"][name]["known_up_to"] for name in solved}
    return not any(
        limits[name] < max(limits.values()) and game["budget_exceeded"] > _FEW * game["deals"]
        for name, game in solved.items()
    )


def _leaders(summary: Fields, games: list[Standing]) -> dict[str, str | None]:
    """For each of the three questions, the one of two games that a paired test shows easier."""
    names = {game.game for game in games}
    leaders: dict[str, str | None] = dict.fromkeys(("winnable", "fair", "search"))
    for pair in (each for each in summary["comparisons"] if set(each["games"]) == names):
        leaders |= {"winnable": pair.get("more_often_winnable"), "search": easier_to_solve(pair)}
    main = [each for each in main_samples(summary) if each["game"] in names]
    for pair in (each for each in summary["fair_comparisons"] if set(each["games"]) == names):
        if pair["leader"] is not None and all(side in main for side in sides_of(pair, summary)):
            leaders["fair"] = pair["games"][pair["leader"]]
    return leaders


def _without_standings(summary: Fields) -> str:
    if summary["fair_play"]:
        return f"{fair(summary)}."
    if summary["own_games"] or summary["own_fair_play"]:
        return f"{own_deals(summary)}."
    return f"{tips.finding(summary['tips'][0])}."


def _extremes(found: list[tuple[Any, Estimate]]) -> tuple[tuple[Any, Estimate], ...]:
    ordered = sorted(found, key=lambda each: (each[1].at_least, each[1].value))
    return ordered[0], ordered[-1]


def _span(figures: list[str]) -> str:
    return " to ".join(dict.fromkeys(figures[:1] + figures[-1:]))
