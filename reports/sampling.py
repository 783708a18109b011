"""A figure's deals: which they are, how to get them again, and whether they are a fair sample."""

import os
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
import pandas as pd

from reports import sheets
from reports.dataset import Dataset, Played, Sample, Shell, Solved
from reports.section import Download, Json, Method, Note
from solver.game.deals import seed_to_json
from solver.play import EXPERT
from solver.words import listing, plural, series

AnySample = TypeVar("AnySample", bound=Sample)

_MOST_RANGES, _MOST_RANGES_SPELLED, _MOST_SAMPLES_SPELLED = 20, 3, 4
_UNEVEN = " The commands give every deal the most that any had, so they may settle more deals."


def on_shared_seeds(*samples: AnySample) -> list[AnySample]:
    """One seed is one shuffle. Rows are in order of seed, so filtering lines them up.

    A seed that only a list gave to one of the samples is hand-picked for them all.
    """
    if share_their_seeds(samples) and not any(each.origins.picked.any() for each in samples):
        return list(samples)
    shared = samples[0].rows.seed
    for each in samples[1:]:
        shared = shared[shared.isin(each.rows.seed)]
    kept = {each: each.rows.seed.isin(shared).to_numpy() for each in samples}
    picked = np.any([each.origins.picked[kept[each]] for each in samples], axis=0)
    return [each.where(kept[each], picked) for each in samples]


def paired(one: AnySample, other: AnySample) -> tuple[list[AnySample], bool]:
    """On the seeds that both have, and whether those are all hand-picked. If not, none is."""
    if len((fair := on_shared_seeds(one.unpicked, other.unpicked))[0].rows):
        return fair, False
    every = on_shared_seeds(one, other)
    return every, not every[0].rows.empty


def share_their_seeds(samples: Sequence[Sample]) -> bool:
    return all(np.array_equal(each.rows.seed, samples[0].rows.seed) for each in samples)


class Ranges(NamedTuple):
    first: tuple[tuple[int, int], ...]  # The first few, each with both of its ends.
    total: int  # 0 for own deals, which have no seeds.
    deals: int
    file: str = ""  # The name of a list of the seeds, if they are too scattered to spell.

    @classmethod
    def of(cls, rows: pd.DataFrame) -> "Ranges":
        if "seed" not in rows:
            return cls((), 0, 0)
        seeds = rows.seed.to_numpy()
        gaps = np.flatnonzero(np.diff(seeds) != 1)
        places = zip([0, *gaps[:_MOST_RANGES] + 1], [*gaps[:_MOST_RANGES], -1], strict=True)
        ends = tuple((int(seeds[first]), int(seeds[last])) for first, last in places)
        if len(ends) <= _MOST_RANGES_SPELLED:
            return cls(ends, len(ends), len(seeds))
        checksum = zlib.crc32((seeds % (2**61 - 1)).astype("int64").tobytes())
        return cls(ends[:_MOST_RANGES], len(gaps) + 1, len(seeds), f"seeds-{checksum:08x}.txt")

    def __str__(self) -> str:
        if self.file or not self.total:
            return plural(self.deals, "scattered seed") if self.file else "your own"
        spans = [str(first) if first == last else f"{first}-{last}" for first, last in self.first]
        return f"seed{'s' * (self.deals > 1)} {series(spans)}"

    def as_json(self) -> dict[str, Json]:
        ranges = [list(map(seed_to_json, ends)) for ends in self.first]
        return {"seed_ranges": ranges, "seed_range_count": self.total}

    def options(self, shell: Shell) -> Sequence[tuple[object, ...]]:
        """For each command that it takes to choose these seeds."""
        if self.file:
            return [("--seeds", os.path.join(shell.folder, self.file))]
        spans = [("--start", first, "--count", last - first + 1) for first, last in self.first]
        return spans or [("--boards", "FILE")]

    def downloads(self, rows: pd.DataFrame) -> list[Download]:
        return [sheets.seed_list(self.file, rows.seed)] if self.file else []


