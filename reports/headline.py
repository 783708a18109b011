"""The report's title, and its one sentence."""

from collections.abc import Callable
from typing import Any

from reports import headings, tips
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
from reports.titles import player_in_words
from reports.words import span

Fields = dict[str, Any]


def page_title(summary: Fields) -> str:
    titles = [game.title for game in leading(summary)] or list(summary["titles"].values())
    if len(titles) > 2:
        return f"{len(titles)} solitaire games compared"
    return " against ".join(titles)


def sentence(summary: Fields) -> str:
    games = leading(summary)
    if not games:
        return _without_standings(summary)
    if len(games) == 1:
        return f"{games[0].title}: {_figures(games, summary)}."
    if len(games) > 2:
        return f"Across these {len(games)} games, {_figures(games, summary)}."
    ahead = set(filter(None, leaders(summary, games).values()))
    if len(ahead) != 1:
        verdict = "Neither is easier in every way" if ahead else "Neither is measurably easier"
        pair = f"{games[0].title} against {games[1].title}"
        return f"{verdict}: in {pair}, {_figures(games, summary)}."
    easier, harder = games if games[0].game in ahead else games[::-1]
    return f"{easier.title} is easier than {harder.title}: {_figures([easier, harder], summary)}."


def _figures(games: list[Standing], summary: Fields) -> str:
    def figures(measure: str, spelled: Callable[[Estimate], str]) -> str:
        found = [each for game in games if (each := getattr(game, measure))]
        if len(games) == len(found) == 2:
            one, other = map(spelled, found)
            return f"{one} against {other}" if one != other else f"{one} in both"
        if len(games) == 2 and found:
            holder = next(game for game in games if getattr(game, measure))
            return f"{spelled(found[0])} ({holder.title} only)"
        return span(list(map(spelled, sorted(found))))

    clauses, comparable = [], had_like_budgets(games, summary)
    if not comparable:
        clauses.append(
            "the solver had different budgets, so its figures cannot be set side by side"
        )
    if comparable and (text := figures("winnable", share)):
        clauses.append(f"the share proved winnable is {text}")
    if text := figures("fair", share):
        player = player_in_words(main_samples(summary)[0], summary)
        clauses.append(f"{player} wins {text} without peeking")
    if comparable and (text := figures("search", positions)):
        clauses.append(f"a typical deal takes {text} positions to solve")
    return ", ".join(clauses[:-1]) + ", and " * (len(clauses) > 1) + clauses[-1]


def _without_standings(summary: Fields) -> str:
    if summary["fair_play"]:
        return f"{headings.fair(summary)}."
    if summary["own_games"] or summary["own_fair_play"]:
        return f"{headings.own_deals(summary)}."
    return f"{tips.finding(summary['tips'][0])}."
