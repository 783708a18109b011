"""The batch driver: it keeps a pool fed with the seeds that need work, and stores what returns."""

import logging
import time
from collections import Counter, defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Protocol

from midship_cli.batch.chunks import Chunk, Done, versions
from midship_cli.batch.jobs import Job
from midship_cli.batch.lanes import Lane
from midship_cli.batch.progress import Progress
from midship_cli.formats.seed_sets import SeedSet
from midship_cli.store import runs
from midship_cli.store.database import Database
from midship_cli.store.deals import Deal
from solver import Outcome
from solver.errors import InputError, WrongProofError
from solver.kernel.deadline import Deadline
from solver.kernel.engine import chosen_engine
from solver.words import listing

log = logging.getLogger(__name__)

_SAVE_SECONDS = 0.5
_SKIPS_TO_GIVE_UP = 3  # For a job that has finished fewer deals than it has skipped.


class Pool(Protocol):
    deaths_allowed: int  # How often a deal may come back dead before it is skipped.
    chunk_seconds: float  # Enough work to be worth handing over.

    def free_slots(self) -> int: ...
    def submit(self, chunk: Chunk) -> None: ...
    def collect(self, timeout: float) -> list[tuple[Chunk, Done | None]]:
        """Chunks that have ended. None means that the worker died."""

    def close(self) -> None: ...


