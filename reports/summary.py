"""Every figure of a report, as the JSON that summary.json holds."""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any, NamedTuple

import pandas as pd

from reports import findings
from reports.caveats import warnings_for
from reports.comparisons import compare_fair, compare_solved
from reports.dataset import LOST, PROOFS, UNDECIDED, WON, Dataset, FairSample, Game
from reports.statistics import wilson, winnability_interval

FORMAT = 1
_MOST_SEEDS_LISTED = 1000
_MOST_RANGES_LISTED = 20
_MOST_GAMES_ALL_PAIRED = 4  # With more, each game is compared with the first alone.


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
    return summary | {"findings": findings.sentences(summary)}


def _game(game: Game, results: pd.DataFrame, retry: Retry) -> dict[str, Any]:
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
        "rules": dict(game.rules),
        **_seed_ranges(results.seed),
        "budgets": sorted(map(int, results.budget.unique())),
        "solver_versions": sorted(map(int, results.solver_version.unique())),
        "lost_seeds": _seeds(lost.seed.head(_MOST_SEEDS_LISTED)),
        "undecided_seeds": _seeds(undecided.seed.head(_MOST_SEEDS_LISTED)),
        "retry_command": _retry_command(game.name, results, retry),
        "lost_by": {proof: int((lost.proof == proof).sum()) for proof in PROOFS},
        "lost_proofs": lost.proof.head(_MOST_SEEDS_LISTED).tolist(),
        "prove_command": f"midship prove --game {game.name}{retry.suffix}"
        if len(undecided)
        else None,
    }


def _fair(sample: FairSample, game: Game) -> dict[str, Any]:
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
        "rules": dict(game.rules),
        **_seed_ranges(games.seed),
    }


def _fair_pairs(dataset: Dataset) -> Iterator[tuple[FairSample, FairSample]]:
    """Under one player and effort: each game with the first, and each variation with its game."""
    usual = [s for s in dataset.fair if s.face_down == dataset.games[s.game].rules["face_down"]]
    for sample in sorted(dataset.fair, key=lambda sample: not any(sample is s for s in usual)):
        is_usual = any(sample is other for other in usual)
        peers = (
            other
            for other in usual
            if (other.effort, other.player_version) == (sample.effort, sample.player_version)
            and (is_usual or other.game == sample.game)
        )
        if (base := next(peers, sample)) is not sample:
            yield base, sample


def _seeds(seeds: "pd.Series[int]") -> list[int | str]:
    """Strings where a JavaScript number would lose digits."""
    return [seed if seed < 2**53 else str(seed) for seed in map(int, seeds)]


def _seed_ranges(seeds: "pd.Series[int]") -> dict[str, Any]:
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
    seeds = retry.path_of(undecided_file(game))
    return f"midship solve --game {game} --seeds {seeds} --budget {budget}{retry.suffix}"
