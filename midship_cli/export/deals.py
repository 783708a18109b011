"""One entry of the export's `deals`: making it, and checking it."""

from collections.abc import Mapping, Sequence
from typing import Any

from midship_cli.export.difficulty import difficulty_of
from solver import InputError, Move, Position, Rules, grade_of, parse_line, replay
from solver.boards import board_from_json, position_to_json

Entry = dict[str, Any]


def make_entry(
    start: Position,
    positions: int,
    solver_version: int,
    line: Sequence[Move],
    fair_play: Sequence[Mapping[str, object]],
    win_chance: float | None = None,
) -> Entry:
    """All but its seed or id. Raises InputError unless the line wins the deal."""
    check_line(line, start)
    entry = {
        "positions": positions,
        "difficulty": difficulty_of(positions, solver_version),
        "solver_version": solver_version,
        "position": position_to_json(start),
        "solution": [str(move) for move in line],
    } | ({"fair_play": fair_play} if fair_play else {})
    if win_chance is not None:
        entry |= {"difficulty": grade_of(win_chance, start.rules), "win_chance": win_chance}
    return entry


def fair_setting(face_down: int, effort: int, version: int, player: str) -> dict[str, object]:
    """The expert goes unnamed, as it did when it was the only player."""
    named = {} if player == "expert" else {"player": player}
    return {"face_down": face_down, "effort": effort, "player_version": version, **named}


def fair_result(setting: Mapping[str, object], won: bool, score: int) -> dict[str, object]:
    return {**setting, "won": won, "score": score}


def position_of(entry: Entry, rules: Rules) -> Position:
    if not isinstance(entry.get("position"), dict):
        raise InputError('its "position" is not an object')
    position, other_game = board_from_json(entry["position"], rules)
    if other_game:
        raise InputError("its position names another game")
    return position


def check_entry(entry: Entry, start: Position) -> None:
    """Raises InputError unless the entry shows this deal and wins it."""
    if "position" in entry and (given := position_of(entry, start.rules)) != start:
        if given._replace(face_down=start.face_down) != start:
            raise InputError("its cards are not the ones that this seed deals")
        raise InputError("its face-down counts are not the game's")
    solution = entry.get("solution")
    if not isinstance(solution, list) or not all(isinstance(move, str) for move in solution):
        raise InputError('its "solution" is missing, or is not a list of moves')
    check_line(parse_line(solution), start)


def check_line(line: Sequence[Move], start: Position) -> None:
    end = replay(start, line)
    if not end.is_won:
        raise InputError(f"its line ends with {end.score} of 104 cards home")
