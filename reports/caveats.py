"""Warnings for when the way that the deals were chosen or solved makes a rate misleading."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd

from reports.comparisons import known_up_to
from reports.dataset import UNDECIDED, Dataset
from reports.words import listing, plural, title

Seeds = npt.NDArray[Any]


def warnings_for(dataset: Dataset, db_suffix: str = "") -> Iterator[str]:
    runs = dataset.runs
    for game, results in dataset.results.items():
        own = (runs.command == "solve") & (runs.game == game)
        yield from _about_sampling(title(game), results, runs[own], db_suffix)
    yield from _about_budgets(dataset)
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
            & (runs.work == sample.effort)
        )
        name = f"{title(sample.game)} in fair play ({sample.face_down} face down)"
        yield from _about_sampling(name, sample.games, runs[own], db_suffix)


def _about_budgets(dataset: Dataset) -> Iterator[str]:
    largest = {game: int(results.budget.max()) for game, results in dataset.results.items()}
    cut_short = []
    for game, results in dataset.results.items():
        least = known_up_to(results)
        if least < largest[game]:
            budgets = [f"{budget:,}" for budget in sorted(results.budget.unique())]
            yield (
                f"{title(game)} has mixed budgets ({listing(budgets, 6)}): some undecided deals "
                "had less search than others, so the share won is that of no single budget. Its "
                f"budget curve stops at {least:,} until they are retried. The interval still holds."
            )
        elif least < max(largest.values()) and (results.outcome == UNDECIDED).any():
            cut_short.append(f"{title(game)} ({least:,})")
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
                f"the rate may be too high. To finish it:\n{_finishing(run, db_suffix)}"
            )
            return


def _span(seeds: Seeds, first: int, last: int) -> slice:
    return slice(int(seeds.searchsorted(first)), int(seeds.searchsorted(last, side="right")))


def _finishing(run: dict[Any, Any], db_suffix: str) -> str:
    if run["listed"]:
        return "the same command again, with its --seeds"
    work = "--budget" if run["command"] == "solve" else f"--face-down {run['face_down']} --effort"
    return (
        f"midship {run['command']} --game {run['game']} --start {run['first_seed']} "
        f"--count {run['last_seed'] - run['first_seed'] + 1} {work} {run['work']}{db_suffix}"
    )