class Batch:
    """The next chunk goes to the game that has had the least of the workers' time."""

    def __init__(
        self, database: Database, work: Mapping[Job, SeedSet], progress: Progress, end: Deadline
    ) -> None:
        self.skipped: list[tuple[Job, Deal]] = []
        self._database, self._progress = database, progress
        self._end, self._length = end, end.left
        self._lanes = [Lane(database, job, seeds, progress) for job, seeds in work.items()]
        self._lane_of = {job: each for each in self._lanes for job in (each.job, each.job.proving)}
        self._running: dict[Chunk, float] = {}  # Since when.
        self._last_seconds: dict[Job, float] = {}  # That a chunk took.
        self._suspects: deque[Chunk] = deque()
        self._last_tries: deque[Chunk] = deque()
        self._deaths: Counter[tuple[Job, Deal]] = Counter()
        self._unsaved: defaultdict[Job, list[Any]] = defaultdict(list)
        self._noted = {job.kind: work[job] for job in work if job.kind and not job.group.own}

    def begin(self) -> bool:
        """Note the run in the store. False if it has nothing to do."""
        for lane in self._lanes:
            lane.job.check_stored(self._database)
        self._database.write(runs.check_writable)
        for kind, seeds in self._noted.items():
            run = runs.Run(kind, seeds.listed, seeds.first, seeds.last)
            self._database.write(runs.save, run)
        return bool(self._with_work())

    def run(self, pool: Pool) -> None:
        """However this ends, every result that keeps the sample fair is saved."""
        next_save = time.monotonic() + _SAVE_SECONDS
        try:
            while self._feed(pool):
                if self._end.has_passed:
                    self._progress.out_of_time = True
                    break
                if time.monotonic() > next_save:
                    self._save()
                    next_save = time.monotonic() + _SAVE_SECONDS
                for chunk, done in pool.collect(_SAVE_SECONDS):
                    del self._running[chunk]
                    if chunk in self._last_tries:
                        self._last_tries.remove(chunk)
                    if done:
                        self._accept(chunk, done, pool.chunk_seconds)
                    else:
                        self._retry(chunk, pool.deaths_allowed)
                self._progress.refresh()
            for chunk, since in self._running.items():
                if not chunk.deals[1:]:  # Or there is no telling which was slow.
                    lane = self._lane_of[chunk.job]
                    lane.note_cut_off(chunk.job, chunk.deals[0], time.monotonic() - since)
        finally:
            self._save()

    def finish(self) -> None:
        if not self.skipped and not self._progress.out_of_time:
            for kind, seeds in self._noted.items():
                self._database.write(runs.finish, kind, seeds)

    def _feed(self, pool: Pool) -> bool:
        """Fill the pool; False once nothing is running or left."""
        if self._last_tries:  # Each runs alone, since Dask blames all that a dead worker held.
            if not self._running and pool.free_slots() > 0:
                self._submit(pool, self._last_tries[0])
            return True
        while pool.free_slots() > 0 and not self._end.has_passed:
            chunk = self._suspects.popleft() if self._suspects else self._next_chunk(pool)
            if chunk is None:
                break
            self._submit(pool, chunk)
        put_off = any(lane.put_off for lane in self._lanes)
        return bool(self._running or self._suspects or put_off or self._with_work())

    def _submit(self, pool: Pool, chunk: Chunk) -> None:
        pool.submit(chunk)
        self._running[chunk] = time.monotonic()

    def _with_work(self) -> list[Lane]:
        return [lane for lane in self._lanes if lane.has_work()]

    def _next_chunk(self, pool: Pool) -> Chunk | None:
        """A deal cannot be paused, so one that outlasts its game's whole share is cut off.

        It is put off until no game has anything else to do, and then has all the time that is left.
        """
        workers, left = len(self._running) + pool.free_slots(), self._end.left
        share = self._length * min(1, workers / max(1, len(self._with_work())))
        taken = self._time_taken()

        def turn(lane: Lane) -> tuple[float, int]:
            """A short run may not reach every game, so it starts with the smallest samples."""
            return taken[lane], self._progress.tallies[lane.job].total()

        if lanes := [lane for lane in self._lanes if lane.has_work(share, left)]:
            job, deals = min(lanes, key=turn).take()
            allowed = min(max(share, self._lane_of[job].wanted(job, deals[0])), left)
        elif lanes := [lane for lane in self._lanes if lane.put_off]:
            (job, deals), allowed = min(lanes, key=turn).take_put_off(), left
        else:
            return None
        return Chunk(job, deals, versions(), chosen_engine(), allowed)

    def _time_taken(self) -> dict[Lane, float]:
        """A chunk that is still out is expected to take as long as its job's last one."""
        taken, now = {lane: lane.seconds for lane in self._lanes}, time.monotonic()
        for chunk, since in self._running.items():
            expected = self._last_seconds.get(chunk.job, _SAVE_SECONDS)
            taken[self._lane_of[chunk.job]] += max(now - since, expected)
        return taken

    def _accept(self, chunk: Chunk, done: Done, chunk_seconds: float) -> None:
        job, lane, count = chunk.job, self._lane_of[chunk.job], len(done.results)
        lane.seconds += done.seconds
        self._last_seconds[job] = done.seconds
        lane.give_back(job, chunk.deals[count:])
        if not count:
            lane.note_cut_off(job, chunk.deals[0], done.seconds)
        if job.is_proof:
            self._unsaved[job] += done.results
            outcomes = map(job.outcome_of, done.results)
            self._progress.add_new(lane.job, map(lane.job.outcome_after_proof, outcomes))
        else:
            lane.fit_chunks(int(count * chunk_seconds / max(done.seconds, 1e-6)))
            self._keep(lane, lane.release(zip(chunk.deals, done.results, strict=False)))

    def _keep(self, lane: Lane, results: Sequence[Any]) -> None:
        job = lane.job
        self._unsaved[job] += results
        outcomes = {result.seed: job.outcome_of(result) for result in results}
        if job.proving and Outcome.BUDGET_EXCEEDED in outcomes.values():
            self._save()  # A proof adds to the stored verdict of the search.
        self._progress.add_new(job, lane.count(outcomes))

    def _retry(self, chunk: Chunk, deaths_allowed: int) -> None:
        """Only a deal that was alone in its chunk can be blamed."""
        job, deal = chunk.job, chunk.deals[0]
        self._deaths[job, deal] += len(chunk.deals) == 1
        if self._deaths[job, deal] > deaths_allowed:
            self._skip(job, deal)
            return
        log.warning("A worker died. Its deals will be tried again.")
        if self._deaths[job, deal] == deaths_allowed:
            self._last_tries.append(chunk)
        else:
            self._suspects += (replace(chunk, deals=[each]) for each in chunk.deals)

    def _skip(self, job: Job, deal: Deal) -> None:
        log.error("Skipping %s %s: it keeps killing its worker.", job.label, deal.short_name)
        self.skipped.append((job, deal))
        lane = self._lane_of[job]
        if not job.is_proof:
            self._keep(lane, lane.release([(deal, None)]))
        skips = sum(each == job for each, _ in self.skipped)
        finished = self._progress.tallies[lane.job].total() + lane.held
        if skips >= _SKIPS_TO_GIVE_UP and skips > finished:
            raise InputError(
                f"{job.label}: stopped, since {skips} deals killed their workers and {finished} "
                "finished. A player may be crashing or exiting, or memory may be short"
            )

    def _save(self) -> None:
        if not any(self._unsaved.values()):
            return
        contradicted = self._database.write(self._write_results)
        self._unsaved.clear()
        if contradicted:
            raise WrongProofError(f"{listing(contradicted, 20)} was proved lost, but is won")

    def _write_results(self, database: Database) -> list[str]:
        return [
            f"{job.label} {deal.short_name}"
            for job, results in self._unsaved.items()
            for seed in job.save(database, results) or ()
            for deal in job.group.deals(self._database, [seed]).values()
        ]
