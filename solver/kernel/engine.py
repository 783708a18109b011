"""The two ways to run the kernel: compiled by Numba, or in the interpreter."""

import contextlib
import functools
import gc
import logging
import threading
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any, Literal, TypeAlias

from solver.kernel import cache  # noqa: F401  # It hashes the sources as they are imported.
from solver.kernel.casual.dealer import play_out
from solver.kernel.entry_points import INTERPRETED, Engine

EngineName: TypeAlias = Literal["auto", "python"]

log = logging.getLogger(__name__)

_loading = threading.Lock()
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
        return _compiled_engine() if chosen_engine() == "auto" else INTERPRETED


def load_dealer() -> Callable[..., int]:
    """Likewise for the casual player's games."""
    with _loading:
        return _compiled_dealer() if chosen_engine() == "auto" else play_out


@functools.cache
def _compiled_engine() -> Engine:
    with _collector_paused():
        compiler = _compiler()
        return compiler.compile_engine() if compiler else INTERPRETED


@functools.cache
def _compiled_dealer() -> Callable[..., int]:
    with _collector_paused():
        compiler = _compiler()
        return compiler.compile_dealer() if compiler else play_out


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


@functools.cache
def _compiler() -> Any:
    try:
        import solver.kernel.compiler as compiler
    except ImportError as error:
        reason = str(error).partition("\n")[0]
        log.warning("Numba is unavailable (%s), so the solver will be very slow.", reason)
        return None
    return compiler
