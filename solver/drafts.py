"""Replacing files all at once: each is written in a draft folder beside it, and then renamed."""

import contextlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

_PREFIX = ".midship-draft-"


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

        with contextlib.suppress(ValueError, OverflowError):
            owner = int(draft.name.rpartition("-")[2])
            if owner == os.getpid() or not psutil.pid_exists(owner):
                shutil.rmtree(draft, ignore_errors=True)
