"""Games played by someone's own function."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeAlias

from solver.errors import InputError, quoted
from solver.game.moves import Move, parse_line
from solver.game.position import Position
from solver.game.validate import check_fully_known
from solver.game.view import FairGame, view_of

Strategy: TypeAlias = Callable[[Position], Move | str | Iterable[Move | str] | None]

# Moving a whole suit through two empty piles takes a few hundred.
MOST_IDLE_MOVES = 5_000


def play_strategy(start: Position, strategy: Strategy) -> FairGame:
    """Play one game. The strategy sees UNKNOWN for each unseen card, and may give up with None.

    Whatever it does wrong is an InputError that names the move.
    """
    check_fully_known(start)
    position, idle = start, 0
    line: list[Move] = []
    while not position.is_won and (moves := _ask(strategy, position, len(line) + 1)):
        for move in moves:
            name = f"move {len(line) + 1} ({move})"
            if objection := position.objection(move):
                raise InputError(f"{name} is illegal: {objection}")
            before, position = position, position.play(move)
            idle = idle + 1 if before.settled == position.settled else 0
            if idle >= MOST_IDLE_MOVES:
                raise InputError(
                    f"it is going round in circles: {name} is the {idle:,}th in a row between "
                    "piles that turns up no card. Return None to give up"
                )
            line.append(move)
    return FairGame(position.is_won, position.score, tuple(line))


def _ask(strategy: Strategy, position: Position, number: int) -> list[Move]:
    try:
        answer = strategy(view_of(position))
        if answer is None:
            return []
        given: list[object] = [answer]
        if isinstance(answer, Iterable) and not isinstance(answer, Move | str):
            given = list(islice(answer, 2 * MOST_IDLE_MOVES))  # A generator may never end.
    except (Exception, SystemExit) as error:
        raise InputError(f"at move {number} it raised {_described(error)}") from error
    moves: list[Move] = []
    for each in given:
        try:
            moves += parse_line(str(each))
        except (InputError, TypeError):
            raise InputError(
                f"move {number + len(moves)} is not a move: it returned {quoted(repr(each))}"
            ) from None
    return moves


def _described(error: BaseException) -> str:
    """With the line of the strategy's own file at which it happened."""
    frame = error.__traceback__ and error.__traceback__.tb_next
    line = f" (line {frame.tb_lineno})" if frame else ""
    return f"{type(error).__name__}: {str(error)[:200]}{line}"