def method_of(dataset: Dataset, samples: Sequence[Sample], text: str, *more: str) -> Method:
    """Games that share their deals and settings share a command. `more` are further commands."""
    games: defaultdict[tuple[object, ...], list[str]] = defaultdict(list)
    files = [sheets.holding(each, dataset).download for each in samples]
    ranges = {each: Ranges.of(each.rows) for each in samples}
    for each in samples:
        files += ranges[each].downloads(each.rows)
        for deals in ranges[each].options(dataset.shell):
            games[*_settings(each), *deals] += ["--game", each.game.name]
    for each in (each for each in samples if isinstance(each, Solved)):
        limits, given_up = each.rows.proof_conflicts, each.given_up
        if limits.count():
            games["prove", "--conflicts", limits.max()] += ["--game", each.game.name]
        if each.known_up_to < each.rows.budget.max() or limits[given_up].nunique(dropna=False) > 1:
            text = text.removesuffix(_UNEVEN) + _UNEVEN
    commands = [dataset.shell.command(*words, *names) for words, names in games.items()]
    downloads = list({file.name: file for file in files}.values())
    return Method(_deals_in_words(ranges), text, [*commands, *more], downloads)


def _deals_in_words(ranges: Mapping[Sample, Ranges]) -> str:
    """The games are named only where the solver, or one player, had different deals of them."""
    who = {each: each.player.title if isinstance(each, Played) else "the solver" for each in ranges}
    names = defaultdict(list)
    for each, deals in ranges.items():
        alike = all(ranges[other] == deals for other in ranges if who[other] == who[each])
        game = each.as_set_up if isinstance(each, Played) else each.title
        whose = f"{who[each]} in " * (len(set(who.values())) > 1)
        names[deals].append(who[each] if alike else whose + game)
    starts = {deals.first[0][0] if deals.total == 1 else None for deals in names}
    if len(names) > _MOST_SAMPLES_SPELLED and len(starts) == 1 and None not in starts:
        least, *_, most = sorted(deals.deals for deals in names)
        return f"from {least:,} to {most:,} of each game, starting at seed {starts.pop()}"
    parts = [f"{deals} for {series(list(dict.fromkeys(each)))}" for deals, each in names.items()]
    return "; ".join(parts) if parts[1:] else str(next(iter(names)))


def _settings(sample: Sample, budget: int = 0) -> tuple[object, ...]:
    if isinstance(sample, Solved):
        return "solve", "--budget", budget or sample.rows.budget.max()
    if not isinstance(sample, Played):
        return ("tips",)
    name, _, effort, _ = sample.player
    hidden = () if sample.is_as_dealt else ("--face-down", sample.face_down)
    return "simulate", *hidden, *(("--effort", effort) if name == EXPERT else ("--player", name))


def solver_versions(solved: Sequence[Solved]) -> list[int]:
    return sorted(
        {int(version) for each in solved for version in each.rows.solver_version.unique()}
    )


def mixed_solvers(solved: Sequence[Solved]) -> Iterator[Note]:
    if (versions := solver_versions(solved))[1:]:
        yield Note(
            f"The results mix solver versions {listing(versions, 6)}. The verdicts stand, "
            "but positions searched cannot be compared across versions."
        )


def warnings_of(dataset: Dataset, samples: Sequence[Sample]) -> list[Note]:
    return [warning for each in samples for warning in _warnings(each, dataset.shell)]


def _warnings(sample: Sample, shell: Shell) -> Iterator[Note]:
    name = sample.title if isinstance(sample, Solved | Played) else f"{sample.title}'s tips"
    fair, picked = sample.origins
    if count := int(picked.sum()):
        remedy = "solve a range of seeds" if isinstance(sample, Solved) else "play a range of seeds"
        yield Note(
            f"The rows for {name} include {plural(count, 'hand-picked seed')}. A list may favour "
            "easy or hard deals, so no claim about the game rests on one."
            + f" To measure the game, {remedy}."
            * sample.is_listed
        )
    for run in sample.runs:
        budget, listed, first, last, finished = run
        if not (finished or listed or (fair | picked)[sample.span_of(run)].all()):
            deals = ("--game", sample.game.name, "--start", first, "--count", last - first + 1)
            yield Note(
                f"A run of {name} was interrupted, and its seeds have gaps. Hard deals finish "
                "last, so the rate may be too high. To finish it:",
                [shell.command(*_settings(sample, budget), *deals)],
            )
            return
