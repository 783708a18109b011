"""Positions as text: our JSON, Solvitaire's deal files, and a board that a person can type."""

import re

from solver.boards.draft import ReadBoard, assemble
from solver.boards.json_formats import (
    draft_from_json,
    load_json,
    position_to_json,
    position_to_solvitaire,
)
from solver.boards.plain import draft_from_text, position_to_text
from solver.errors import InputError
from solver.game.rules import Rules

__all__ = [
    "board_from_json",
    "position_to_json",
    "position_to_solvitaire",
    "position_to_text",
    "read_board",
]


def read_board(text: str, rules: Rules | None = None, allow_unknown: bool = False) -> ReadBoard:
    """Read any of the three formats. `rules` overrides the game that the board names."""
    text = without_fences(text)
    if not text.strip():
        raise InputError("the board is empty")
    lines = text.strip().splitlines()
    if lines[0].startswith(("{", "[")) and not _opens_with_title(lines):
        draft = draft_from_json(load_json(text))
    elif opening := next(
        (row for row, line in enumerate(lines[:5]) if line.lstrip()[:1] == "{"), 0
    ):
        draft = draft_from_json(load_json("\n" * opening + "\n".join(lines[opening:])))
    else:
        draft = draft_from_text(text)
    return assemble(draft, rules, allow_unknown)


def board_from_json(
    document: object, rules: Rules | None = None, allow_unknown: bool = False
) -> ReadBoard:
    """Likewise, from JSON that has been decoded already."""
    return assemble(draft_from_json(document), rules, allow_unknown)


def without_fences(text: str) -> str:
    """For text that was pasted from Markdown."""
    return re.sub(r"(?m)^```\w*\r?$", "", text) if "```" in text else text


def _opens_with_title(lines: list[str]) -> bool:
    """A heading such as `[My game]` or `[2026-01-01] Tuesday`, which only looks like JSON."""
    return len(lines) > 1 and bool(re.match(r'\[[^\[\]{"]+\]', lines[0]))
