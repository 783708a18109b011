"""Working under a cap on memory, such as `ulimit -v`."""

import os
import sys

# Enough for `prove`. A compiled library that runs out may spin or abort, where Python would raise.
LEAST_KILOBYTES = 1_500_000


def prepare() -> None:
    """Call this before any compiled library is imported. Workers inherit the settings."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each thread reserves a buffer that we never use.
    os.environ.setdefault("MALLOC_ARENA_MAX", "1")  # Likewise, for the threads of a worker.
    if sys.platform != "win32":
        import resource

        for option, kind in (("-v", resource.RLIMIT_AS), ("-d", resource.RLIMIT_DATA)):
            if 0 <= resource.getrlimit(kind)[0] < LEAST_KILOBYTES * 2**10:
                sys.exit(f"Error: not enough memory: `ulimit {option}` is under {LEAST_KILOBYTES}")
