"""The two ways to run the kernel: compiled by Numba, or in the interpreter."""

import contextlib
import functools
import gc
import logging
import threading
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Literal, TypeAlias, TypeVar, cast

from solver.kernel.casual.dealer import play_out
from solver.kernel.entry_points import INTERPRETED, Engine

EngineName: TypeAlias = Literal["auto", "python"]
_Part = TypeVar("_Part")

log = logging.getLogger(__name__)

_loading = threading.Lock()
_numba_failed = threading.Event()  # One try and one notice serve both parts.
_chosen: ContextVar[EngineName] = ContextVar("engine", default="auto")
chosen_engine = _chosen.get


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
    with _loading:  # A Dask worker has several threads.
        return _compiled(INTERPRETED) if chosen_engine() == "auto" else INTERPRETED


def load_dealer() -> Callable[..., int]:
    """Likewise for the casual player's games."""
    with _loading:
        return _compiled(play_out) if chosen_engine() == "auto" else play_out


@functools.cache
def _compiled(part: _Part) -> _Part:
    """The part as it is, if Numba is missing, is of another version, or fails in any other way."""
    if _numba_failed.is_set():
        return part
    try:
        with _collector_paused():
            from solver.kernel.compiler import compile_dealer, compile_engine

            return cast(_Part, compile_dealer() if part is play_out else compile_engine())
    except MemoryError:
        raise
    except Exception as error:
        _numba_failed.set()
        reason = str(error).strip().partition("\n")[0] or type(error).__name__
        log.warning("Numba is unavailable (%s), so the solver will be very slow.", reason)
        log.debug("Numba failed here:", exc_info=True)
        return part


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
