"""Ctrl-C and SIGTERM: the first unwinds the program, and no later one spoils the unwinding."""

import contextlib
import os
import signal
import sys
import time
from collections.abc import Iterator
from typing import Any

STATUS = 130
_STOPS = (signal.SIGINT, signal.SIGTERM)  # A scheduler's stop is a Ctrl-C.
_GRACE_SECONDS = 2  # Saving and stopping take well under this, unless something is stuck.

_first_at: float | None = None


def listen() -> None:
    for stop in _STOPS:
        if signal.getsignal(stop) != signal.SIG_IGN:  # A shell shields its background jobs.
            signal.signal(stop, _unwind)
    sys.unraisablehook = _leave_if_swallowed


def ignore() -> None:
    for stop in _STOPS:
        signal.signal(stop, signal.SIG_IGN)


def happened() -> bool:
    return _first_at is not None


@contextlib.contextmanager
def fatal() -> Iterator[None]:
    """For work that leaves nothing behind and cannot be unwound: a signal simply kills."""
    ours = [stop for stop in _STOPS if signal.getsignal(stop) is _unwind]
    try:
        for stop in ours:
            signal.signal(stop, signal.SIG_DFL)
        yield
    finally:
        for stop in ours:
            signal.signal(stop, _unwind)


def _unwind(_signal: int, _frame: object) -> None:
    global _first_at
    if _first_at is None:
        _first_at = time.monotonic()
        raise KeyboardInterrupt
    if time.monotonic() - _first_at > _GRACE_SECONDS:
        os._exit(STATUS)


def _leave_if_swallowed(unraisable: Any) -> None:
    """An interrupt inside a finaliser or a C callback would be printed, and then forgotten."""
    if unraisable.exc_type is KeyboardInterrupt:
        os._exit(STATUS)
    sys.__unraisablehook__(unraisable)
