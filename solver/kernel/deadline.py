"""When a search must stop. Compiled code cannot see a clock, so it runs in slices."""

import contextlib
import math
import time
from collections.abc import Iterator
from contextvars import ContextVar
from typing import NamedTuple

from solver.errors import InputError

MAX_SECONDS = 86_400
_SLICE = 250_000  # Short enough that Ctrl-C is heard.
_TIMED_SLICE = 2_000  # A few milliseconds.
# Setting up room for a position takes a small part of searching it, but cannot be cut short.
_ROOM_A_SECOND = 1_500_000
_LEAST_ROOM = 150_000


class Deadline(NamedTuple):
    moment: float = math.inf

    @classmethod
    def after(cls, seconds: float) -> "Deadline":
        if not 0 < seconds <= MAX_SECONDS:
            raise InputError(f"the seconds must be above 0, and at most {MAX_SECONDS:,}")
        return cls(time.monotonic() + seconds)

    @property
    def left(self) -> float:
        return self.moment - time.monotonic()

    @property
    def has_passed(self) -> bool:
        return self.left <= 0

    @property
    def slice(self) -> int:
        """The positions to search before handing control back."""
        return _SLICE if self.moment == math.inf else _TIMED_SLICE

    def room_for(self, positions: int) -> int:
        """As many of these as there is time to set up memory for."""
        return int(min(positions, max(_LEAST_ROOM, self.left * _ROOM_A_SECOND)))

    def sooner(self, share: float) -> "Deadline":
        """One that leaves only this share of the time."""
        return Deadline(time.monotonic() + share * self.left)


NEVER = Deadline()
_cut_off: ContextVar[Deadline] = ContextVar("cut_off", default=NEVER)


class _CutOffError(Exception):
    pass


@contextlib.contextmanager
def cutting_off_after(seconds: float) -> Iterator[None]:
    """Leave the block once the time is up. Unlike a deadline, this never changes an answer."""
    token = _cut_off.set(Deadline(time.monotonic() + seconds))
    with contextlib.suppress(_CutOffError):
        try:
            yield
        finally:
            _cut_off.reset(token)


def check_cut_off() -> None:
    if _cut_off.get().has_passed:
        raise _CutOffError
