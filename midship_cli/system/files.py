"""Writing files without ever leaving half of one."""

import contextlib
import errno
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from solver import InputError
from solver.drafts import draft_folder, put_in_place, remove_abandoned

MEGABYTE = 2**20
_SQLITE_MARK = b"SQLite format 3\0"
_WINDOWS = os.name == "nt"


class UnreadableError(InputError):
    """The message names the file already."""


def no_temporary_room(folder: object) -> InputError:
    return UnreadableError(
        f"the temporary folder {folder} is full or failing: make room there, or set TMPDIR"
    )


@contextlib.contextmanager
def scratch() -> Iterator[IO[str]]:
    """Room for what must wait: in memory while it is small, then in the system's folder."""
    file = tempfile.SpooledTemporaryFile(MEGABYTE, "w+", encoding="utf-8", newline="\n")  # noqa: SIM115
    try:
        yield file
    except OSError as error:
        folder = tempfile.gettempdir()
        if error.errno == errno.ENOSPC and shutil.disk_usage(folder).free < MEGABYTE:
            raise no_temporary_room(folder) from None
        raise
    finally:
        with contextlib.suppress(OSError):  # It would try again to write what did not fit.
            file.close()


@contextlib.contextmanager
def atomic_writer(path: Path) -> Iterator[IO[str]]:
    """A file, or standard output for `-`. It gets nothing until everything is ready."""
    if str(path) == "-":
        with scratch() as waiting:
            yield waiting
            waiting.seek(0)
            shutil.copyfileobj(waiting, sys.stdout)
        sys.stdout.flush()  # Any failure comes before the command says that it has written.
        return
    try:
        _refuse_a_stream(path)
        target = Path(os.path.realpath(path))
        remove_abandoned(target.parent)
        with draft_folder(target.parent) as draft:
            with (draft / "new").open("x", encoding="utf-8", newline="\n") as file:
                yield file
            put_in_place(draft / "new", target)
    except OSError as error:
        raise cannot_write(path, error) from None


def _refuse_a_stream(path: Path) -> None:
    """/dev/stdout may lead to a file that the shell is adding to, which must not be replaced."""
    is_descriptor = os.path.realpath(path.parent).startswith(("/dev/fd", "/proc/"))
    if is_descriptor or (path.exists() and not path.is_file()):
        raise InputError(f"{path} is not an ordinary file: name one, or give - for standard output")
    if path.is_symlink() and path.exists():
        _refuse_a_stream(path.parent / path.readlink())


def cannot_write(path: Path, error: OSError) -> InputError:
    # Windows says only "Access is denied" of a file that another program has open.
    in_use = _WINDOWS and isinstance(error, PermissionError) and os.path.isfile(path)
    advice = ". If it is open in Excel or another program, close it there" if in_use else ""
    return InputError(f"cannot write {path}: {error.strerror}{advice}")


def refuse_to_overwrite(path: Path, store: Path) -> None:
    if os.path.realpath(path) == os.path.realpath(store):
        raise InputError(f"{path} is the store itself: choose another file")
    if is_database(path):
        raise InputError(f"{path} is a database, which this would ruin: choose another file")


def is_database(path: Path) -> bool:
    with contextlib.suppress(OSError):
        if path.is_file():  # Peeking into a pipe would eat its start.
            with path.open("rb") as file:
                return file.read(len(_SQLITE_MARK)) == _SQLITE_MARK
    return False
