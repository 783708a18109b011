"""What the figures mean, in sentences for a reader who knows no statistics."""

from collections.abc import Iterator
from typing import Any

from reports.titles import player_in_words, setting_title
from reports.words import PROOF_NAMES, interval, percent
from solver.words import plural

Fields = dict[str, Any]

_MOST_FAIR_COMPARISONS = 6
# What tells one setting from another: its key in `fair_play`, and in `fair_comparisons`.
_SETTING_KEYS = {
    "game": "games",
    "face_down": "face_down",
    "player": "player",
    "effort": "efforts",
    "player_version": "player_versions",
}


def sentences(summary: Fields) -> list[str]:
    """The headline comparison comes first. The tables hold the other pairs."""
    fair = about_fair_play(summary)
    return [
        *about_solving(summary),
        *fair[:1],
        *(_winnability(summary["titles"][name], game) for name, game in summary["games"].items()),
        *(_fair_rate(sample, summary) for sample in summary["fair_play"]),
        *fair[1:],
    ]


def about_solving(summary: Fields) -> list[str]:
    pairs = summary["comparisons"][:1]
    return [sentence for pair in pairs for sentence in _which_is_easier(pair, summary["titles"])]


def about_fair_play(summary: Fields) -> list[str]:
    """One pair of games, with a leader if any has, and then pairs of ways to play one game."""
    between_games, variations = [], []
    for pair in summary["fair_comparisons"]:
        differing = {key for key, both in _SETTING_KEYS.items() if len(set(pair[both])) > 1}
        if "game" in differing and differing <= {"game", "face_down"}:
            between_games.append(pair)
        elif "game" not in differing and (len(differing) == 1 or "face_down" not in differing):
            variations.append(pair)
    between_games.sort(key=lambda pair: pair["leader"] is None)
    chosen = (between_games[:1] + variations)[:_MOST_FAIR_COMPARISONS]
    return [_fair_comparison(pair, summary) for pair in chosen]


def sides_of(pair: Fields, summary: Fields) -> list[Fields]:
    """The two entries of `fair_play` that a fair comparison is of."""
    return [
        sample
        for side in (0, 1)
        for sample in summary["fair_play"]
        if all(sample[key] == pair[both][side] for key, both in _SETTING_KEYS.items())
    ]


def easier_to_solve(comparison: Fields) -> str | None:
    """By wins within the budget, or else by the search that the shared wins took."""
    if not comparison["shared_seeds"]:
        return None
    leader: str | None = comparison["wins_within_budget"][-1]["leader"]
    ratio = comparison["effort_ratio"]
    if not leader and ratio and not ratio["interval"][0] <= 1 <= ratio["interval"][1]:
        leader = comparison["games"][ratio["ratio"] > 1]
    return leader


def _winnability(title: str, game: Fields) -> str:
    deals, won, undecided = game["deals"], game["won"], game["budget_exceeded"]
    rest = (
        f", {game['lost']:,} proved lost{_proofs(game)} and {undecided:,} undecided"
        if won < deals
        else ""
    )
    helped = f" ({game['won_by_prove']:,} with a SAT solver's help)" if game["won_by_prove"] else ""
    return (
        f"{title}: {won:,} of {plural(deals, 'deal')} ({percent(won / deals)}) proved "
        f"winnable{helped}{rest}. The share of all its deals that can be won is very likely "
        f"{interval(game['interval'])}."
    )


def _proofs(game: Fields) -> str:
    used = [
        f"{count:,} by {PROOF_NAMES[proof]}" for proof, count in game["lost_by"].items() if count
    ]
    return f" ({', '.join(used)})" if used else ""


def _which_is_easier(comparison: Fields, titles: dict[str, str]) -> Iterator[str]:
    names = first, second = [titles[game] for game in comparison["games"]]
    shared = comparison["shared_seeds"]
    if not shared:
        yield f"{first} and {second} share no seeds, so the data cannot tell which is easier."
        return
    at_budget, ratio = comparison["wins_within_budget"][-1], comparison["effort_ratio"]
    if at_budget["leader"]:
        ahead = comparison["games"].index(at_budget["leader"])
        yield (
            f"{names[ahead]} is easier for the solver than {names[1 - ahead]}: within "
            f"{at_budget['budget']:,} positions it won {at_budget['won'][ahead]:,} of the same "
            f"{shared:,} shuffles, against {at_budget['won'][1 - ahead]:,}."
        )
    if ratio and not ratio["interval"][0] <= 1 <= ratio["interval"][1]:
        quicker = int(ratio["ratio"] > 1)
        times, low, high = (x if quicker else 1 / x for x in (ratio["ratio"], *ratio["interval"]))
        low, high = sorted((low, high))
        yield (
            f"{names[quicker]} is {'quicker' if at_budget['leader'] else 'easier'} to solve: on "
            f"shuffles won in both, {names[1 - quicker]} takes {times:.2f} times as much searching "
            f"(very likely {low:.2f} to {high:.2f})."
        )
    elif not at_budget["leader"]:
        yield f"The data cannot tell whether {first} or {second} is easier to solve."
    if leader := comparison["more_often_winnable"]:
        yield f"{titles[leader]} is more often winnable, however the undecided deals turn out."
    else:
        yield "The data cannot tell which of the two is more often winnable."


def _fair_rate(sample: Fields, summary: Fields) -> str:
    games = plural(sample["deals"], "game")
    varied = sample["face_down"] != sample["rules"]["face_down"]
    hidden = f" ({sample['face_down']} face down)" * varied
    effort = f" at effort {sample['effort']:,}" if sample["effort"] else ""
    return (
        f"Without peeking, {player_in_words(sample, summary)} won "
        f"{percent(sample['won'] / sample['deals'])} of {games} of "
        f"{summary['titles'][sample['game']]}{hidden}{effort}, very "
        f"likely {interval(sample['interval'])}. That is a lower bound on the best play."
    )


def _fair_comparison(comparison: Fields, summary: Fields) -> str:
    names = [setting_title(side, summary) for side in sides_of(comparison, summary)]
    shared, ahead, won = comparison["shared_seeds"], comparison["leader"], comparison["won"]
    if ahead is None:
        return (
            f"Without peeking, the data cannot tell whether {names[0]} or {names[1]} is won more "
            f"often ({plural(shared, 'shared shuffle')})."
        )
    return (
        f"Without peeking, {names[ahead]} is won more often than {names[1 - ahead]}: "
        f"{percent(won[ahead] / shared)} against {percent(won[1 - ahead] / shared)} of the same "
        f"{shared:,} shuffles."
    )
