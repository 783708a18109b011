"""Counts, lists, tables and commands in plain text."""

import os
import shlex
import subprocess
from collections.abc import Sequence


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def short_number(value: float) -> str:
    for size, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if value >= size:
            return f"{value / size:g}{suffix}"
    return f"{value:g}"


def series(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def capitalised(clause: str) -> str:
    return clause[0].upper() + clause[1:]


def listing(items: Sequence[object], most: int) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(str, items[:most])) + more


def text_table(rows: Sequence[Sequence[str]]) -> str:
    """The first column to the left and the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in rows
    )


def shell_line(words: Sequence[str]) -> str:
    """In a file's name, a byte that is not text is shown as `?`."""
    line = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
    return line.encode(errors="replace").decode()


def suggested(*words: object, **options: object) -> str:
    """A command of ours, to be pasted into a shell. True is a flag; None and False are left out."""
    for name, value in options.items():
        if value is not None and value is not False:
            words += (f"--{name.replace('_', '-')}", *[value] * (value is not True))
    return shell_line(["midship", *map(str, words)])
