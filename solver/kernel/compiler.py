"""The one module that knows about Numba: it compiles the kernel and looks after the cache."""

import contextlib
import hashlib
import logging
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import llvmlite.binding
import numba
from numba.extending import register_jitable

from solver.kernel import exhaustive, layered, trim
from solver.kernel.board import new_board
from solver.kernel.entry_points import INTERPRETED, Engine
from solver.kernel.score import new_scorer
from solver.kernel.support import KERNELS
from solver.kernel.terms import Weights

log = logging.getLogger(__name__)

# Without reference counting (`_nrt`, a private option), passing buffers around costs nothing.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
_SEAL = "seal"


def compile_engine() -> Engine:
    """Load the compiled kernel, compiling it first if the cache is missing or damaged."""
    if os.environ.get("NUMBA_DISABLE_JIT", "0") != "0":
        return INTERPRETED
    for function in KERNELS:
        register_jitable(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)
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


def _build_and_publish(folder: Path) -> Engine:
    """Build aside and rename, so that no other process sees half a cache."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as scratch:
        draft = Path(scratch, "draft")
        draft.mkdir()
        engine = _build(draft)
        with contextlib.suppress(OSError):  # Another process got there first, or the disk is full.
            (draft / _SEAL).write_bytes(_checksum(draft))
            shutil.rmtree(folder, ignore_errors=True)
            draft.rename(folder)
    return engine


def _build(cache: Path | None) -> Engine:
    config: Any = numba.config
    usual_cache, config.CACHE_DIR = config.CACHE_DIR, str(cache or "")
    try:
        options = {"nogil": True, "cache": cache is not None, **_OPTIONS}
        entry_points: list[Any] = [numba.njit(**options)(function) for function in INTERPRETED]
    except RuntimeError as error:  # How Numba says that it cannot write to the folder.
        raise OSError(0, str(error)) from error
    finally:
        config.CACHE_DIR = usual_cache
    for entry_point, arguments in zip(entry_points, _sample_arguments(), strict=True):
        entry_point.compile(tuple(map(entry_point.typeof_pyval, arguments)))
    return Engine(*entry_points)


def _sample_arguments() -> Iterator[tuple[object, ...]]:
    """Arguments of the right types for each of Engine's fields."""
    board, tree = new_board(1), layered.new_tree(1)
    state = board.state
    proof = exhaustive.Proof(state, state, board.trail, board.trail, state)
    weights = Weights(*(0 for _ in Weights._fields))
    plan = layered.Plan(*(0 for _ in layered.Plan._fields))
    yield board, tree, new_scorer(), weights, plan, 0
    yield board, tree
    yield board, proof, exhaustive.Reductions(), 0
    yield proof, proof
    yield trim.new_trimmer(1, board.accepts), 0, 0


def _cache_roots() -> list[Path]:
    """Where a cache may be, best first. Never a shared folder: loading a cache runs its code."""
    chosen = os.environ.get("MIDSHIP_CACHE")
    if chosen:
        return [Path(chosen)]
    usual = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    user_cache = Path(usual or os.path.expanduser("~/.cache"))
    return [user_cache / "midship", Path(__file__).parent / "__pycache__"]


def _fingerprint() -> str:
    """Names the cache. Numba alone would serve stale code when a callee in another file changes."""
    machine = (llvmlite.binding.get_host_cpu_features().flatten(), sys.version, numba.__version__)
    digest = hashlib.sha256(repr(machine).encode())
    for source in sorted(Path(__file__).parent.parent.rglob("*.py")):
        if source.parent.name == "kernel" or source.stem in ("cards", "moves", "rules", "compiler"):
            # Numba's own index goes by path and time, and must never need rewriting once sealed.
            digest.update(f"{source} {source.stat().st_mtime}".encode() + source.read_bytes())
    return digest.hexdigest()[:20]


def _checksum(folder: Path) -> bytes:
    """Numba runs whatever it finds, so a damaged file has to be caught before it is loaded."""
    digest = hashlib.sha256()
    for file in sorted(folder.rglob("*.nb?")):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest().encode()
