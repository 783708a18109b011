"""Where compiled code is kept between runs, and how it is known to be current and whole."""

import contextlib
import hashlib
import logging
import os
import re
from pathlib import Path

from solver.drafts import draft_folder, put_in_place, remove_abandoned

log = logging.getLogger(__name__)

_SEAL_BYTES = hashlib.sha256().digest_size
_PACKAGES = Path(__file__).parents[2]
_IMPORT = re.compile(r"^from (solver[\w.]*) import", re.MULTILINE)


def name_for(*circumstances: object) -> str:
    """A file name that changes with these, and with any source that may have been compiled."""
    digest = hashlib.sha256(repr(circumstances).encode())
    for source in sorted(sources()):
        digest.update(source.read_bytes())
    return f"{digest.hexdigest()[:20]}.kernel"


def read(name: str) -> bytes | None:
    """None if it is missing or damaged. It will be run, so damage has to be caught here."""
    for folder in folders():
        with contextlib.suppress(OSError):
            sealed = (folder / name).read_bytes()
            seal, code = sealed[:_SEAL_BYTES], sealed[_SEAL_BYTES:]
            if seal == hashlib.sha256(code).digest():
                return code
    return None


def write(name: str, code: bytes) -> None:
    for folder in folders():
        try:
            folder.mkdir(parents=True, exist_ok=True)
            remove_abandoned(folder)
            with draft_folder(folder) as draft:
                (draft / name).write_bytes(hashlib.sha256(code).digest() + code)
                put_in_place(draft / name, folder / name)
            return
        except OSError as error:
            log.info("Cannot keep the compiled code in %s: %s", folder, error.strerror)
    log.warning("No cache folder is writable, so every run will compile. Set MIDSHIP_CACHE to one.")


def folders() -> list[Path]:
    """Where a cache may be, best first. Never a shared folder: loading a cache runs its code."""
    chosen = os.environ.get("MIDSHIP_CACHE")
    if chosen:
        return [Path(chosen)]
    usual = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    user_cache = Path(usual or os.path.expanduser("~/.cache"))
    return [user_cache / "midship", Path(__file__).with_name("__pycache__")]


def sources() -> set[Path]:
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
