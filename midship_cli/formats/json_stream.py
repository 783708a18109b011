"""Walking through JSON that need not fit in memory. `json` decodes each value.

Not ijson, whose compiled reader crashes the interpreter on a very long number.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, cast

from solver import InputError
from solver.boards.json_formats import json_fault

_DECODER = json.JSONDecoder()
_SPACE = re.compile(r"[ \t\r\n]*")
_LONGEST_VALUE = 256 * 2**20
_LOOKAHEAD = 16  # A number, a word or an escape this near the end may have been cut short.


class JsonStream:
    def __init__(self, chunks: Iterable[str]) -> None:
        self._chunks = iter(chunks)
        self._text, self._place = "", 0
        self._line, self._counted = 1, 0  # The line that this place in the text is on.

    @property
    def line(self) -> int:
        """The line on which the next value starts."""
        self.peek()
        return self._line_at(self._place)

    def members(self, opener: str = "[", closer: str = "]") -> Iterator[None]:
        """Stops before each member, which the caller reads."""
        self._expect(opener)
        if self.peek() != closer:
            yield
            while self.peek() != closer:
                self._expect(",")
                yield
        self._expect(closer)

    def keys(self) -> Iterator[str]:
        """The keys of an object. The caller reads each one's value."""
        for _ in self.members("{", "}"):
            if self.peek() != '"':
                raise self._invalid("Expecting property name in double quotes", self._place)
            key = self.value()
            self._expect(":")
            yield key

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._place)
            except json.JSONDecodeError as error:
                cut_short = self._near_end(error.pos) or error.msg.startswith("Unterminated")
                if not (cut_short and self._read_more()):
                    raise self._invalid(error.msg, error.pos) from None
            except (ValueError, RecursionError) as error:
                raise json_fault(error) from None
            else:
                if not (self._near_end(end) and self._read_more()):
                    self._place = end
                    return value

    def whole_object(self, if_keys: Callable[[tuple[str, ...]], bool]) -> dict[str, Any] | None:
        """The object that `peek` has just found, in one go, which is far quicker than `keys`.

        Nothing is read unless it is sound, is all in memory already, and has keys that pass.
        """
        try:
            fields, end = _DECODER.raw_decode(self._text, self._place)
        except (ValueError, RecursionError):
            return None
        if not if_keys(tuple(fields)):
            return None
        self._place = end
        return cast(dict[str, Any], fields)

    def peek(self) -> str:
        """The next character that is not a space, or "" at the end."""
        while True:
            if (mark := self._text[self._place : self._place + 1]) > " ":
                return mark
            if space := _SPACE.match(self._text, self._place):
                self._place = space.end()
            if self._place < len(self._text) or not self._read_more():
                return self._text[self._place : self._place + 1]

    def expect_end(self) -> None:
        if self.peek():
            raise self._invalid("Extra data", self._place)

    def _expect(self, mark: str) -> None:
        if self.peek() != mark:
            raise self._invalid(f"Expecting {mark!r} delimiter", self._place)
        self._place += 1

    def _near_end(self, place: int) -> bool:
        return place > len(self._text) - _LOOKAHEAD

    def _read_more(self) -> bool:
        """Doubles the unread text, so that retrying a long value takes linear time in all."""
        unread = len(self._text) - self._place
        if unread > _LONGEST_VALUE:
            raise InputError(f"a JSON value is too large: the limit is {_LONGEST_VALUE >> 20} MB")
        more, size = [], 0
        for chunk in self._chunks:
            more.append(chunk)
            size += len(chunk)
            if size > unread:
                break
        if size:
            self._line, self._counted = self._line_at(self._place), 0
            self._text, self._place = "".join([self._text[self._place :], *more]), 0
        return size > 0

    def _line_at(self, place: int) -> int:
        self._line += self._text.count("\n", self._counted, place)
        self._counted = place
        return self._line

    def _invalid(self, cause: str, place: int) -> InputError:
        return json_fault(json.JSONDecodeError(cause, "", 0), self._line_at(place))
