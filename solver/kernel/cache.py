"""Where compiled code is kept between runs, and how it is known to be current and whole."""

import contextlib
import hashlib
import logging
import os
from pathlib import Path

from solver.drafts import draft_folder, put_in_place, remove_abandoned

log = logging.getLogger(__name__)

_SEAL_BYTES = hashlib.sha256().digest_size
_SOURCES = ("*.py", "game/*.py", "kernel/**/*.py")  # All that the kernel may import.


def hash_sources() -> bytes:
    """Of the files as they are now, which may not be what this process imported."""
    found = (file for each in _SOURCES for file in Path(__file__).parents[1].glob(each))
    files = sorted(filter(Path.is_file, found))  # An editor's lock is a link to nothing.
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).digest()


_IMPORTED = hash_sources()


def name_for(*circumstances: object) -> str:
    """A file name that changes with these, and with the sources that `import solver` found."""
    return f"{hashlib.sha256(_IMPORTED + repr(circumstances).encode()).hexdigest()[:20]}.kernel"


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
