"""The two ways to run the kernel: compiled by Numba, or in the interpreter."""

import contextlib
import functools
import gc
import logging
import threading
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any, Literal, NamedTuple, TypeAlias

from solver.kernel import evaluation, exhaustive, layered, tree, trim
from solver.kernel.casual.dealer import play_out

EngineName: TypeAlias = Literal["auto", "python"]
_Functions: TypeAlias = tuple[Callable[..., Any], ...]

log = logging.getLogger(__name__)

_loading = threading.Lock()
_numba_failed = threading.Event()  # One try and one notice serve both parts.
_chosen: ContextVar[EngineName] = ContextVar("engine", default="auto")
chosen_engine = _chosen.get


class Engine(NamedTuple):
    """The functions through which everything else calls the kernel."""

    prepare: Callable[..., None] = evaluation.prepare
    search: Callable[..., int] = layered.search
    trace_best: Callable[..., int] = tree.trace_best
    exhaust: Callable[..., int] = exhaustive.exhaust
    move_into: Callable[..., None] = exhaustive.move_into
    trim_line: Callable[..., int] = trim.trim


INTERPRETED = Engine()


@contextlib.contextmanager
def using_engine(name: EngineName) -> Iterator[None]:
    """Choose the engine for all that this thread does inside. `auto` leaves the choice as it is."""
    token = _chosen.set(chosen_engine() if name == "auto" else name)
    try:
        yield
    finally:
        _chosen.reset(token)


def load_engine() -> Engine:
    """`auto` is compiled if Numba works here. The first call on a machine does the compiling."""
    return Engine(*_load("solver", "10 to 20 seconds", INTERPRETED))


def load_dealer() -> Callable[..., int]:
    """Likewise for the casual player, so that nobody waits for a part that they do not use."""
    return _load("casual player", "a few seconds", (play_out,))[0]


def _load(part: str, takes: str, functions: _Functions) -> _Functions:
    with _loading:  # A Dask worker has several threads.
        return _compiled(part, takes, functions) if chosen_engine() == "auto" else functions


@functools.cache
def _compiled(part: str, takes: str, functions: _Functions) -> _Functions:
    """They stay as they are if Numba is missing, is of another version, or fails in any way."""
    if _numba_failed.is_set():
        return functions
    try:
        with _collector_paused():
            from solver.kernel.compiler import compile_part

            return compile_part(part, takes, functions)
    except MemoryError:
        raise
    except Exception as error:
        _numba_failed.set()
        reason = str(error).strip().partition("\n")[0] or type(error).__name__
        log.warning("Numba is unavailable (%s), so the solver will be very slow.", reason)
        log.debug("Numba failed here:", exc_info=True)
        return functions


@contextlib.contextmanager
def _collector_paused() -> Iterator[None]:
    """Numba makes millions of objects and keeps most, so looking for garbage only wastes time."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # These two make every object old, so that it waits for a full collection.
        gc.unfreeze()
        if was_collecting:
            gc.enable()
