"""Reading what people saved, and writing without ever leaving half a file."""

import codecs
import contextlib
import errno
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import IO, Any, TextIO

from solver import InputError
from solver.drafts import draft_folder, put_in_place, remove_abandoned

MEGABYTE = 2**20
_CHUNK_BYTES = 2**16
_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_SQLITE_MARK = b"SQLite format 3\0"
_WINDOWS = os.name == "nt"


class UnreadableError(InputError):
    """The message names the file already."""


def read_chunks(name: str, limit: int = sys.maxsize) -> Iterator[str]:
    """A file, or standard input for `-`, of at most `limit` bytes, a piece at a time."""
    blocks = _read_blocks(name, limit)
    first = next(blocks, b"")
    encoding = "utf-16" if first.startswith(_UTF_16_MARKS) else "utf-8-sig"
    # A stray byte from another encoding is harmless in a title, and is named anywhere else.
    for text in codecs.iterdecode(chain([first], blocks), encoding, "replace"):
        if "\0" in text:
            raise UnreadableError(f"{shown_name(name)} is not text: save it as UTF-8 text or CSV")
        yield text


def _read_blocks(name: str, limit: int) -> Iterator[bytes]:
    try:
        with contextlib.nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb") as file:
            size = 0 if name == "-" else os.fstat(file.fileno()).st_size
            read = 0
            while block := file.read(_CHUNK_BYTES):
                read += len(block)
                if max(size, read) > limit:
                    raise UnreadableError(
                        f"{shown_name(name)} is too large: the limit is {limit // MEGABYTE} MB"
                    )
                yield block
    except OSError as error:
        raise UnreadableError(f"cannot read {name}: {error.strerror}") from None


@contextlib.contextmanager
def blaming(name: str) -> Iterator[None]:
    """Put a file's name in front of any complaint about what it holds."""
    try:
        yield
    except UnreadableError:
        raise
    except InputError as error:
        raise InputError(f"{shown_name(name)}: {error}") from None


def shown_name(name: str) -> str:
    return "standard input" if name == "-" else name


def no_temporary_room(folder: object) -> InputError:
    return UnreadableError(
        f"the temporary folder {folder} is full or failing: make room there, or set TMPDIR"
    )


@contextlib.contextmanager
def scratch(mode: str = "w+") -> Iterator[IO[Any]]:
    """Room for what must wait: in memory while it is small, then in the system's folder."""
    text: dict[str, Any] = {} if "b" in mode else {"encoding": "utf-8", "newline": "\n"}
    file = tempfile.SpooledTemporaryFile(MEGABYTE, mode, **text)  # noqa: SIM115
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
def held_back(stream: TextIO) -> Iterator[IO[str]]:
    """A stream cannot take anything back, so it gets nothing until everything is written."""
    with scratch() as waiting:
        yield waiting
        waiting.seek(0)
        shutil.copyfileobj(waiting, stream)


@contextlib.contextmanager
def atomic_writer(path: Path) -> Iterator[IO[str]]:
    """The file is replaced, or the stream written to, only once everything is ready."""
    try:
        if stream := _open_stream(path):
            with stream, held_back(stream) as waiting:
                yield waiting
            return
        target = Path(os.path.realpath(path))
        remove_abandoned(target.parent)
        with draft_folder(target.parent) as draft:
            with (draft / "new").open("x", encoding="utf-8", newline="\n") as file:
                yield file
            put_in_place(draft / "new", target)
    except OSError as error:
        raise cannot_write(path, error) from None


def _open_stream(path: Path) -> TextIO | None:
    """A device, a pipe, or a file that the shell has open: none of them may be replaced."""
    name = path
    while name.is_symlink() and name.exists() and not name.name.isdecimal():
        name = name.parent / name.readlink()  # /dev/stdout leads to a descriptor's number.
    if name.name.isdecimal() and is_open_as(path, int(name.name)):
        # Opening it by name would lose the shell's place in the file.
        return open(os.dup(int(name.name)), "w", encoding="utf-8")
    of_another_process = name.is_symlink() and name.parent.name == "fd"
    is_stream = path.exists() and (of_another_process or not path.is_file())
    return path.open("a", encoding="utf-8") if is_stream else None


def is_open_as(path: Path, descriptor: int) -> bool:
    with contextlib.suppress(OSError, OverflowError):
        return os.path.samestat(path.stat(), os.fstat(descriptor))
    return False


def check_writable(path: Path, is_folder: bool = False) -> None:
    """Try a file, or a folder that may need making, without leaving anything behind."""
    nearest = (each for each in (path, *path.absolute().parents) if each.exists())
    try:
        if path.exists() and not is_folder:
            path.open("a").close()
        else:
            with draft_folder(next(nearest) if is_folder else path.parent):
                pass
    except OSError as error:
        raise cannot_write(path, error) from None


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
