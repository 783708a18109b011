"""How Freecell Solver, PySolFC and pysol-cards spell cards, put into our own spelling."""

import re

from solver.errors import InputError, quoted

# Their labels, and the section that each one starts.
SECTIONS = {"talon": "stock", "founds": "foundation", "freecells": "freecells"}
_SUIT_AND_RANK = re.compile(r"([CSHD])-(1[0-3]|[0-9ATJQK])", re.IGNORECASE)


def unbracketed(word: str) -> str:
    """`<KC>` is a face-down KC."""
    return word[1:-1] if word.startswith("<") and word.endswith(">") else word


def face_down_count(words: list[str], where: str) -> int:
    """The cards up to the last bracketed one, none of which may be face up."""
    count = max((n for n, word in enumerate(words, 1) if unbracketed(word) != word), default=0)
    for word in words[:count]:
        if unbracketed(word) == word and word not in ("##", "??"):
            raise InputError(
                f"{where}: {quoted(word)} is face up under the face-down "
                f"{quoted(words[count - 1])}: write a pile bottom card first"
            )
    return count


def is_foundation(word: str) -> bool:
    return bool(_SUIT_AND_RANK.fullmatch(word))


def foundation_tops(words: list[str]) -> list[str]:
    """`C-5` is a foundation topped by 5C, and `H-0` one that is not started."""
    tops = []
    for word in words:
        if not (match := _SUIT_AND_RANK.fullmatch(word)):
            tops.append(word)
        elif match[2] != "0":
            tops.append(match[2] + match[1])
    return tops
