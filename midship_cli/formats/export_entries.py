"""An export's entry for one win or one loss: writing it, and reading it back with checks."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from solver import InputError, Move, Position, Proof, Rules, grade_of, parse_line, replay
from solver.boards import position_to_json
from solver.boards.completing import complete
from solver.boards.json_formats import fill_from_json
from solver.boards.stated import StatedBoard
from solver.proof.proving import MAX_CONFLICTS
from solver.search.solving import MAX_BUDGET

Entry: TypeAlias = dict[str, Any]


class Win(NamedTuple):
    line: Sequence[Move]
    positions: int
    solver_version: int
    fair_play: Sequence[Entry]
    win_chance: float | None

    def entry(self, start: Position) -> Entry:
        check_line(self.line, start)
        chance = self.win_chance
        return {
            "positions": self.positions,
            "difficulty": None if chance is None else grade_of(chance, start.rules),
            "solver_version": self.solver_version,
            "position": position_to_json(start),
            "solution": list(map(str, self.line)),
            **({"fair_play": self.fair_play} if self.fair_play else {}),
            **({} if chance is None else {"win_chance": chance}),
        }


class Loss(NamedTuple):
    """How a deal was proved lost, and the limits within which that was done."""

    proof: Proof
    formula_version: int | None
    budget: int
    conflicts: int | None

    def entry(self, start: Position) -> Entry:
        holds = self.proof.holds_in_pysolfc
        return self._asdict() | {"holds_in_pysolfc": holds, "position": position_to_json(start)}


def position_of(entry: Entry, rules: Rules) -> Position:
    if not isinstance(entry.get("position"), dict):
        raise InputError('its "position" is not an object')
    board = fill_from_json(StatedBoard(is_exported=True), entry["position"])
    position, other_game = complete(board, rules)
    if other_game:
        raise InputError("its position names another game")
    return position


def winning_line(entry: Entry, start: Position) -> tuple[Move, ...]:
    """Raises InputError unless the entry shows this deal and wins it."""
    _check_cards(entry, start)
    solution = entry.get("solution")
    if not isinstance(solution, list) or not all(isinstance(move, str) for move in solution):
        raise InputError('its "solution" is missing, or is not a list of moves')
    check_line(line := parse_line(solution), start)
    return line


def claimed_loss(entry: Entry, start: Position) -> Loss:
    """Raises InputError unless the entry shows this deal. The loss itself is not proved here."""
    _check_cards(entry, start)
    if entry.get("proof") not in tuple(Proof):
        raise InputError(f'its "proof" is not one of {", ".join(Proof)}')
    proof, budget = Proof(entry["proof"]), _limit(entry, "budget", MAX_BUDGET)
    if entry.get("holds_in_pysolfc") and not proof.holds_in_pysolfc:
        raise InputError(f"its {proof} proof does not show that it is lost in PySolFC")
    return Loss(proof, None, budget or 1, _limit(entry, "conflicts", MAX_CONFLICTS))


def check_line(line: Sequence[Move], start: Position) -> None:
    end = replay(start, line)
    if not end.is_won:
        raise InputError(f"its line ends with {end.score} of 104 cards home")


def _check_cards(entry: Entry, start: Position) -> None:
    if "position" in entry and (given := position_of(entry, start.rules)) != start:
        if given.redeals_used != start.redeals_used:
            raise InputError("its redeals left are not the game's")
        if given._replace(face_down=start.face_down) != start:
            raise InputError("its cards are not the ones that this seed deals")
        raise InputError("its face-down counts are not the game's")


def _limit(entry: Entry, key: str, most: int) -> int | None:
    value = entry.get(key)
    if value is None or (type(value) is int and 1 <= value <= most):
        return value
    raise InputError(f'its "{key}" is not a whole number from 1 to {most:,}')
