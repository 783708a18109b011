"""Compiling the training's own loops, which call the kernel's helpers."""

from typing import cast

import numba

from solver.kernel.compiler import OPTIONS, teach_numba
from solver.kernel.support import Function


def compiled(function: Function) -> Function:
    """Compile on first use, with no cache."""
    teach_numba()
    return cast(Function, numba.njit(nogil=True, **OPTIONS)(function))
