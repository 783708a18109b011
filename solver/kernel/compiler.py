"""The one module that knows about Numba: it compiles the kernel and looks after the cache."""

import contextlib
import errno
import functools
import hashlib
import logging
import os
import re
import shutil
import sys
import time
import uuid
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, cast

import llvmlite.binding
import numba
from numba.extending import intrinsic, overload_method, register_jitable

from solver.kernel import exhaustive, layered, trim
from solver.kernel.board import new_board
from solver.kernel.entry_points import INTERPRETED, Engine
from solver.kernel.evaluation import NOTHING, new_evaluator
from solver.kernel.support import INLINED, Function
from solver.kernel.tree import new_tree

log = logging.getLogger(__name__)

# Without reference counting (`_nrt`, a private option), passing buffers around costs nothing.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
_CONFIG: Any = numba.config
_SEAL = "seal"
_STALE_SECONDS = 600  # A draft takes a fraction of a second to write.
_PACKAGES = Path(__file__).parents[2]
_IMPORT = re.compile(r"^from (solver[\w.]*) import", re.MULTILINE)


def compile_engine() -> Engine:
    """Load the compiled kernel, compiling it first if the cache is missing or damaged."""
    if _CONFIG.DISABLE_JIT:
        return INTERPRETED
    folders = [root / _fingerprint() for root in _cache_roots()]
    for folder in folders:
        with contextlib.suppress(OSError):
            if (folder / _SEAL).read_bytes() == _checksum(folder):
                return _build(folder)

    log.warning("Compiling the solver. This happens once, and takes about half a minute.")
    for folder in folders:
        try:
            return _build_and_publish(folder)
        except OSError as error:
            log.info("Cannot keep the compiled solver in %s: %s", folder.parent, error.strerror)
    log.warning("No cache folder is writable, so every run will compile. Set MIDSHIP_CACHE to one.")
    return _build(None)


def compiled(function: Function) -> Function:
    """For tools that build on the kernel: compile on first use, with no cache."""
    _register_inlined()
    return cast(Function, numba.njit(nogil=True, **_OPTIONS)(function))


@functools.cache
def _register_inlined() -> None:
    # Numba has no `int.bit_count`, which is one instruction.
    ones = intrinsic(lambda _, mask: (numba.int64(numba.int64), _emit_bit_count))
    overload_method(numba.types.Integer, "bit_count", jit_options=_OPTIONS)(
        lambda mask: lambda mask: ones(mask)
    )
    for function in INLINED:
        register_jitable(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)


def _emit_bit_count(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    return builder.ctpop(arguments[0])


def _build_and_publish(folder: Path) -> Engine:
    """Compile in memory, and only then write, so that a kill while compiling leaves nothing."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(folder.parent, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    engine = _build(None)
    # Written aside and renamed, so that no other process sees half a cache.
    with (
        contextlib.suppress(OSError),  # Another process got there first, or the disk is full.
        _scratch_in(folder.parent) as draft,
    ):
        entry_points: Iterable[Any] = engine
        for entry_point in entry_points:
            _attach_cache(entry_point, draft)
            for signature, compiled in entry_point.overloads.items():
                entry_point._cache.save_overload(signature, compiled)
        (draft / _SEAL).write_bytes(_checksum(draft))
        shutil.rmtree(folder, ignore_errors=True)
        draft.rename(folder)
    return engine


@contextlib.contextmanager
def _scratch_in(root: Path) -> Iterator[Path]:
    """Not `tempfile`, which on Windows can spin in a folder that is not writable."""
    for left_by_a_kill in root.glob("draft-*"):
        if time.time() - left_by_a_kill.stat().st_mtime > _STALE_SECONDS:
            shutil.rmtree(left_by_a_kill, ignore_errors=True)
    draft = root / f"draft-{uuid.uuid4().hex}"
    draft.mkdir()
    try:
        yield draft
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _build(cache: Path | None) -> Engine:
    entry_points: list[Any] = list(map(compiled, INTERPRETED))
    for entry_point, arguments in zip(entry_points, _sample_arguments(), strict=True):
        if cache:
            _attach_cache(entry_point, cache)
        entry_point.compile(tuple(map(entry_point.typeof_pyval, arguments)))
    return Engine(*entry_points)


def _attach_cache(entry_point: Any, folder: Path) -> None:
    usual, _CONFIG.CACHE_DIR = _CONFIG.CACHE_DIR, str(folder)
    try:
        entry_point.enable_caching()
    except RuntimeError as error:  # How Numba says that it cannot write to the folder.
        raise OSError(0, str(error)) from error
    finally:
        _CONFIG.CACHE_DIR = usual


def _sample_arguments() -> Iterator[tuple[object, ...]]:
    """Arguments of the right types for each of Engine's fields."""
    board, tree = new_board(1), new_tree(1)
    state = board.state
    walk = exhaustive.Walk(state, state, board.trail, board.trail, state)
    evaluator = new_evaluator(NOTHING)
    plan = layered.Plan(*(0 for _ in layered.Plan._fields))
    yield board, evaluator
    yield board, tree, evaluator, plan, 0
    yield board, tree
    yield board, walk, exhaustive.Reductions(), 0
    yield walk, walk
    yield trim.new_trimmer(1, board.accepts), 0, 0


def _cache_roots() -> list[Path]:
    """Where a cache may be, best first. Never a shared folder: loading a cache runs its code."""
    chosen = os.environ.get("MIDSHIP_CACHE")
    if chosen:
        return [Path(chosen)]
    usual = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    user_cache = Path(usual or os.path.expanduser("~/.cache"))
    return [user_cache / "midship", Path(__file__).with_name("__pycache__")]


def _fingerprint() -> str:
    """Names the cache. Numba alone would serve stale code when a callee in another file changes."""
    machine = (llvmlite.binding.get_host_cpu_features().flatten(), sys.version, numba.__version__)
    digest = hashlib.sha256(repr(machine).encode())
    for source in sorted(_sources()):
        # Numba's own index goes by path and time, and must never need rewriting once sealed.
        digest.update(f"{source} {source.stat().st_mtime}".encode(errors="replace"))
        digest.update(source.read_bytes())
    return digest.hexdigest()[:20]


def _sources() -> set[Path]:
    """The files of this folder, and every module of ours that they import, however indirectly."""
    found: set[Path] = set()
    waiting = set(Path(__file__).parent.rglob("*.py"))
    while waiting:
        found.add(source := waiting.pop())
        for name in _IMPORT.findall(source.read_text(encoding="utf-8")):
            module = _PACKAGES.joinpath(*name.split("."))
            files = module.glob("*.py") if module.is_dir() else [module.with_suffix(".py")]
            waiting |= set(files) - found
    return found


def _checksum(folder: Path) -> bytes:
    """Numba runs whatever it finds, so a damaged file has to be caught before it is loaded."""
    digest = hashlib.sha256()
    for file in sorted(folder.rglob("*.nb?")):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest().encode()
