"""One entry of the export's `deals`: making it, and checking it."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from reports.export.difficulty import difficulty_of
from solver import InputError, Move, Position, Rules, deal, parse_line, replay
from solver.boards import position_to_json, read_board
from solver.game.deals import seed_to_json

Entry = dict[str, Any]


def make_entry(
    rules: Rules,
    seed: int,
    positions: int,
    solver_version: int,
    line: Sequence[Move],
    fair_play: Sequence[Mapping[str, int]],
) -> Entry:
    """Raises InputError unless the line wins the deal."""
    start = deal(seed, rules)
    check_line(line, start)
    return {
        "seed": seed_to_json(seed),
        "positions": positions,
        "difficulty": difficulty_of(positions, solver_version),
        "solver_version": solver_version,
        "position": position_to_json(start),
        "solution": [str(move) for move in line],
    } | ({"fair_play": fair_play} if fair_play else {})


def fair_setting(face_down: int, effort: int, player_version: int) -> dict[str, int]:
    return {"face_down": face_down, "effort": effort, "player_version": player_version}


def fair_result(setting: Mapping[str, int], won: bool, score: int) -> dict[str, int]:
    return {**setting, "won": won, "score": score}


def check_entry(entry: Entry, start: Position) -> None:
    """Raises InputError unless the entry shows this deal and wins it."""
    if "position" in entry:
        if not isinstance(entry["position"], dict):
            raise InputError('its "position" is not an object')
        given, other_game = read_board(json.dumps(entry["position"]), start.rules)
        if other_game:
            raise InputError("its position names another game")
        if given._replace(face_down=start.face_down) != start:
            raise InputError("its cards are not the ones that this seed deals")
        if "face_down" in entry["position"] and given != start:
            raise InputError("its face-down counts are not the game's")
    solution = entry.get("solution")
    if not isinstance(solution, list) or not all(isinstance(move, str) for move in solution):
        raise InputError('its "solution" is missing, or is not a list of moves')
    check_line(parse_line(solution), start)


def check_line(line: Sequence[Move], start: Position) -> None:
    end = replay(start, line)
    if not end.is_won:
        raise InputError(f"its line ends with {end.score} of 104 cards home")
