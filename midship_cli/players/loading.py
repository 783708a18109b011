"""A user's function, and the version that tells when its source has changed."""

import ast
import hashlib
import importlib
import re
import sys
import types
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from solver import InputError
from solver.play.strategies import Strategy

_VERSION_BYTES = 4
_SEEDING = b"seeded by what is seen"  # Change it with the seeding, to keep earlier games apart.


def load(name: str, folder: str) -> tuple[Strategy, int]:
    """This changes `sys.path` and `sys.modules`, so it is for the player's own process."""
    module_name, _, function_name = name.rpartition(":")
    file = Path(folder, f"{module_name}.py")
    ours = set(sys.modules)
    sys.path.insert(0, str(file.parent))
    try:
        module = _run(file) if file.is_file() else importlib.import_module(module_name)
        beside = _loaded_files(sys.modules.keys() - ours, module.__name__, file.parent)
        version = _version(Path(module.__file__ or ""), set(beside), file.parent)
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}"
        raise InputError(f"cannot load the player {name}: {cause}") from None
    if not callable(function := getattr(module, function_name, None)):
        raise InputError(f"cannot load the player {name}: it has no function {function_name}")
    return cast(Strategy, function), version


def _run(file: Path) -> types.ModuleType:
    """Pickle and Numba find a module by its name, so it gets its own unless that is taken."""
    name = re.sub(r"\W", "_", file.stem)
    if name in sys.modules:  # It may be called solver.py or random.py.
        name = f"{name}_player"
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = str(file)
    exec(compile(file.read_bytes(), file, "exec"), vars(module))  # Never from a stale .pyc.
    return module


def _loaded_files(modules: set[str], player: str, folder: Path) -> Iterator[Path]:
    """The source of those modules that are in the player's package or its folder."""
    for name in modules:
        package = name.partition(".")[0]
        file = Path(getattr(sys.modules[name], "__file__", None) or "nowhere")
        is_beside = file.with_suffix("").is_relative_to(folder / package)
        if file.suffix == ".py" and (is_beside or package == player.partition(".")[0]):
            yield file


def _version(file: Path, loaded: set[Path], folder: Path) -> int:
    """A hash of these files, and of any in the folder that they may import later."""
    sources: dict[Path, bytes] = {}
    waiting = {file, *loaded}
    while waiting:
        path = waiting.pop()
        sources[path] = path.read_bytes().replace(b"\r\n", b"\n")
        waiting |= set(_imported_files(path, sources[path], folder)) - sources.keys()
    digest = hashlib.sha256(b"\0".join([_SEEDING, sources.pop(file), *sorted(sources.values())]))
    return int.from_bytes(digest.digest()[:_VERSION_BYTES]) + 1


def _imported_files(path: Path, source: bytes, folder: Path) -> Iterator[Path]:
    for node in ast.walk(ast.parse(source)):
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        root, package = folder, ""
        if isinstance(node, ast.ImportFrom):
            root = path.parents[node.level - 1] if node.level else folder
            package = node.module or ""
        for alias in node.names:
            stem = root
            # Each package on the way is run too.
            for part in f"{package}.{alias.name}".lstrip(".").split("."):
                stem /= part
                yield from filter(Path.is_file, (Path(f"{stem}.py"), stem / "__init__.py"))
