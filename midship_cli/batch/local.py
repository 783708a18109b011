"""Worker processes on this machine.

Each has a pipe of its own. The standard library's pools share one queue, so a killed worker hangs
them or takes the others down, and they cannot say which deal it was holding.
"""

import contextlib
import gc
import logging
import logging.handlers
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from multiprocessing import connection, resource_tracker
from typing import Any

from multiprocessing_logging import MultiProcessingHandler

from midship_cli.batch.chunks import Chunk, Done, run_chunk
from midship_cli.system import logs
from solver import InputError, ReplayError

_FAILED_STARTS_ALLOWED = 5
_LOG_DRAIN_SECONDS = 0.5
_MOST_ON_WINDOWS = 60  # It can wait on no more than 63 handles.


@dataclass
class _Worker:
    process: multiprocessing.Process
    pipe: "connection.Connection[Any, Any]"
    log_relay: Any
    ready: bool = False
    chunk: Chunk | None = None


class _Relay(logging.Handler):
    """Hands a worker's record to the parent's own loggers."""

    def emit(self, record: logging.LogRecord) -> None:
        logging.getLogger(record.name).handle(record)


class LocalPool:
    deaths_allowed = 2
    chunk_seconds = 0.25

    def __init__(self, size: int) -> None:
        # Forking a process that has threads is unsafe. This must be global: the log queue uses it.
        multiprocessing.set_start_method("spawn", force=True)
        os.environ["PYTHONSAFEPATH"] = "1"  # A random.py in the user's folder would break a worker.
        self._size = min(size, _MOST_ON_WINDOWS) if os.name == "nt" else size
        self._workers: list[_Worker] = []
        self._failed_starts = 0

    def free_slots(self) -> int:
        return sum(worker.ready and not worker.chunk for worker in self._workers)

    def submit(self, chunk: Chunk) -> None:
        worker = next(worker for worker in self._workers if worker.ready and not worker.chunk)
        worker.chunk = chunk
        with contextlib.suppress(OSError):  # If it has just died, `collect` will find out.
            worker.pipe.send(chunk)

    def collect(self, timeout: float) -> list[tuple[Chunk, Done | None]]:
        while len(self._workers) < self._size:
            self._start_worker()
        speaking = connection.wait([worker.pipe for worker in self._workers], timeout)
        ended = []
        for worker in [worker for worker in self._workers if worker.pipe in speaking]:
            try:
                message = worker.pipe.recv()
            except (EOFError, OSError):
                message = None
                self._bury(worker)
            else:
                worker.ready, self._failed_starts = True, 0
            if isinstance(message, Exception):
                raise message
            if worker.chunk:
                ended.append((worker.chunk, message))
                worker.chunk = None
        return ended

    def close(self) -> None:
        """Idle workers leave by themselves, with their last log lines. Busy ones are killed."""
        for worker in self._workers:
            worker.pipe.close()
            if worker.chunk or not worker.ready:
                worker.process.kill()
        for worker in self._workers:
            worker.process.join(_LOG_DRAIN_SECONDS)
            worker.process.kill()
        for closer in [_close_relay(worker) for worker in self._workers]:
            closer.join(_LOG_DRAIN_SECONDS / len(self._workers) + 0.2)

    def _start_worker(self) -> None:
        ours, theirs = multiprocessing.Pipe()
        level = logging.getLogger(__name__).getEffectiveLevel()
        # A queue each: a worker killed while logging leaves its queue's lock held.
        relay = _new_relay() if level < logging.WARNING else None
        arguments = (theirs, relay and relay.queue, level)
        process = multiprocessing.Process(target=_serve, args=arguments, daemon=True)
        with _interrupts_held():
            process.start()
            self._workers.append(_Worker(process, ours, relay))
        theirs.close()

    def _bury(self, worker: _Worker) -> None:
        self._workers.remove(worker)
        worker.process.kill()
        worker.process.join()
        worker.pipe.close()
        _close_relay(worker)
        self._failed_starts += not worker.ready
        if self._failed_starts > _FAILED_STARTS_ALLOWED + self._size:
            raise InputError(f"workers die as they start (exit code {worker.process.exitcode})")


def _new_relay() -> Any:
    relay = MultiProcessingHandler("logs", _Relay())
    # Closing asks for the queue's size, which macOS cannot tell. Its worker has gone by then, so
    # whatever is still to come is in the pipe.
    relay.queue.qsize = lambda: int(not relay.queue.empty())
    return relay


def _close_relay(worker: _Worker) -> threading.Thread:
    """In the background: the relay waits five seconds for a record that a kill cut in half."""
    closer = threading.Thread(target=worker.log_relay and worker.log_relay.close, daemon=True)
    closer.start()
    return closer


@contextlib.contextmanager
def _interrupts_held() -> Iterator[None]:
    """A new worker inherits this, so Ctrl-C cannot reach it before it is ready to ignore it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # Starting it would undo the mask.
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def _serve(pipe: "connection.Connection[Any, Any]", log_queue: Any, log_level: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides when to stop.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    # The parent has given any notice about the engine.
    logging.getLogger("solver.kernel").setLevel(logging.ERROR)
    if log_queue:
        logging.getLogger().addHandler(logging.handlers.QueueHandler(log_queue))
    logs.set_level(log_level if log_queue else logging.ERROR)
    with contextlib.suppress(EOFError, ConnectionError):
        pipe.send(None)
        while True:
            chunk = pipe.recv()
            try:
                pipe.send(run_chunk(chunk))
            except (InputError, ReplayError, MemoryError) as error:
                pipe.send(error)
    gc.freeze()  # The parent is waiting, and Python would search all of Numba for garbage.


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
