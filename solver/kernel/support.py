"""What every kernel module needs: the decorator, statuses, buffers and bit counting."""

import contextlib
import mmap
import random
import struct
import sys
from array import array
from collections.abc import Callable
from typing import Any, Literal, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

INLINED: list[Callable[..., Any]] = []
_HUGE_PAGE_BYTES = 2**21

# Where a search stands when it hands control back.
PAUSED = 0  # It passed the limit that it was given, and can go on.
WON = 1
EXHAUSTED = 2  # Nothing is left to try.
FULL = 3  # It has no room to go on.
SETTLED = 4  # It has done all that it will, and proved nothing.


def inlined(function: Function) -> Function:
    """Mark a function for the compiler to inline. It stays an ordinary function.

    The kernel must give it every argument, and by position.
    """
    INLINED.append(function)
    return function


def zeros(code: Literal["b", "i", "q"], length: int) -> memoryview:
    """Zeroed integers. A large buffer takes real memory only as it is touched."""
    size = length * struct.calcsize(code)
    if size < _HUGE_PAGE_BYTES:
        return memoryview(bytearray(size)).cast(code)
    try:
        pages = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    except OSError as error:
        raise MemoryError from error
    with contextlib.suppress(AttributeError, OSError):  # Only Linux has it, and it is only a hint.
        pages.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(pages).cast(code)


def random_words(label: str, length: int) -> memoryview:
    """Random 64-bit integers that are the same on every machine."""
    words = array("q", random.Random(label).randbytes(8 * length))
    if sys.byteorder == "big":
        words.byteswap()
    return memoryview(words)


@inlined
def count_bits(mask: int) -> int:
    return mask.bit_count()


@inlined
def lowest_bit(mask: int) -> int:
    """The number of the lowest bit that is set. The mask must not be 0."""
    return count_bits(~mask & (mask - 1))


@inlined
def stir(bits: int) -> int:
    """Hash up to 60 bits into fewer than 60."""
    return (bits & 0x3FFFFFFF) * 0x0F6B3A35 + (bits >> 30) * 0x0DA7D1C9


@inlined
def has(mask: int, bit: int) -> int:
    """1 or 0, so that a term can multiply by it instead of branching."""
    return (mask >> bit) & 1
