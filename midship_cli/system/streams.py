"""The standard streams, which may be closed, full or no longer read."""

import contextlib
import errno
import io
import os
import sys
from typing import TextIO, cast


def prepare() -> None:
    """Fill the place of a closed stream, or the next file that is opened would take it.

    Closed input reads as empty and closed errors are dropped, but writing results still fails.
    """
    sys.stdin = sys.stdin or _stand_in(os.O_RDONLY, "r")
    sys.stdout = sys.stdout or _stand_in(os.O_RDONLY, "w")
    sys.stderr = sys.stderr or _stand_in(os.O_WRONLY, "w")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def settle() -> None:
    """Python flushes both outputs as it exits, which for a broken one would fail a second time."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with contextlib.suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def is_closed_pipe(error: OSError) -> bool:
    on_windows = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or on_windows


def _stand_in(access: int, mode: str) -> TextIO:
    descriptor = os.open(os.devnull, access)
    os.set_inheritable(descriptor, True)
    return cast(TextIO, open(descriptor, mode, encoding="utf-8"))
