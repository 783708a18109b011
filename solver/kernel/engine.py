"""The two ways to run the kernel: compiled by Numba, or in the interpreter."""

import contextlib
import functools
import importlib
import logging
import sys
import threading
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any, Literal, TypeAlias, cast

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
        compiler = chosen_engine() == "auto" and _compiler()
        return compiler.compile_engine() if compiler else INTERPRETED


def load_dealer() -> Callable[..., int]:
    """Likewise for the casual player's games."""
    with _loading:
        compiler = chosen_engine() == "auto" and _compiler()
        return compiler.compile_dealer() if compiler else play_out


@functools.cache
def _compiler() -> Any:
    try:
        import solver.kernel.compiler as compiler

        _spare_blas()
    except ImportError as error:
        reason = str(error).partition("\n")[0]
        log.warning("Numba is unavailable (%s), so the solver will be very slow.", reason)
        return None
    return compiler


def _spare_blas() -> None:
    """Numba loads SciPy's BLAS just to see if it is there, which under a memory cap can hang."""
    blas = "scipy.linalg.cython_blas"
    if blas not in sys.modules:
        sys.modules[blas] = cast(Any, None)  # This makes importing it fail.
        try:
            importlib.import_module("numba.np.arraymath")
        finally:
            del sys.modules[blas]
