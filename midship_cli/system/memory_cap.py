"""Working under a cap on memory, such as `ulimit -v`.

A compiled library that runs out may spin, abort or raise SIGINT, so we check for room as it loads.
"""

import errno
import mmap
import os
import sys

# The address space that each goes on to take, with a margin. Most of it is never touched.
_MEGABYTES = {
    "click": 60,  # With our own modules, and the stacks of a few threads.
    "numpy": 110,
    "llvmlite": 310,  # With Numba, NumPy and the compiled kernel.
    "pandas": 160,  # With NumPy.
    # SciPy's BLAS comes with whichever of these two loads first.
    "scipy.linalg": 200,  # With the rest of SciPy, and the drawing of charts.
    "scipy.special": 120,
    "distributed": 200,
    "pysat.solvers": 600,
}
_NEARLY_FULL_MEGABYTES = 32


class _RoomCheck:
    """An import hook that finds no module."""

    def find_spec(self, name: str, *_: object) -> None:
        if name in _MEGABYTES and not _has_room(_MEGABYTES[name]):
            raise MemoryError


def prepare() -> None:
    """Call this in each process, before it imports any of those libraries."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each thread reserves a buffer that we never use.
    os.environ.setdefault("MALLOC_ARENA_MAX", "1")  # Likewise, for the threads of a worker.
    sys.meta_path.insert(0, _RoomCheck())


def is_cause_of(error: BaseException) -> bool:
    """Near the cap, a lack of memory is reported as almost any kind of error."""
    refused = isinstance(error, OSError) and error.errno == errno.ENOMEM
    return refused or isinstance(error, MemoryError) or not _has_room(_NEARLY_FULL_MEGABYTES)


def _has_room(megabytes: int) -> bool:
    try:
        mmap.mmap(-1, megabytes * 2**20, access=mmap.ACCESS_COPY).close()
    except (OSError, MemoryError):
        return False
    return True
