"""Every figure of a report, as the JSON that summary.json holds."""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any, NamedTuple

import pandas as pd

from reports import findings, headline
from reports.caveats import warnings_for
from reports.comparisons import compare_fair, compare_solved, effort_of
from reports.dataset import LOST, PROOFS, UNDECIDED, WON, Dataset, FairSample
from reports.statistics import wilson, winnability_interval
from reports.tips import measure_tips
from reports.titles import titles_of
from reports.walks import measure_walk
from solver import Rules

FORMAT = 1
_MOST_SEEDS_LISTED = 1000
_MOST_RANGES_LISTED = 20
_MOST_GAMES_ALL_PAIRED = 4  # With more, each game is compared with the first alone.
_MOST_SETTINGS_ALL_PAIRED = 12


class Retry(NamedTuple):
    """What it takes to spell the command that retries undecided deals."""

    path_of: Callable[[str], str]  # For a file of the report's folder.
    suffix: str
    max_budget: int


def undecided_file(game: str) -> str:
    return f"undecided-{game.replace('=', '').replace(',', '-')}.txt"


def summarise(dataset: Dataset, retry: Retry) -> dict[str, Any]:
    results = dataset.results
    pairs = list(combinations(results, 2))
    if len(results) > _MOST_GAMES_ALL_PAIRED:
        pairs = pairs[: len(results) - 1]
    summary: dict[str, Any] = {
        "format": FORMAT,
        "games": {name: _game(dataset.games[name], rows, retry) for name, rows in results.items()},
        "comparisons": [compare_solved((a, b), (results[a], results[b])) for a, b in pairs],
        "fair_play": [_fair(sample, dataset.games[sample.game]) for sample in dataset.fair],
        "fair_comparisons": [compare_fair(*pair) for pair in _fair_pairs(dataset)],
        "warnings": list(warnings_for(dataset, retry.suffix)),
    }
    own_results = dataset.own_results.items()
    added = {
        "own_games": {name: _game(dataset.games[name], rows, retry) for name, rows in own_results},
        "own_fair_play": [_fair(each, dataset.games[each.game]) for each in dataset.own_fair],
        "own_deals": {name: count for name, count in dataset.own_counts.items() if count},
        "effort": effort_of(results),
        "tips": [measure_tips(name, rows.wins) for name, rows in dataset.tips.items()],
        "why": list(map(measure_walk, dataset.walks)),
        "titles": titles_of(dataset.games.values()),
    }
    summary |= {"findings": findings.sentences(summary | added)} | added
    return summary | {"headline": headline.sentence(summary)}


def _game(game: Rules, results: pd.DataFrame, retry: Retry) -> dict[str, Any]:
    won, lost, undecided = (results[results.outcome == each] for each in (WON, LOST, UNDECIDED))
    return {
        "deals": len(results),
        "won": len(won),
        "lost": len(lost),
        "budget_exceeded": len(undecided),
        "interval": list(winnability_interval(len(won), len(lost), len(undecided))),
        "mean_positions": float(results.positions.mean()),
        "median_positions": float(results.positions.median()),
        "median_moves": float(won.moves.median()) if len(won) else None,
        "rules": game.as_dict(),
        **_seed_ranges(results),
        "budgets": sorted(map(int, results.budget.unique())),
        "solver_versions": sorted(map(int, results.solver_version.unique())),
        "lost_seeds": _first_names(lost),
        "undecided_seeds": _first_names(undecided),
        "retry_command": _retry_command(game.name, results, retry),
        "won_by_prove": int(results.won_by_prove.sum()),
        "lost_by": {proof: int((lost.proof == proof).sum()) for proof in PROOFS},
        "lost_proofs": lost.proof.head(_MOST_SEEDS_LISTED).tolist(),
        "prove_command": f"midship prove --game {game.name}{retry.suffix}"
        if len(undecided)
        else None,
    }


def _fair(sample: FairSample, game: Rules) -> dict[str, Any]:
    games = sample.games
    won = int(games.won.sum())
    return {
        "game": sample.game,
        "face_down": sample.face_down,
        "deals": len(games),
        "won": won,
        "interval": list(wilson(won, len(games))),
        "mean_score": float(games.score.mean()),
        "effort": sample.effort,
        "player_version": sample.player_version,
        "rules": game.as_dict(),
        **_seed_ranges(games),
        "player": sample.player,
    }


def _fair_pairs(dataset: Dataset) -> Iterator[tuple[FairSample, FairSample]]:
    """Every pair of a few settings. With many, each against the one that it varies."""
    samples = dataset.fair
    usual = [n for n, s in enumerate(samples) if s.face_down == dataset.games[s.game].face_down]
    ways = [(sample.player, sample.effort, sample.player_version) for sample in samples]
    pairs = []
    for this in sorted(range(len(samples)), key=lambda this: this not in usual):
        peers = (n for n in usual if this in usual or samples[n].game == samples[this].game)
        pairs.append((next((n for n in peers if ways[n] == ways[this]), this), this))
    # Each other player or effort, against the first that played the same game.
    tables = [(sample.game, sample.face_down) for sample in samples]
    pairs += ((tables.index(table), this) for this, table in enumerate(tables))
    if len(samples) <= _MOST_SETTINGS_ALL_PAIRED:
        pairs += combinations(range(len(samples)), 2)
    met = set()
    for one, other in pairs:
        if one != other and frozenset((one, other)) not in met:
            met.add(frozenset((one, other)))
            yield samples[one], samples[other]


def _first_names(rows: pd.DataFrame) -> list[Any]:
    first = rows.head(_MOST_SEEDS_LISTED)
    return _seeds(first.seed) if "seed" in rows else list(first.id)


def _seeds(seeds: "pd.Series[int]") -> list[int | str]:
    """Strings where a JavaScript number would lose digits."""
    return [seed if seed < 2**53 else str(seed) for seed in map(int, seeds)]


def _seed_ranges(rows: pd.DataFrame) -> dict[str, Any]:
    if "seed" not in rows:
        return {"seed_ranges": [], "seed_range_count": 0}
    seeds = rows.seed
    values = seeds.to_numpy()
    gaps = values[1:] - values[:-1] != 1
    firsts, lasts = seeds[[True, *gaps.tolist()]], seeds[[*gaps.tolist(), True]]
    ends = (_seeds(each.head(_MOST_RANGES_LISTED)) for each in (firsts, lasts))
    return {
        "seed_ranges": list(map(list, zip(*ends, strict=True))),
        "seed_range_count": len(firsts),
    }


def _retry_command(game: str, results: pd.DataFrame, retry: Retry) -> str | None:
    tried = results.budget[results.outcome == UNDECIDED]
    if tried.empty:
        return None
    budget = min(max(10 * int(tried.max()), int(results.budget.max())), retry.max_budget)
    if "seed" not in results:
        return f"midship solve --game {game} --boards FILE --budget {budget}{retry.suffix}"
    seeds = retry.path_of(undecided_file(game))
    return f"midship solve --game {game} --seeds {seeds} --budget {budget}{retry.suffix}"
