"""Workers on an existing Dask cluster. Results come back to the client, which has the store."""

import contextlib
import logging
import queue
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from functools import partial
from typing import Any

from midship_cli.batch.chunks import Chunk, Done, run_chunk
from midship_cli.system import machine
from solver import InputError, ReplayError

try:
    import distributed
except ImportError:
    raise InputError(
        "--scheduler needs Dask: in midship's folder, run `pip install '.[dask]'` "
        "(the extra midship-cli[dask])"
    ) from None

log = logging.getLogger(__name__)

_CONNECT_SECONDS = 10
_ANSWER_SECONDS = 30
_CENSUS_SECONDS = 1.0
_WAIT_FOR_WORKERS_SECONDS = 900
_PAUSED_AT = 0.8  # The share of its memory limit at which Dask gives a worker no more work.
_CHUNKS_PER_THREAD = 3  # One running, and more on the way, to hide the network.


class ClusterPool:
    deaths_allowed = 1  # Dask has tried a task on four workers before it reports one death.
    chunk_seconds = 0.6

    def __init__(self, address: str, peak_bytes: int, is_timed: bool) -> None:
        for name in ("distributed", "distributed.client"):  # We report failures, in one line.
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self._address, self._peak_bytes = address, peak_bytes
        # A chunk that waits on a worker would spoil the sharing of time, and run on past the end.
        self._chunks_per_thread = 1 if is_timed else _CHUNKS_PER_THREAD
        try:
            self._client = distributed.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise InputError(f"cannot reach the Dask scheduler at {address}: {error}") from None
        self._running: dict[distributed.Future[Done | None], Chunk] = {}
        self._ended: queue.SimpleQueue[distributed.Future[Done | None]] = queue.SimpleQueue()
        self._paused: set[str] = set()
        self._threads = 0
        self._next_census = 0.0
        self._deserted_since: float | None = None

    def free_slots(self) -> int:
        return self._chunks_per_thread * self._threads - len(self._running)

    def submit(self, chunk: Chunk) -> None:
        with self._explaining():
            # Bound, or Dask would search the chunk's tuples for tasks of its own. A lambda would
            # travel as bytecode, which crashes a worker on another version of Python.
            future = self._client.submit(partial(run_chunk, chunk), pure=False)
        self._running[future] = chunk
        future.add_done_callback(self._ended.put)

    def collect(self, timeout: float) -> list[tuple[Chunk, Done | None]]:
        with self._explaining():
            if time.monotonic() > self._next_census:
                return self._take_back(self._take_census())
            try:
                future = self._ended.get(timeout=timeout)
            except queue.Empty:
                return []
            if future not in self._running:  # It was taken back.
                return []
            try:
                done = future.result(timeout=_ANSWER_SECONDS / 10)
            except distributed.KilledWorker:
                done = None
            except TimeoutError:  # Its worker died holding the result, and Dask is redoing it.
                future.add_done_callback(self._ended.put)
                return []
            return [(self._running.pop(future), done)]

    def close(self) -> None:
        with contextlib.suppress(Exception):  # The scheduler may be gone.
            self._client.close(timeout=0.5)

    def _take_back(self, workers: list[str]) -> list[tuple[Chunk, Done | None]]:
        """Dask would leave these workers' chunks with them, though others are free."""
        held = self._client.processing(workers).values() if workers else []
        stuck = [future for future in self._running if any(future.key in keys for keys in held)]
        for future in stuck:
            future.cancel()
        return [(self._running.pop(future), Done([], 0)) for future in stuck]

    def _take_census(self) -> list[str]:
        """Follow the workers as they come and go, and return those that a pause has left idle.

        This is also how a dead scheduler is noticed.
        """
        scheduler: Any = self._client.scheduler
        if self._client.status != "running" or scheduler is None:
            raise ConnectionError("the connection closed")
        cluster = self._client.sync(
            scheduler.identity, n_workers=-1, callback_timeout=_ANSWER_SECONDS
        )
        workers = cluster["workers"]
        for address, worker in workers.items():
            self._check_memory(address, worker)
        paused = {address for address in workers if workers[address]["status"] == "paused"}
        for address in paused - self._paused:
            log.warning("Dask has paused the worker %s, which is short of memory.", address)
        self._paused = paused
        self._threads = sum(workers[address]["nthreads"] for address in workers.keys() - paused)
        idle = [a for a in paused if not workers[a]["metrics"]["task_counts"].get("executing")]
        now = time.monotonic()
        self._next_census = now + _CENSUS_SECONDS
        if len(workers) > len(idle):
            self._deserted_since = None
        elif self._deserted_since is None:
            self._deserted_since = now
            log.warning("The cluster has no workers that can work. Waiting up to 15 minutes.")
        elif now - self._deserted_since > _WAIT_FOR_WORKERS_SECONDS:
            raise InputError("the cluster has had no workers for 15 minutes; results are kept")
        return idle

    def _check_memory(self, address: str, worker: dict[str, Any]) -> None:
        needed = machine.PROCESS_BYTES + self._peak_bytes * worker["nthreads"]
        if 0 < (usable := _PAUSED_AT * (worker["memory_limit"] or 0)) < needed:
            raise InputError(
                f"the Dask worker {address} could need {machine.gigabytes(needed)}, but is paused "
                f"at {machine.gigabytes(usable)}: give it more memory or fewer threads"
            )

    @contextlib.contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (InputError, ReplayError, MemoryError):
            raise
        except Exception as error:  # Dask reports a lost scheduler in many ways, some untyped.
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                cause = f"lost the Dask scheduler at {self._address}"
            else:
                cause = f"the cluster failed ({error!r}): is the same midship on every machine?"
            raise InputError(f"{cause}; results so far are kept") from None
