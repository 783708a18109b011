"""Warnings for when the way that the deals were chosen or solved makes a rate misleading."""

import shlex
from collections.abc import Iterator
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd

from reports.comparisons import known_up_to
from reports.dataset import EXPERT, UNDECIDED, Dataset
from reports.titles import titles_of
from solver.words import listing, plural

Seeds = npt.NDArray[Any]

_UNTIL_RETRIED = " until they are retried"
_PROVE_TOOK_OVER = ", since `midship prove` then won some of them"


def warnings_for(dataset: Dataset, db_suffix: str = "") -> Iterator[str]:
    runs, titles = dataset.runs, titles_of(dataset.games.values())
    for game, results in dataset.results.items():
        own = (runs.command == "solve") & (runs.game == game)
        yield from _about_sampling(titles[game], results, runs[own], db_suffix)
    yield from _about_budgets(dataset, titles)
    versions = sorted(
        {int(v) for results in dataset.results.values() for v in results.solver_version.unique()}
    )
    if len(versions) > 1:
        yield (
            f"The results mix solver versions {listing(versions, 6)}. The verdicts stand, but "
            "positions searched cannot be compared across versions."
        )
    for sample in dataset.fair:
        own = (
            (runs.command == "simulate")
            & (runs.game == sample.game)
            & (runs.face_down == sample.face_down)
            & (runs.player == sample.player)
            & (runs.player_version == sample.player_version)
            & (runs.effort == sample.effort)
        )
        player = f", {sample.player}" * (sample.player != EXPERT)
        name = f"{titles[sample.game]} in fair play ({sample.face_down} face down{player})"
        yield from _about_sampling(name, sample.games, runs[own], db_suffix)
    for game, tried in dataset.tips.items():
        own = (runs.command == "tips") & (runs.game == game)
        yield from _about_sampling(f"{titles[game]}'s tips", tried, runs[own], db_suffix)


def _about_budgets(dataset: Dataset, titles: dict[str, str]) -> Iterator[str]:
    largest = {game: int(results.budget.max()) for game, results in dataset.results.items()}
    cut_short = []
    for game, results in dataset.results.items():
        least = known_up_to(results)
        if least < largest[game]:
            budgets = [f"{budget:,}" for budget in sorted(results.budget.unique())]
            is_final = (results.budget[results.won_by_prove] == least).any()
            ending = _PROVE_TOOK_OVER if is_final else _UNTIL_RETRIED
            deals = "deals" if is_final else "undecided deals"
            yield (
                f"{titles[game]} has mixed budgets ({listing(budgets, 6)}): some {deals} "
                "had less search than others, so the share won is that of no single budget. Its "
                f"budget curve stops at {least:,}{ending}. The interval still holds."
            )
        elif least < max(largest.values()) and (results.outcome == UNDECIDED).any():
            cut_short.append(f"{titles[game]} ({least:,})")
    if cut_short:
        yield (
            f"The games had different budgets: up to {max(largest.values()):,}, but less for "
            f"{listing(cut_short, 6)}. Their shares won cannot be compared, so each pair is "
            "compared within the smaller budget."
        )


def _about_sampling(
    name: str, rows: pd.DataFrame, runs: pd.DataFrame, db_suffix: str
) -> Iterator[str]:
    seeds = rows.seed.to_numpy()
    if len(runs) and runs.last_seed.max() >= 2**62:
        seeds = seeds.astype(object)
    from_a_range, from_a_list, completed, stopped = np.zeros((4, len(seeds)), dtype=bool)
    all_runs = runs.to_dict("records")
    for run in all_runs:
        span = _span(seeds, run["first_seed"], run["last_seed"])
        if run["listed"]:
            from_a_list[span] = True
        elif run["finished"]:
            from_a_range[span] = completed[span] = True
        else:  # It vouches only for the seeds before its first gap.
            stopped[span] = True
            from_a_range[span] |= seeds[span] - np.arange(len(seeds[span])) == run["first_seed"]
    if picked := int((~from_a_range & (from_a_list | ~stopped)).sum()):
        yield (
            f"{name} includes {plural(picked, 'hand-picked seed')} from a list. If that favours "
            "easy or hard deals, the rate and its interval say nothing about deals in general."
        )
    for run in all_runs:
        span = _span(seeds, run["first_seed"], run["last_seed"])
        if not run["finished"] and not completed[span].all():
            yield (
                f"A run of {name} was interrupted or is still going. Hard deals finish last, so "
                f"the rate may be too high. To finish it{_finishing(run, db_suffix)}"
            )
            return


def _span(seeds: Seeds, first: int, last: int) -> slice:
    return slice(int(seeds.searchsorted(first)), int(seeds.searchsorted(last, side="right")))


def _finishing(run: dict[Any, Any], db_suffix: str) -> str:
    if run["listed"]:
        return ", run the same command again, with its --seeds."
    settings = {"solve": f" --budget {run['budget']}", "tips": ""}.get(run["command"])
    if settings is None:
        is_expert = run["player"] == EXPERT
        player = (
            f"--effort {run['effort']}" if is_expert else f"--player {shlex.quote(run['player'])}"
        )
        settings = f" --face-down {run['face_down']} {player}"
    return (
        f":\nmidship {run['command']} --game {run['game']} --start {run['first_seed']} "
        f"--count {run['last_seed'] - run['first_seed'] + 1}{settings}{db_suffix}"
    )
