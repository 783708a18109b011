"""Replacing files all at once: each is written in a draft folder beside it, and then renamed."""

import contextlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

_PREFIX = ".midship-draft-"
_CLOCK_SLACK_SECONDS = 60


@contextlib.contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """Not from `tempfile`, which on Windows keeps trying names in a folder it cannot write."""
    draft = parent / f"{_PREFIX}{os.urandom(4).hex()}-{os.getpid()}"
    draft.mkdir()
    try:
        yield draft
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def put_in_place(draft: Path, target: Path) -> None:
    """After a crash, the target is either as it was or complete. It keeps its permissions."""
    for path in filter(Path.is_file, [draft, *draft.rglob("*")]):
        with path.open("r+b") as file:
            os.fsync(file.fileno())
    with contextlib.suppress(FileNotFoundError):
        shutil.copymode(target, draft)
    draft.replace(target)


def remove_abandoned(parent: Path) -> None:
    """Remove the drafts of processes that were killed. Call it before making one."""
    for draft in parent.glob(f"{_PREFIX}*"):
        import psutil

        with contextlib.suppress(ValueError, OverflowError, OSError, psutil.AccessDenied):
            with contextlib.suppress(psutil.NoSuchProcess):
                # A killed owner may not be reaped yet, or its number may have gone to a later one.
                owner = psutil.Process(int(draft.name.rpartition("-")[2]))
                is_alive = owner.pid != os.getpid() and owner.status() != psutil.STATUS_ZOMBIE
                if is_alive and owner.create_time() < draft.stat().st_mtime + _CLOCK_SLACK_SECONDS:
                    continue
            shutil.rmtree(draft, ignore_errors=True)
