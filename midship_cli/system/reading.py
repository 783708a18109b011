"""Reading the text that people saved. It may come from a pipe, so it is read only once."""

import contextlib
import io
import json
import os
import sys
from collections.abc import Iterator
from typing import Any, TextIO

from midship_cli.system.files import MEGABYTE, UnreadableError
from solver import InputError
from solver.boards.splitting import check_file_name

MOST_AT_ONCE = 256 * MEGABYTE  # Of a line, or of any other text that is held in memory whole.
_OPENING = 2**16


class TextFile:
    def __init__(self, stream: TextIO, limit: int = sys.maxsize) -> None:
        self.opening = stream.read(_OPENING)  # It tells the format, and is then read with the rest.
        self.lines_read = 0
        self._ahead, self._stream = io.StringIO(self.opening), stream
        self._limit, self._size = limit, 0
        if "\0" in self.opening:
            raise InputError("it is not text: save it as UTF-8 text or CSV")

    def __iter__(self) -> Iterator[str]:
        """The lines that are left, each with its line break."""
        while True:
            if not (line := self._ahead.readline()).endswith("\n"):
                line += self._stream.readline(MOST_AT_ONCE + 1)
            if not line:
                return
            self.lines_read += 1
            self._size += len(line)
            if len(line) > MOST_AT_ONCE:
                raise too_large(f"line {self.lines_read}", MOST_AT_ONCE)
            if self._size > self._limit:
                raise too_large("it", self._limit)
            yield line

    def rest(self, what: str = "it") -> str:
        limit, parts = min(self._limit, MOST_AT_ONCE), [self._ahead.read()]
        while part := self._stream.read(MEGABYTE):
            parts.append(part)
            if sum(map(len, parts)) > limit:
                raise too_large(what, limit)
        return "".join(parts)


def too_large(what: str, limit: int) -> InputError:
    return InputError(f"{what} is too large: the limit is {limit // MEGABYTE:,} MB")


@contextlib.contextmanager
def open_text(name: str, limit: int = sys.maxsize) -> Iterator[TextFile]:
    """A file, or standard input for `-`. Any complaint in the block gets its name in front."""
    with contextlib.ExitStack() as cleanup, blaming("standard input" if name == "-" else name):
        check_file_name(name)
        try:
            raw: Any = sys.stdin.buffer if name == "-" else cleanup.enter_context(open(name, "rb"))
            encoding = json.detect_encoding(raw.peek(4))
        except OSError as error:
            raise UnreadableError(f"cannot read {name}: {error.strerror}") from None
        if name != "-" and os.path.getsize(name) > limit:
            raise too_large("it", limit)
        # A stray byte from another encoding is harmless in a title, and is named anywhere else.
        stream = io.TextIOWrapper(raw, encoding, errors="replace")
        cleanup.callback(stream.detach)  # Or it would close standard input.
        yield TextFile(stream, limit)


@contextlib.contextmanager
def blaming(name: str) -> Iterator[None]:
    """Put a name in front of any complaint about what it holds."""
    try:
        yield
    except UnreadableError:
        raise
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
