"""How many cores and how much memory this process may really use, containers included."""

import contextlib
import logging
import math
import os
import re
from collections.abc import Iterator
from pathlib import Path

from midship_cli.system import interrupts
from solver import InputError
from solver.kernel.engine import load_engine
from solver.search import schedule
from solver.search.solving import DEFAULT_BUDGET

log = logging.getLogger(__name__)

PROCESS_BYTES = 200 * 2**20  # Python, Numba and the small workspaces that a worker keeps.
_CGROUPS = Path("/sys/fs/cgroup")


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    for group in _control_groups("cpu"):
        quota = _numbers(group, "cpu.max") or _numbers(
            group, "cpu.cfs_quota_us", "cpu.cfs_period_us"
        )
        if len(quota) == 2 and quota[0] > 0:
            cores = min(cores, math.ceil(quota[0] / quota[1]))
    return cores


def usable_memory() -> int:
    import psutil

    memory = psutil.virtual_memory().available
    for group in _control_groups("memory"):
        figures = _numbers(group, "memory.max", "memory.current") or _numbers(
            group, "memory.limit_in_bytes", "memory.usage_in_bytes"
        )
        if len(figures) == 2:
            memory = min(memory, figures[0] - figures[1] + _reclaimable(group))
    return max(0, memory)


def prepare_search(budget: int | None = None) -> None:
    """Before searching in this process: refuse a raised budget that may not fit, and compile."""
    if budget and budget > DEFAULT_BUDGET:
        workers_that_fit(1, schedule.peak_bytes(budget))
    with interrupts.fatal():  # The compiler is deaf to Ctrl-C.
        load_engine()


def has_memory_for(budget: int) -> bool:
    return PROCESS_BYTES + schedule.peak_bytes(budget) <= usable_memory()


def workers_that_fit(wanted: int, search_bytes: int) -> int:
    """As many of the wanted workers as cannot run the machine out of memory."""
    each, memory = PROCESS_BYTES + search_bytes, usable_memory()
    figures = f"a worker could need {gigabytes(each)}, and {gigabytes(memory)} is free"
    if memory < each:
        raise InputError(
            f"not enough memory: {figures}; use a smaller --budget or --effort, or free some"
        )
    if memory // each < wanted:
        log.warning("Using %d of %d workers: %s.", memory // each, wanted, figures)
    return min(wanted, memory // each)


def gigabytes(size: float) -> str:
    return f"{size / 2**30:,.1f} GB"


def _control_groups(controller: str) -> Iterator[Path]:
    """Our control group and its ancestors, in either version's layout. Any may set a limit."""
    try:
        memberships = Path("/proc/self/cgroup").read_text().splitlines()
    except OSError:
        return
    for membership in memberships:
        _, controllers, name = membership.split(":", 2)
        if not controllers or controller in controllers.split(","):
            relative = Path(name.lstrip("/"))
            yield from (_CGROUPS / controllers / part for part in (relative, *relative.parents))


def _reclaimable(group: Path) -> int:
    """Cached files count as in use, but are dropped when the memory is wanted."""
    with contextlib.suppress(OSError):
        sizes = re.findall(r"inactive_file (\d+)", (group / "memory.stat").read_text())
        return max(map(int, sizes), default=0)
    return 0


def _numbers(group: Path, *names: str) -> list[int]:
    """What the files hold, or nothing if one is missing or says `max`."""
    try:
        return [int(word) for name in names for word in (group / name).read_text().split()]
    except (OSError, ValueError):
        return []
