"""JSON with a list of deals. Those that have a line each need not fit in memory."""

import contextlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import IO, Any

from midship_cli.system import files
from midship_cli.system.reading import TextFile
from solver import InputError
from solver.boards.json_formats import load_json
from solver.boards.splitting import cleaned

_LISTS = ("deals", "losses")
_OPENER = re.compile(rf'"({"|".join(_LISTS)})"\s*:\s*\[\s*\Z')
_OPENS_WITHIN = 100  # Lines. Our own exports need about ten.


@dataclass(frozen=True)
class DealList:
    """A JSON list whose first members wait in a file. It can be gone through more than once."""

    waiting: IO[str]
    rest: list[Any]

    def __iter__(self) -> Iterator[Any]:
        self.waiting.seek(0)
        return chain(map(json.loads, self.waiting), self.rest)


@contextlib.contextmanager
def decoded(file: TextFile) -> Iterator[Any]:
    """The rest of the file as one value, in which a list of deals may be a `DealList`."""
    with files.scratch() as waiting:
        text, key = "\n" * file.lines_read, None  # Each line keeps its number, for an error.
        for line in map(cleaned, islice(file, _OPENS_WITHIN)):
            text += line
            if (key := _list_opened_by(text)) is not None:
                text += _set_aside(file, waiting)
                break
        text += cleaned(file.rest("JSON that does not have one deal a line"))
        value = load_json(text, object_pairs_hook=_with_one_list)
        if key:
            value[key] = DealList(waiting, value[key])
        yield DealList(waiting, value) if key == "" else value


def is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _list_opened_by(text: str) -> str | None:
    """The key of the outermost object's list of deals, or "" for a list that stands alone."""
    if text.strip() == "[":
        return ""
    opener = _OPENER.search(text[-100:])
    return opener[1] if opener and is_json(f"{text}]}}") else None


def _set_aside(file: TextFile, waiting: IO[str]) -> str:
    """Take members that have a line and a comma each. What is returned stands in their place."""
    count = 0
    for line in map(cleaned, file):
        member, comma, after = line.rpartition(",")
        if not comma or after.strip() or not is_json(member):
            return "\n" * count + line
        waiting.write(f"{member}\n")
        count += 1
    return "\n" * count


def _with_one_list(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """`json` would keep the last of two lists, and drop the other in silence."""
    if sum(key.strip().lower() in _LISTS and isinstance(value, list) for key, value in pairs) > 1:
        raise InputError('it has two lists of "deals" or "losses": join them, or keep one')
    return dict(pairs)
