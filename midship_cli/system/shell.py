"""Spelling a suggested command so that it can be pasted into this platform's shell."""

import os
import re
import shlex
import subprocess


def quote(word: str) -> str:
    return _as_unicode(subprocess.list2cmdline([word]) if os.name == "nt" else shlex.quote(word))


def _as_unicode(quoted: str) -> str:
    """Respell the bytes of a quoted name that are not UTF-8, so that a shell still finds it."""

    def spelled(stray: re.Match[str]) -> str:
        if os.name == "nt":
            return "?"
        octal = "".join(f"\\{byte:03o}" for byte in os.fsencode(stray[0]))
        return f"""'"$(printf '{octal}')"'"""

    return re.sub(r"[\ud800-\udfff]+", spelled, quoted)
