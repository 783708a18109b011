"""Spelling a suggested command so that it can be pasted into this platform's shell."""

import os
import shlex
import subprocess
from collections.abc import Iterable


def quote(word: str) -> str:
    return subprocess.list2cmdline([word]) if os.name == "nt" else shlex.quote(word)


def join(words: Iterable[str]) -> str:
    return " ".join(map(quote, words))
