"""One entry of the export's `deals`: reading its position, and checking it."""

from collections.abc import Sequence
from typing import Any

from solver import InputError, Move, Position, Rules, parse_line, replay
from solver.boards.completing import complete
from solver.boards.json_formats import fill_from_json
from solver.boards.stated import StatedBoard

Entry = dict[str, Any]


def position_of(entry: Entry, rules: Rules) -> Position:
    if not isinstance(entry.get("position"), dict):
        raise InputError('its "position" is not an object')
    board = fill_from_json(StatedBoard(is_exported=True), entry["position"])
    position, other_game = complete(board, rules)
    if other_game:
        raise InputError("its position names another game")
    return position


def check_cards(entry: Entry, start: Position) -> None:
    if "position" in entry and (given := position_of(entry, start.rules)) != start:
        if given.redeals_used != start.redeals_used:
            raise InputError("its redeals left are not the game's")
        if given._replace(face_down=start.face_down) != start:
            raise InputError("its cards are not the ones that this seed deals")
        raise InputError("its face-down counts are not the game's")


def check_entry(entry: Entry, start: Position) -> None:
    """Raises InputError unless the entry shows this deal and wins it."""
    check_cards(entry, start)
    solution = entry.get("solution")
    if not isinstance(solution, list) or not all(isinstance(move, str) for move in solution):
        raise InputError('its "solution" is missing, or is not a list of moves')
    check_line(parse_line(solution), start)


def check_line(line: Sequence[Move], start: Position) -> None:
    end = replay(start, line)
    if not end.is_won:
        raise InputError(f"its line ends with {end.score} of 104 cards home")
