"""Warnings for when the way that the deals were chosen or solved makes a rate misleading."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from reports.dataset import UNDECIDED, Dataset
from reports.words import listing, plural, title


def warnings_for(dataset: Dataset) -> Iterator[str]:
    runs = dataset.runs
    for game, results in dataset.results.items():
        name = title(game)
        yield from _about_sampling(
            name, results, runs[(runs.command == "solve") & (runs.game == game)]
        )
        budgets = sorted(results.budget.unique())
        if len(budgets) > 1 and (results.budget[results.outcome == UNDECIDED] < budgets[-1]).any():
            yield (
                f"{name} has mixed budgets ({listing([f'{budget:,}' for budget in budgets], 6)}): "
                "some undecided deals had less search than others, so the share won is that of no "
                "single budget. The interval still holds."
            )
    versions = sorted(
        {int(v) for results in dataset.results.values() for v in results.solver_version.unique()}
    )
    if len(versions) > 1:
        yield (
            f"The results mix solver versions {listing(versions, 6)}. The verdicts stand, but "
            "positions searched cannot be compared across versions."
        )
    simulations = runs[runs.command == "simulate"]
    for sample in dataset.fair:
        own = (
            (simulations.game == sample.game)
            & (simulations.face_down == sample.face_down)
            & (simulations.work == sample.effort)
        )
        name = f"{title(sample.game)} in fair play ({sample.face_down} face down)"
        yield from _about_sampling(name, sample.games, simulations[own])


def _about_sampling(name: str, rows: pd.DataFrame, runs: pd.DataFrame) -> Iterator[str]:
    seeds = rows.seed.to_numpy()
    if len(runs) and runs.last_seed.max() >= 2**62:
        seeds = seeds.astype(object)
    from_a_range = np.zeros(len(seeds), dtype=bool)
    ranges = runs[~runs.listed.astype(bool)]
    for first, last in zip(ranges.first_seed, ranges.last_seed, strict=True):
        from_a_range[seeds.searchsorted(first) : seeds.searchsorted(last, side="right")] = True
    if picked := int((~from_a_range).sum()):
        yield (
            f"{name} includes {plural(picked, 'hand-picked seed')} from a list. If that favours "
            "easy or hard deals, the rate and its interval say nothing about deals in general."
        )
    if not runs.finished.all():
        yield (
            f"A run of {name} was interrupted or is still going. Hard deals finish last, so the "
            "rate may be too high: run the same command again to finish it."
        )
