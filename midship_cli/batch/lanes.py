"""One game's share of a batch: which of its deals comes next, and which results may be stored.

Slow deals finish last, so a run that stored each result as it came would leave them out when it
stopped. A new deal's result therefore waits for those of all the seeds before it.
"""

import math
from collections import Counter, deque
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from midship_cli.batch.jobs import Job
from midship_cli.batch.progress import Progress
from midship_cli.formats.seed_sets import SeedSet
from midship_cli.store import proof_tries
from midship_cli.store.cut_offs import CUT_OFFS, CutOff
from midship_cli.store.database import Database, in_blocks
from midship_cli.store.deals import Deal
from solver import Outcome


class Lane:
    def __init__(self, database: Database, job: Job, seeds: SeedSet, progress: Progress) -> None:
        self.job, self.seconds = job, 0.0  # Of the workers' time.
        self._database, self._progress, self._blocks = database, progress, in_blocks(seeds)
        self._fresh: deque[Deal] = deque()
        self._to_prove: deque[Deal] = deque()
        self.put_off: list[tuple[Job, Deal]] = []
        self._tried_for: dict[tuple[Job, int], float] = {}
        self._chunk_size, self._was_cut_off = 1, False
        self._awaited: deque[int] = deque()  # The seeds that are not in the store, in order.
        self._held: dict[int, Any] = {}
        self._in_any_order: set[int] = set()
        self._is_sample = not seeds.listed

    @property
    def held(self) -> int:
        return sum(result is not None for result in self._held.values())

    def has_work(self, share: float = math.inf, time_left: float = math.inf) -> bool:
        """Not counting deals that are unlikely to end within the game's share of the seconds.

        A search that the sample waits for may go past that, or no later run would finish it.
        """

        def allowed(job: Job, deal: Deal) -> float:
            may_borrow = self._holds_up(job, deal) and not self._was_cut_off
            return max(share, time_left) if may_borrow else share

        while True:
            for job, waiting in ((self.job.proving, self._to_prove), (self.job, self._fresh)):
                while job and waiting and self.wanted(job, waiting[0]) > allowed(job, waiting[0]):
                    self.put_off.append((job, waiting.popleft()))
            if self._to_prove or any(self._holds_up(*each) for each in self.put_off):
                return bool(self._to_prove)
            if self._fresh:
                return True
            if not (block := next(self._blocks, None)):
                return False
            self._read(block)

    def take(self) -> tuple[Job, list[Deal]]:
        """Proofs come first, so that a stopped run leaves few deals undecided for lack of one."""
        if self.job.proving and self._to_prove:
            return self.job.proving, [self._to_prove.popleft()]
        count = min(self._chunk_size, len(self._fresh))
        return self.job, [self._fresh.popleft() for _ in range(count)]

    def take_put_off(self) -> tuple[Job, list[Deal]]:
        job, deal = quickest = min(self.put_off, key=lambda each: self.wanted(*each))
        self.put_off.remove(quickest)
        return job, [deal]

    def fit_chunks(self, deals: int) -> None:
        self._chunk_size = max(1, min(deals, 2 * self._chunk_size))

    def give_back(self, job: Job, deals: Sequence[Deal]) -> None:
        (self._to_prove if job.is_proof else self._fresh).extendleft(reversed(deals))

    def wanted(self, job: Job, deal: Deal) -> float:
        """The seconds that make another try worth while."""
        return 2 * self._tried_for.get((job, deal.seed), 0)

    def note_cut_off(self, job: Job, deal: Deal, seconds: float) -> None:
        self._was_cut_off = True
        self._tried(job, deal.seed, seconds)
        setting, noted = (job.group.key, *job.limits), [CutOff(deal.seed, round(seconds, 2))]
        self._database.write(CUT_OFFS.save, setting, noted)

    def release(self, results: Iterable[tuple[Deal, Any]]) -> list[Any]:
        """Take first results, and return all that may now be stored. None is a skipped deal's."""
        ready = []
        for deal, result in results:
            if deal.seed in self._in_any_order:
                self._in_any_order.remove(deal.seed)
                ready.append(result)
            else:
                self._held[deal.seed] = result
        while self._awaited and self._awaited[0] in self._held:
            ready.append(self._held.pop(self._awaited.popleft()))
        return [result for result in ready if result is not None]

    def count(self, outcomes: Mapping[int, str]) -> Counter[str]:
        """For stored deals. One that is left to a proof is counted only when that has ended."""
        tally = Counter(outcomes.values())
        if self.job.proving and tally.pop(Outcome.BUDGET_EXCEEDED, 0):
            undecided = [seed for seed, each in outcomes.items() if each == Outcome.BUDGET_EXCEEDED]
            tally += self._queue_proofs(undecided)
        return tally

    def _queue_proofs(self, seeds: Sequence[int]) -> Counter[str]:
        """For stored deals. Return the outcomes of those that need none."""
        job, key = self.job.proving, self.job.group.key
        assert job
        done = job.already_done(self._database, seeds)
        waiting = [seed for seed in seeds if seed not in done]
        for seed, seconds in proof_tries.seconds_in_vain(self._database, key, waiting).items():
            self._tried(job, seed, seconds)
        self._to_prove += self._deals(job, waiting)
        return Counter(map(self.job.outcome_after_proof, done.values()))

    def _holds_up(self, job: Job, deal: Deal) -> bool:
        """Whether no later result can be stored before this one."""
        return not job.is_proof and deal.seed not in self._in_any_order

    def _tried(self, job: Job, seed: int, seconds: float) -> None:
        self._tried_for[job, seed] = max(seconds, self._tried_for.get((job, seed), 0))

    def _deals(self, job: Job, seeds: Sequence[int]) -> Iterable[Deal]:
        """It also recalls how long earlier runs gave them."""
        for each in CUT_OFFS.find(self._database, (job.group.key, *job.limits), seeds).values():
            self._tried(job, *each)
        return job.group.deals(self._database, seeds).values()

    def _read(self, block: list[int]) -> None:
        job, tally = self.job, self._progress.tallies[self.job]
        if job.is_proof:
            tally += self._queue_proofs(block)
            return
        stored = job.already_done(self._database, block)
        tally += self.count({seed: outcome for seed, outcome in stored.items() if outcome})
        seeds = [seed for seed in block if not stored.get(seed)]
        # A retry is in the sample already, and a list is no sample.
        self._in_any_order.update(stored.keys() & seeds if self._is_sample else seeds)
        self._awaited += (seed for seed in seeds if seed not in self._in_any_order)
        self._fresh += self._deals(job, seeds)
