"""The batch driver: it keeps a pool fed with the seeds that need work, and stores what returns."""

import logging
import time
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import filterfalse, zip_longest
from typing import Any, Protocol

from midship_cli.batch.chunks import Chunk, Done, versions
from midship_cli.batch.jobs import Job
from midship_cli.batch.progress import Progress
from midship_cli.formats.seed_sets import SeedSet
from midship_cli.store import runs
from midship_cli.store.database import Database, in_blocks
from midship_cli.store.deals import Deal
from solver.errors import InputError, WrongProofError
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
    def __init__(self, database: Database, work: Mapping[Job, SeedSet], progress: Progress) -> None:
        self.skipped: list[tuple[Job, Deal]] = []
        self._database, self._work, self._progress = database, work, progress
        self._fresh = self._fresh_chunks()
        self._returned: deque[Chunk] = deque()
        self._last_tries: deque[Chunk] = deque()
        self._chunk_sizes = dict.fromkeys(work, 1)
        self._deaths: Counter[tuple[Job, Deal]] = Counter()
        self._unsaved: defaultdict[Job, list[Any]] = defaultdict(list)
        self._running = 0
        self._noted = {job.kind: work[job] for job in work if job.kind and not job.group.own}

    def begin(self) -> bool:
        """Note the run in the store. False if it has nothing to do."""
        for job in self._work:
            job.check_stored(self._database)
        self._database.write(runs.check_writable)
        for kind, seeds in self._noted.items():
            run = runs.Run(kind, seeds.listed, seeds.first, seeds.last)
            self._database.write(partial(runs.save, run=run))
        if chunk := next(self._fresh, None):
            self._returned.append(chunk)
        return chunk is not None

    def run(self, pool: Pool) -> None:
        """However this ends, every result that arrived is saved."""
        next_save = time.monotonic() + _SAVE_SECONDS
        try:
            while self._feed(pool):
                if time.monotonic() > next_save:
                    self._save()
                    next_save = time.monotonic() + _SAVE_SECONDS
                for chunk, done in pool.collect(_SAVE_SECONDS):
                    self._running -= 1
                    if chunk in self._last_tries:
                        self._last_tries.remove(chunk)
                    if done:
                        self._accept(chunk, done, pool.chunk_seconds)
                    else:
                        self._retry(chunk, pool.deaths_allowed)
                self._progress.refresh()
        finally:
            self._save()

    def finish(self) -> None:
        for kind, seeds in () if self.skipped else self._noted.items():
            self._database.write(partial(runs.finish, kind=kind, seeds=seeds))

    def _feed(self, pool: Pool) -> bool:
        """Fill the pool; False once nothing is running or left."""
        if self._last_tries:  # Each runs alone, since Dask blames all that a dead worker held.
            if not self._running and pool.free_slots() > 0:
                pool.submit(self._last_tries[0])
                self._running += 1
            return True
        while True:
            chunk = self._returned.popleft() if self._returned else next(self._fresh, None)
            if chunk is None:
                return self._running > 0
            if pool.free_slots() <= 0:
                self._returned.appendleft(chunk)
                return True
            pool.submit(chunk)
            self._running += 1

    def _fresh_chunks(self) -> Iterator[Chunk]:
        """Games take turns by block, so a stopped run is still paired."""
        for blocks in zip_longest(*(in_blocks(each) for each in self._work.values())):
            for job, block in zip(self._work, blocks, strict=True):
                if block is None:
                    continue
                done = job.already_done(self._database, block)
                self._progress.tallies[job].update(done.values())
                seeds = list(filterfalse(done.__contains__, block))
                deals = list(job.group.deals(self._database, seeds).values())
                while deals:
                    size = self._chunk_sizes[job]
                    yield Chunk(job, deals[:size], versions(), chosen_engine())
                    deals = deals[size:]

    def _accept(self, chunk: Chunk, done: Done, chunk_seconds: float) -> None:
        job, count = chunk.job, len(done.results)
        self._unsaved[job] += done.results
        self._progress.add_new(job, map(job.outcome_of, done.results))
        fitting = int(count * chunk_seconds / max(done.seconds, 1e-6))
        self._chunk_sizes[job] = max(1, min(fitting, 2 * self._chunk_sizes[job]))
        # What is left was slow going, so share it out.
        self._split(chunk._replace(deals=chunk.deals[count:]))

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
            self._split(chunk)

    def _skip(self, job: Job, deal: Deal) -> None:
        log.error("Skipping %s %s: it keeps killing its worker.", job.label, deal.short_name)
        self.skipped.append((job, deal))
        skips = sum(each == job for each, _ in self.skipped)
        finished = self._progress.tallies[job].total()
        if skips >= _SKIPS_TO_GIVE_UP and skips > finished:
            raise InputError(
                f"{job.label}: stopped, since {skips} deals killed their workers and {finished} "
                "finished. A player may be crashing or exiting, or memory may be short"
            )

    def _split(self, chunk: Chunk) -> None:
        self._returned += (chunk._replace(deals=[deal]) for deal in chunk.deals)

    def _save(self) -> None:
        if not self._unsaved:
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
