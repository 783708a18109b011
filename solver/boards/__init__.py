"""Positions as text: our JSON, Solvitaire's deal files, and a board that a person can type."""

from solver.boards.completing import ReadBoard, complete
from solver.boards.json_formats import (
    fill_from_json,
    load_json,
    position_to_json,
    position_to_solvitaire,
)
from solver.boards.plain import fill_from_text, position_to_text
from solver.boards.splitting import cleaned, split_off_titles
from solver.boards.stated import StatedBoard, statement_in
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
    """Read any of the formats. `rules` overrides the game that the board names."""
    return complete(stated_in(text), rules, allow_unknown)


def board_from_json(
    document: object, rules: Rules | None = None, allow_unknown: bool = False
) -> ReadBoard:
    """Likewise, from JSON that has been decoded already."""
    return complete(fill_from_json(StatedBoard(), document), rules, allow_unknown)


def stated_in(text: str) -> StatedBoard:
    if not (text := cleaned(text)).strip():
        raise InputError("the board is empty")
    titles, json_text = split_off_titles(text)
    board = StatedBoard()
    for title in titles:
        board.add(*statement_in(title))
    if json_text:
        return fill_from_json(board, load_json(json_text))
    return fill_from_text(board, text.splitlines())
