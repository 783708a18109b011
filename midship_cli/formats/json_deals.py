"""JSON with a list of deals. Those that have a line each need not fit in memory."""

import contextlib
import functools
import json
import re
from collections.abc import Iterator, Sequence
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
def decoded(file: TextFile, taken: Sequence[str] = ()) -> Iterator[Any]:
    """Any lines just taken and the rest, as one value. Its list of deals may be a `DealList`."""
    with files.scratch() as waiting:
        text, key = "\n" * (file.lines_read - len(taken)), None  # Each line keeps its number.
        for line in map(cleaned, chain(taken, islice(file, _OPENS_WITHIN))):
            text += line
            if (key := _list_opened_by(text)) is not None:
                text += _set_aside(file, waiting)
                break
        text += cleaned(file.rest("JSON that does not have one deal a line"))
        value = load_deals(text)
        if key:
            value[key] = DealList(waiting, value[key])
        yield DealList(waiting, value) if key == "" else value


def _is_json(text: str) -> bool:
    with contextlib.suppress(ValueError, RecursionError):
        json.loads(text)
        return True
    return False


def _list_opened_by(text: str) -> str | None:
    """The key of the outermost object's list of deals, or "" for a list that stands alone."""
    if text.strip() == "[":
        return ""
    opener = _OPENER.search(text[-100:])
    return opener[1] if opener and _is_json(f"{text}]}}") else None


def _set_aside(file: TextFile, waiting: IO[str]) -> str:
    """Take all but the last of the members that have a line each. Return what stands for them."""
    count, last = 0, ""
    for line in map(cleaned, file):
        member, comma, after = line.rpartition(",")
        if not comma or after.strip() or not _is_json(member):
            return "\n" * count + last + line
        if last:
            waiting.write(last.rpartition(",")[0] + "\n")
            count += 1
        last = line
    return "\n" * count + last


def _with_one_list(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """`json` would keep the last of two, and drop the other in silence."""
    keys = [key.strip().lower() for key, _ in pairs]
    for key in (key for key in _LISTS if keys.count(key) > 1):
        raise InputError(f'"{key}" is given twice')
    return dict(pairs)


load_deals = functools.partial(load_json, object_pairs_hook=_with_one_list)
