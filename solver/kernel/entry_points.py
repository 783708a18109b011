"""The functions through which everything else calls the kernel."""

from collections.abc import Callable
from typing import NamedTuple

from solver.kernel import evaluation, exhaustive, layered, tree, trim


class Engine(NamedTuple):
    """The kernel's entry points."""

    prepare: Callable[..., None] = evaluation.prepare
    search: Callable[..., int] = layered.search
    trace_best: Callable[..., int] = tree.trace_best
    exhaust: Callable[..., int] = exhaustive.exhaust
    move_into: Callable[..., None] = exhaustive.move_into
    trim_line: Callable[..., int] = trim.trim


INTERPRETED = Engine()
