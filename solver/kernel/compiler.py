"""The one module that knows about Numba: it compiles the kernel and looks after the cache."""

import contextlib
import errno
import functools
import gc
import hashlib
import logging
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, cast

import llvmlite.binding
import numba
from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Flags, compile_extra
from numba.core.registry import cpu_target
from numba.extending import intrinsic, lower_builtin, overload_method, type_callable

from solver.drafts import draft_folder, put_in_place, remove_abandoned
from solver.game.rules import GAMES
from solver.kernel import exhaustive, layered, trim
from solver.kernel.board import new_board
from solver.kernel.casual.dealer import play_out
from solver.kernel.casual.habits import Tips
from solver.kernel.casual.table import new_table
from solver.kernel.entry_points import INTERPRETED, Engine
from solver.kernel.evaluation import NOTHING, new_evaluator
from solver.kernel.support import INLINED, Function, zeros
from solver.kernel.tree import new_tree

log = logging.getLogger(__name__)

# Without reference counting (`_nrt`, a private option), passing buffers around costs nothing.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_CONFIG: Any = numba.config
_SEAL = "seal"
_COMPILER_BYTES = 220 * 2**20
_PACKAGES = Path(__file__).parents[2]
_IMPORT = re.compile(r"^from (solver[\w.]*) import", re.MULTILINE)


class _Part(NamedTuple):
    """Entry points that are compiled together, with arguments of the right types for each."""

    name: str
    takes: str
    functions: Sequence[Callable[..., Any]]
    sample_arguments: Iterable[tuple[object, ...]]


@functools.cache
def compile_engine() -> Engine:
    if _CONFIG.DISABLE_JIT:
        return INTERPRETED
    return Engine(*_load(_Part("solver", "about 15 seconds", INTERPRETED, _engine_arguments())))


@functools.cache
def compile_dealer() -> Callable[..., int]:
    """Apart from the solver, so that nobody waits for a part that they do not use."""
    if _CONFIG.DISABLE_JIT:
        return play_out
    table = new_table(GAMES["midshipman"])
    arguments = (table, table, Tips(), 0, zeros("i", 1))
    return _load(_Part("casual player", "a few seconds", [play_out], [arguments]))[0]


def _load(part: _Part) -> list[Callable[..., Any]]:
    """Load the compiled code, compiling it first if the cache is missing or damaged."""
    folders = [root / _fingerprint(part.name) for root in _cache_roots()]
    for folder in folders:
        with contextlib.suppress(OSError):
            if (folder / _SEAL).read_bytes() == _checksum(folder):
                return _build(part, folder)

    zeros("b", _COMPILER_BYTES)  # LLVM aborts if memory runs out, so see that there is room.
    log.warning("Compiling the %s. This happens once, and takes %s.", part.name, part.takes)
    for folder in folders:
        try:
            return _build_and_publish(part, folder)
        except OSError as error:
            log.info("Cannot keep the compiled code in %s: %s", folder.parent, error.strerror)
    log.warning("No cache folder is writable, so every run will compile. Set MIDSHIP_CACHE to one.")
    return _build(part, None)


def compiled(function: Function) -> Function:
    """For tools that build on the kernel: compile on first use, with no cache."""
    _register_inlined()
    return cast(Function, numba.njit(nogil=True, **_OPTIONS)(function))


@functools.cache
def _register_inlined() -> None:
    # Numba has no `int.bit_count`, which is one instruction.
    ones = intrinsic(lambda _, mask: (numba.int64(numba.int64), _emit_bit_count))
    overload_method(types.Integer, "bit_count", jit_options=_OPTIONS)(
        lambda mask: lambda mask: ones(mask)
    )
    for function in INLINED:
        _register_helper(function)


def _register_helper(function: Callable[..., Any]) -> None:
    """Like `register_jitable`, which would optimise each helper and make machine code for it."""

    @functools.wraps(function)
    def signature_for(*arguments: Any) -> Any:
        widened = (numba.int64 if each in types.signed_domain else each for each in arguments)
        return _translate(function, *widened).signature

    def emit_call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        helper = _translate(function, *signature.args)
        context.add_linking_libs([helper.library])
        return context.call_internal(builder, helper.fndesc, signature, arguments)

    type_callable(function)(lambda _: signature_for)
    lower_builtin(function, types.VarArg(types.Any))(emit_call)


