"""Who plays in `simulate`: the expert, the casual player, or a function of the user's."""

import ast
import contextlib
import functools
import hashlib
import importlib
import os
import random
import sys
import types
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, cast

from solver import InputError, Position
from solver.errors import quoted
from solver.kernel.engine import load_dealer, load_engine
from solver.play import casual, fair
from solver.play.refereeing import FairGame
from solver.play.strategies import Strategy, play_strategy

EXPERT, CASUAL = "expert", "casual"
_VERSION_BYTES = 4


class Player(NamedTuple):
    name: str
    version: int  # For a user's function, a hash of its source.
    effort: int = 0  # Only the expert searches.
    folder: str = ""  # Where a user's module is looked for first.

    def prepare(self) -> None:
        if self.name == EXPERT:
            load_engine()
        elif self.name == CASUAL:
            load_dealer()

    def play(self, start: Position, seed: int) -> FairGame:
        if self.name == EXPERT:
            return fair.play_fairly(start, self.effort)
        if self.name == CASUAL:
            return casual.play_casually(start)
        strategy, version = _load(self.name, self.folder, self.version)
        if version != self.version:
            raise InputError("a worker found other source for it: was it edited during the run?")
        random.seed(seed)  # So that a function which uses `random` plays the same game again.
        return play_strategy(start, strategy)


def player_name(text: str) -> str:
    """The one spelling under which a player's games are stored."""
    text = text.strip()
    if text.lower() in (EXPERT, CASUAL):
        return text.lower()
    module, _, function = text.rpartition(":")
    module = os.path.normpath(module).removesuffix(".py")
    if not (function.isidentifier() and module.strip(".") and text.isprintable()):
        raise InputError(f"{quoted(text)} is not a player: use expert, casual or module:function")
    return f"{module}:{function}"


def find_player(name: str, effort: int) -> Player:
    if name == EXPERT:
        return Player(name, fair.PLAYER_VERSION, effort)
    if name == CASUAL:
        return Player(name, casual.CASUAL_VERSION)
    folder = os.getcwd()
    return Player(name, _load.__wrapped__(name, folder, 0)[1], folder=folder)


@functools.cache
def _load(name: str, folder: str, _expected_version: int) -> tuple[Strategy, int]:
    module_name, _, function_name = name.rpartition(":")
    file = Path(folder, f"{module_name}.py")
    try:
        with _importing_from(file.parent):
            # A file is run apart from `sys.modules`, so it may be called solver.py or random.py.
            module = _run(file) if file.is_file() else importlib.import_module(module_name)
        version = _version(Path(module.__file__ or ""), file.parent)
    except (Exception, SystemExit) as error:
        raise InputError(
            f"cannot load the player {name}: {type(error).__name__}: {error}"
        ) from None
    if not callable(function := getattr(module, function_name, None)):
        raise InputError(f"cannot load the player {name}: it has no function {function_name}")
    return cast(Strategy, function), version


@contextlib.contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """The folder then stays last on the path, for imports inside functions."""
    sys.path.insert(0, str(folder))
    sys.dont_write_bytecode = True  # A cached helper can outlive a quick edit.
    importlib.invalidate_caches()
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        sys.path.append(str(folder))


def _run(file: Path) -> types.ModuleType:
    module = sys.modules[f"player {file}"] = types.ModuleType(f"player {file}")
    module.__file__ = str(file)
    exec(compile(file.read_bytes(), file.name, "exec"), vars(module))
    return module


def _version(file: Path, folder: Path) -> int:
    """A hash of the file, and of the modules in its folder that it imports however indirectly."""
    sources: dict[Path, bytes] = {}
    waiting = {file}
    while waiting:
        path = waiting.pop()
        sources[path] = path.read_bytes().replace(b"\r\n", b"\n")
        waiting |= set(_imported_files(path, sources[path], folder)) - sources.keys()
    digest = hashlib.sha256(b"\0".join([sources.pop(file), *sorted(sources.values())]))
    return int.from_bytes(digest.digest()[:_VERSION_BYTES]) + 1


def _imported_files(path: Path, source: bytes, folder: Path) -> Iterator[Path]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            stems = [folder.joinpath(*alias.name.split(".")) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            root = path.parents[node.level - 1] if node.level else folder
            package = root.joinpath(*(node.module or "").split("."))
            stems = [package, *(package / alias.name for alias in node.names)]
        else:
            continue
        candidates = (each for stem in stems for each in (f"{stem}.py", f"{stem}/__init__.py"))
        yield from filter(Path.is_file, map(Path, candidates))
