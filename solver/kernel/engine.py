"""The two ways to run the kernel: compiled by Numba, or in the interpreter."""

import functools
import logging
import threading
from typing import Literal, TypeAlias

from solver.kernel.entry_points import INTERPRETED, Engine

EngineName: TypeAlias = Literal["auto", "python"]

log = logging.getLogger(__name__)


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
        from solver.kernel.compiler import compile_engine
    except ImportError as error:
        reason = str(error).partition("\n")[0]
        log.warning("Numba is unavailable (%s), so the solver will be very slow.", reason)
        return INTERPRETED
    return compile_engine()