@functools.cache
def _translate(function: Callable[..., Any], *arguments: Any) -> Any:
    typing, target = cpu_target.typing_context, cpu_target.target_context
    options = _OPTIONS | {"forceinline": True, "no_cpython_wrapper": True, "nopython": True}
    flags = cpu_target.options.parse_as_flags(Flags(), options)
    flags.no_compile = True
    library = _HelperLibrary(target.codegen(), function.__name__)
    return compile_extra(typing, target, function, arguments, None, flags, {}, library)


class _HelperLibrary(JITCodeLibrary):  # type: ignore[misc]
    """LLVM code that is only ever inlined into an entry point, and is optimised there."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def _emit_bit_count(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    return builder.ctpop(arguments[0])


def _build_and_publish(part: _Part, folder: Path) -> list[Any]:
    """Compile in memory, and only then write, so that a kill while compiling leaves nothing."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(folder.parent, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    entry_points = _build(part, None)
    remove_abandoned(folder.parent)
    with (
        contextlib.suppress(OSError),  # Another process got there first, or the disk is full.
        draft_folder(folder.parent) as draft,
    ):
        for entry_point in entry_points:
            _attach_cache(entry_point, draft)
            for signature, compiled in entry_point.overloads.items():
                entry_point._cache.save_overload(signature, compiled)
        (draft / _SEAL).write_bytes(_checksum(draft))
        shutil.rmtree(folder, ignore_errors=True)
        put_in_place(draft, folder)
    return entry_points


def _build(part: _Part, cache: Path | None) -> list[Any]:
    entry_points: list[Any] = list(map(compiled, part.functions))
    for entry_point, arguments in zip(entry_points, part.sample_arguments, strict=True):
        if cache:
            _attach_cache(entry_point, cache)
        with _setting("SLP_VECTORIZE", 1), _collector_paused():
            entry_point.compile(tuple(map(entry_point.typeof_pyval, arguments)))
    return entry_points


@contextlib.contextmanager
def _setting(name: str, value: object) -> Iterator[None]:
    """Change a setting of Numba's, but not for its other users in this process."""
    usual = getattr(_CONFIG, name)
    setattr(_CONFIG, name, value)
    try:
        yield
    finally:
        setattr(_CONFIG, name, usual)


@contextlib.contextmanager
def _collector_paused() -> Iterator[None]:
    """Numba makes millions of objects and keeps most, so looking for garbage only wastes time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _attach_cache(entry_point: Any, folder: Path) -> None:
    try:
        with _setting("CACHE_DIR", str(folder)):
            entry_point.enable_caching()
    except RuntimeError as error:  # How Numba says that it cannot write to the folder.
        raise OSError(0, str(error)) from error


def _engine_arguments() -> list[tuple[object, ...]]:
    board, tree = new_board(1), new_tree(1)
    state = board.state
    traversal = exhaustive.Traversal(state, state, board.trail, board.trail, state)
    evaluator = new_evaluator(NOTHING)
    plan = layered.Plan(*(0 for _ in layered.Plan._fields))
    return [
        (board, evaluator),
        (board, tree, evaluator, plan, 0),
        (board, tree),
        (board, traversal, exhaustive.Reductions(), 0),
        (traversal, traversal),
        (trim.new_trimmer(1, board.accepts), 0, 0),
    ]


def _cache_roots() -> list[Path]:
    """Where a cache may be, best first. Never a shared folder: loading a cache runs its code."""
    chosen = os.environ.get("MIDSHIP_CACHE")
    if chosen:
        return [Path(chosen)]
    usual = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    user_cache = Path(usual or os.path.expanduser("~/.cache"))
    return [user_cache / "midship", Path(__file__).with_name("__pycache__")]


def _fingerprint(part: str = "solver") -> str:
    """Names the cache. Numba alone would serve stale code when a callee in another file changes."""
    machine = (llvmlite.binding.get_host_cpu_features().flatten(), sys.version, numba.__version__)
    digest = hashlib.sha256(repr((part, machine)).encode())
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
