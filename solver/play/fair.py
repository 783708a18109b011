"""The fair player, who sees only what a person would. It has no undo and uses no randomness.

It searches the moves that it can see, goes to the best position found, and turns a card. Any new
card, from the stock or from a pile, ends the plan.
"""

from typing import NamedTuple

from solver.errors import IllegalMoveError, InputError, ReplayError
from solver.game.moves import DRAW, Move
from solver.game.position import Position, replay
from solver.game.validate import check_position
from solver.game.view import View, view_of
from solver.kernel.engine import EngineName, load_engine
from solver.kernel.layered import BEST_VALUE, BYTES_PER_NODE, MOST_HOME, TURN_A_CARD_UP
from solver.search.attempt import Attempt
from solver.search.profiles import Profile, load_profile

PLAYER_VERSION = 1  # Raise it with any change to how the player moves.
DEFAULT_EFFORT = 500
MAX_EFFORT = 100_000
_ENDGAME_EFFORT = 40  # Once the stock is out the plan is the whole game, so it gets this much more.


class FairGame(NamedTuple):
    won: bool
    score: int
    line: tuple[Move, ...]


def plan(
    view: View,
    effort: int = DEFAULT_EFFORT,
    engine: EngineName = "auto",
    profile: Profile | None = None,
) -> list[Move]:
    """The moves to make before looking again, or none to give up. `effort` is in positions."""
    if not 1 <= effort <= MAX_EFFORT:
        raise InputError(f"the effort must be from 1 to {MAX_EFFORT:,} positions")
    profile = profile or load_profile(f"fair-{view.rules.build}")
    seen = view.masked()
    if seen.stock:
        goal = BEST_VALUE
    else:
        goal = TURN_A_CARD_UP if any(view.face_down) else MOST_HOME
        effort *= _ENDGAME_EFFORT
    attempt = Attempt(load_engine(engine), seen, profile, effort, goal, reuse=False)
    attempt.run(effort)
    line = attempt.best_line()

    moves_to_a_new_card = _moves_to_a_new_card(view, line)
    if moves_to_a_new_card:
        return line[:moves_to_a_new_card]
    if seen.stock:
        return [*line, DRAW]
    return line if attempt.best_score > seen.score else []


def play_fairly(
    start: Position,
    effort: int = DEFAULT_EFFORT,
    engine: EngineName = "auto",
    profile: Profile | None = None,
) -> FairGame:
    """Play one game. `Position` referees, and hands the player nothing but views."""
    check_position(start)
    position = start
    line: list[Move] = []
    while not position.is_won and (moves := plan(view_of(position), effort, engine, profile)):
        try:
            position = replay(position, moves)
        except IllegalMoveError as error:
            raise ReplayError(f"the fair player broke the rules: {error}") from error
        line += moves
    return FairGame(position.is_won, position.score, tuple(line))


def peak_bytes(effort: int) -> int:
    return effort * (1 + _ENDGAME_EFFORT) * BYTES_PER_NODE


def _moves_to_a_new_card(view: View, line: list[Move]) -> int | None:
    """How many moves of the line it takes to turn up a face-down card, if it ever does."""
    face_up = {pile: len(cards) for pile, cards in enumerate(view.face_up) if view.face_down[pile]}
    for count, (source, target) in enumerate(line, 1):
        if target in face_up:
            face_up[target] += 1
        if source in face_up:
            face_up[source] -= 1
            if not face_up[source]:
                return count
    return None
