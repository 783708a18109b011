"""The fair player, who sees only what a person would. It has no undo and uses no randomness.

It searches the moves that it can see, goes to the position that its network gives the best chance,
and turns a card. Any new card, from the stock or from a pile, ends the plan. After a redeal it
knows the stock, so the solver's search can look through it.
"""

from solver.errors import InputError
from solver.game.cards import UNKNOWN
from solver.game.moves import DRAW, Move
from solver.game.position import Position, refereed
from solver.game.rules import Build, Rules
from solver.game.validate import check_fully_known
from solver.game.view import FairGame, filled_in, missing_cards, up_to_an_unknown_card, view_of
from solver.kernel.deadline import NEVER, Deadline
from solver.kernel.engine import EngineName, using_engine
from solver.kernel.layered import BEST_VALUE, PROGRESS
from solver.kernel.learned.network import VALUE_SCALE
from solver.kernel.tree import BYTES_PER_NODE
from solver.search import schedule
from solver.search.attempt import Attempt
from solver.search.profiles import FAIR_PREFIX, Profile, load_profile
from solver.search.solving import solve

PLAYER_VERSION = 3  # Raise it with any change to how the player moves.
DEFAULT_EFFORT = 500
MAX_EFFORT = 100_000
_ENDGAME_EFFORT = 40  # Once the stock is out the plan is the whole game, so it gets this much more.
_TURNS_ON_TRUST = 8  # A line through a known stock that does not win is followed for so many.
_LEAST_CAPACITY = 400  # Room to finish a climb, or to find a way on, at the smallest efforts.

# In 1,024ths of log-odds, from a coarse grid on tuning deals. Wins come from long rearrangements,
# so a move is nearly free: at four times the price, the player wins three games in 100 fewer.
_TERMS = {"move": (-3, -3), "crowd_same_waste": (-120, -120), "put_off": (-200, -200)}
_NETWORKS = {build: f"{FAIR_PREFIX}{build}" for build in Build}
_NETWORKS[Build.ANY_SUIT] = _NETWORKS[Build.OTHER_SUIT]  # They differ by one suit in four.
PROFILES = {
    build: Profile(_TERMS, network_share=VALUE_SCALE, network=name)
    for build, name in _NETWORKS.items()
}


def plan(
    position: Position, effort: int = DEFAULT_EFFORT, deadline: Deadline = NEVER
) -> list[Move]:
    """The moves to make before looking again, or none to give up. It goes by the view alone."""
    if not 1 <= effort <= MAX_EFFORT:
        raise InputError(f"the effort must be from 1 to {MAX_EFFORT:,} positions")
    if UNKNOWN not in (seen := view_of(position)).waste:
        return _plan(seen, effort, deadline)
    moves = _plan(with_waste_guessed(seen), effort, deadline, is_guess=True)
    return up_to_an_unknown_card(seen, moves)


def _plan(seen: Position, effort: int, deadline: Deadline, is_guess: bool = False) -> list[Move]:
    can_turn = bool(seen.stock) or seen.can_redeal
    if can_turn and UNKNOWN not in seen.stock:
        if line := _look_through_the_stock(seen, effort * _ENDGAME_EFFORT, deadline):
            return line
    elif not seen.stock and not any(seen.face_down):
        line = _finish(seen, deadline.room_for(effort * _ENDGAME_EFFORT), deadline)
        if line or not is_guess:  # The real waste may hold better cards.
            return line

    goal, capacity = BEST_VALUE if seen.stock else PROGRESS, _capacity(effort)
    attempt = Attempt(seen, PROFILES[seen.rules.build], capacity, goal, effort, reuse=False)
    attempt.run(capacity, deadline)
    line = attempt.best_line()
    if moves_to_a_new_card := _moves_to_a_new_card(seen, line):
        return line[:moves_to_a_new_card]
    if seen.stock:
        return [*line, DRAW]
    if attempt.has_answer and line:
        return line
    return [DRAW] if can_turn else []


def with_waste_guessed(seen: Position) -> Position:
    """For a waste that is not all recalled. The cards that get left there are mostly high ones."""
    missing = missing_cards(seen)
    return seen._replace(
        waste=tuple([missing.pop() if card == UNKNOWN else card for card in seen.waste])
    )


def _look_through_the_stock(seen: Position, positions: int, deadline: Deadline) -> list[Move]:
    """The start of the solver's line, across any redeals. No moves if it brings no card home."""
    guess = filled_in(seen, iter(missing_cards(seen)))  # The lowest cards are supposed deepest.
    result = solve(guess, positions, deadline=deadline, careful=True)
    line = list(result.solution or result.promising)
    if refereed(guess, line).score == guess.score:
        return []
    turns = [count for count, move in enumerate(line, 1) if move == DRAW]
    if not result.solution and len(turns) > _TURNS_ON_TRUST:
        line = line[: turns[_TURNS_ON_TRUST - 1]]
    return line[: _moves_to_a_new_card(seen, line)]


def _finish(seen: Position, positions: int, deadline: Deadline) -> list[Move]:
    """Every card is known by now, so the solver's own search can take over."""
    attempt = Attempt(seen, load_profile(seen.rules.build), positions, reuse=False)
    attempt.run(positions, deadline)
    return attempt.best_line() if attempt.best_score > seen.score else []


def _capacity(effort: int) -> int:
    return 2 * effort + _LEAST_CAPACITY


def play_fairly(
    start: Position, effort: int = DEFAULT_EFFORT, engine: EngineName = "auto"
) -> FairGame:
    """Play one game. `Position` referees."""
    check_fully_known(start)
    position = start
    line: list[Move] = []
    with using_engine(engine):
        while not position.is_won and (moves := plan(position, effort)):
            position = refereed(position, moves)
            line += moves
    return FairGame(position.is_won, position.score, tuple(line))


def peak_bytes(effort: int, rules: Rules) -> int:
    endgame = effort * _ENDGAME_EFFORT
    solver = schedule.peak_bytes(endgame) if rules.redeals else 0
    return (_capacity(effort) + endgame) * BYTES_PER_NODE + solver


def _moves_to_a_new_card(seen: Position, line: list[Move]) -> int | None:
    """How many moves of the line it takes to turn up a face-down card, if it ever does."""
    hidden = enumerate(seen.face_down)
    face_up = {pile: len(seen.piles[pile]) - count for pile, count in hidden if count}
    for count, (source, target, cards) in enumerate(line, 1):
        if target in face_up:
            face_up[target] += cards
        if source in face_up:
            face_up[source] -= cards
            if not face_up[source]:
                return count
    return None
