"""The two ways to run the kernel: compiled by Numba, or in the interpreter."""

import functools
import logging
import threading
from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

from solver.kernel import exhaustive, layered, trim

EngineName: TypeAlias = Literal["auto", "python"]

log = logging.getLogger(__name__)


class Engine(NamedTuple):
    """The kernel's entry points."""

    search: Callable[..., int] = layered.search
    trace_best: Callable[..., int] = layered.trace_best
    prove: Callable[..., int] = exhaustive.prove
    move_into: Callable[..., None] = exhaustive.move_into
    trim_line: Callable[..., int] = trim.trim


INTERPRETED = Engine()
_loading = threading.Lock()


def load_engine(name: EngineName = "auto") -> Engine:
    """`auto` is compiled if Numba works here. The first call on a machine does the compiling."""
    if name == "python":
        return INTERPRETED
    with _loading:  # A Dask worker has several threads.
        return _best_engine()


@functools.cache
def _best_engine() -> Engine:
    try:
        from solver.compiler import compile_engine
    except ImportError as error:
        reason = str(error).partition("\n")[0]
        log.warning("Numba is unavailable (%s), so the solver will be very slow.", reason)
        return INTERPRETED
    return compile_engine()
