"""What the figures mean, in sentences for a reader who knows no statistics."""

from collections.abc import Iterator
from typing import Any

from reports.words import PROOF_NAMES, interval, percent, plural, title

Fields = dict[str, Any]


def sentences(summary: Fields) -> list[str]:
    """The headline comparison comes first. The tables hold the other pairs."""
    solved, fair = summary["comparisons"][:1], summary["fair_comparisons"]
    between_games = [each for each in fair if len(set(each["games"])) == 2][:1]
    variations = [each for each in fair if len(set(each["games"])) == 1]
    return [
        *(sentence for each in solved for sentence in _which_is_easier(each)),
        *map(_fair_comparison, between_games),
        *(_winnability(name, game) for name, game in summary["games"].items()),
        *map(_fair_rate, summary["fair_play"]),
        *map(_fair_comparison, variations),
    ]


def _winnability(name: str, game: Fields) -> str:
    deals, won, undecided = game["deals"], game["won"], game["budget_exceeded"]
    rest = (
        f", {game['lost']:,} proved lost{_proofs(game)} and {undecided:,} undecided"
        if won < deals
        else ""
    )
    return (
        f"{title(name)}: {won:,} of {plural(deals, 'deal')} ({percent(won / deals)}) proved "
        f"winnable{rest}. The share of all its deals that can be won is very likely "
        f"{interval(game['interval'])}."
    )


def _proofs(game: Fields) -> str:
    used = [
        f"{count:,} by {PROOF_NAMES[proof]}" for proof, count in game["lost_by"].items() if count
    ]
    return f" ({', '.join(used)})" if used else ""


def _which_is_easier(comparison: Fields) -> Iterator[str]:
    names = first, second = [title(game) for game in comparison["games"]]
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
        yield f"{title(leader)} is more often winnable, however the undecided deals turn out."
    else:
        yield "The data cannot tell which of the two is more often winnable."


def _fair_rate(sample: Fields) -> str:
    return (
        f"Without peeking, our player won {percent(sample['won'] / sample['deals'])} of "
        f"{plural(sample['deals'], title(sample['game']) + ' game')} with "
        f"{sample['face_down']} face down at effort {sample['effort']:,} "
        f"(very likely {interval(sample['interval'])}). That is a lower bound on the best play."
    )


def _fair_comparison(comparison: Fields) -> str:
    names = [title(game) for game in comparison["games"]]
    if names[0] == names[1]:
        names = [f"{names[0]} with {count} face down" for count in comparison["face_down"]]
    shared, ahead, won = comparison["shared_seeds"], comparison["leader"], comparison["won"]
    if ahead is None:
        return (
            f"Without peeking, the data cannot tell whether our player does better at {names[0]} "
            f"or {names[1]} ({plural(shared, 'shared shuffle')})."
        )
    return (
        f"Without peeking, our player finds {names[ahead]} easier than {names[1 - ahead]}: it won "
        f"{percent(won[ahead] / shared)} against {percent(won[1 - ahead] / shared)} of the same "
        f"{shared:,} shuffles."
    )
