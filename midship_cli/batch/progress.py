"""The running tallies, and the bar that shows them on a terminal."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from midship_cli.batch.jobs import Job
from midship_cli.formats.seed_sets import SeedSet
from solver import Outcome
from solver.kernel.deadline import NEVER, Deadline
from solver.words import text_table


class Progress:
    def __init__(self, work: Mapping[Job, SeedSet], end: Deadline) -> None:
        self.tallies: dict[Job, Counter[str]] = {job: Counter() for job in work}
        self.new: Counter[Job] = Counter()
        self.out_of_time, self._work, self._end = False, work, end
        self._outcomes = next(iter(work)).outcomes
        self._bar: Any = None

    @property
    def done(self) -> int:
        return sum(tally.total() for tally in self.tallies.values())

    @property
    def stalled(self) -> list[str]:
        """The games that are not finished, and have no new result."""
        waiting = (job for job in self._work if self.tallies[job].total() < self._work[job].count)
        return [job.label for job in waiting if not self.new[job]]

    def add_new(self, job: Job, outcomes: Iterable[str]) -> None:
        tally = Counter(outcomes)
        self.tallies[job] += tally
        self.new[job] += tally.total()

    def refresh(self) -> None:
        if self._bar is None:
            from tqdm import tqdm

            left = "<{remaining}" if self._end is NEVER else ""
            self._bar = tqdm(
                total=sum(seeds.count for seeds in self._work.values()),
                initial=self.done,
                unit=" deals",
                disable=None,
                leave=False,
                dynamic_ncols=True,
                miniters=0,  # Keep the clock moving through a long deal.
                smoothing=0.05,
                bar_format="{percentage:3.0f}%|{bar}| {n}/{total} [{elapsed}" + left + "{postfix}]",
            )
        totals = sum(self.tallies.values(), Counter[str]())
        tallies = [f"{_spoken(outcome)} {totals[outcome]}" for outcome in self._outcomes]
        if self._end is not NEVER:
            tallies.insert(0, f"{self._bar.format_interval(max(0, self._end.left))} left")
        self._bar.set_postfix_str(", ".join(tallies), refresh=False)
        self._bar.update(self.done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def table(self) -> str:
        rows = [["game", "deals", *map(_spoken, self._outcomes)]]
        for job, tally in self.tallies.items():
            counts = tally.total(), *(tally[outcome] for outcome in self._outcomes)
            rows.append([job.label, *(f"{count:,}" for count in counts)])
        return text_table(rows)


def _spoken(outcome: str) -> str:
    return "undecided" if outcome == Outcome.BUDGET_EXCEEDED else outcome.replace("_", " ")
