"""Reading what people saved, and writing without ever leaving half a file."""

import codecs
import contextlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from solver import InputError

MEGABYTE = 2**20
_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_SQLITE_MARK = b"SQLite format 3\0"


def read_text(name: str, limit: int) -> str:
    """A file, or standard input for `-`, of at most `limit` bytes."""
    try:
        with contextlib.nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb") as file:
            too_large = name != "-" and os.fstat(file.fileno()).st_size > limit
            data = b"" if too_large else file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None
    if too_large or len(data) > limit:
        raise InputError(f"{shown_name(name)} is too large: the limit is {limit // MEGABYTE} MB")
    # A stray byte from another encoding is harmless in a title, and is named anywhere else.
    text = data.decode("utf-16" if data.startswith(_UTF_16_MARKS) else "utf-8-sig", "replace")
    if "\0" in text:
        raise InputError(f"{shown_name(name)} is not text: save it as UTF-8 text or CSV")
    return text


@contextlib.contextmanager
def blaming(name: str) -> Iterator[None]:
    """Put a file's name in front of any complaint about what it holds."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{shown_name(name)}: {error}") from None


def shown_name(name: str) -> str:
    return "standard input" if name == "-" else name


@contextlib.contextmanager
def atomic_writer(path: Path) -> Iterator[TextIO]:
    """The file is replaced only once everything has been written."""
    try:
        if path.exists() and not path.is_file():  # A device or a pipe cannot be replaced.
            with path.open("w", encoding="utf-8") as device:
                yield device
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name[:100]}.{os.getpid()}.tmp")
        try:
            with draft.open("w", encoding="utf-8", newline="\n") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def check_writable(path: Path, is_folder: bool = False) -> None:
    """Try a file, or a folder that may need making, without leaving anything behind."""
    try:
        if is_folder:
            existing = next(each for each in (path, *path.absolute().parents) if each.exists())
            tempfile.TemporaryFile(dir=existing).close()
        elif path.exists():
            path.open("a").close()
        else:
            tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def refuse_to_overwrite(path: Path, store: Path) -> None:
    if path.resolve() == store.resolve():
        raise InputError(f"{path} is the store itself: choose another file")
    if is_database(path):
        raise InputError(f"{path} is a database, which this would ruin: choose another file")


def is_database(path: Path) -> bool:
    with contextlib.suppress(OSError):
        if path.is_file():  # Peeking into a pipe would eat its start.
            with path.open("rb") as file:
                return file.read(len(_SQLITE_MARK)) == _SQLITE_MARK
    return False
