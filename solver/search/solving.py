"""`solve`: from a position to a verdict that can be trusted."""

import logging
from dataclasses import dataclass
from enum import StrEnum

from solver.errors import InputError, ReplayError
from solver.game.cards import ALL_CARDS
from solver.game.moves import Move
from solver.game.position import Position, refereed
from solver.game.validate import check_fully_known
from solver.kernel.deadline import NEVER, Deadline
from solver.kernel.engine import EngineName, using_engine
from solver.kernel.exhaustive import Reductions
from solver.kernel.support import EXHAUSTED, SETTLED, WON
from solver.proof.exhaustive import ExhaustiveSearch
from solver.proof.proving import Proof
from solver.search import schedule
from solver.search.attempt import Attempt, Passes
from solver.search.shorten import shorten

# Raise it with any change to a count or a line; undecided deals are then retried.
SOLVER_VERSION = 4
DEFAULT_BUDGET = 1_000_000
MAX_BUDGET = 2_000_000_000
ALL_REDUCTIONS = Reductions()

log = logging.getLogger(__name__)


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    BUDGET_EXCEEDED = "budget_exceeded"


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    positions: int
    best_score: int  # The most cards home in any position searched.
    solution: tuple[Move, ...] = ()  # For a win.
    promising: tuple[Move, ...] = ()  # Otherwise: the line found that brings most cards home.
    proof: Proof | None = None  # For a loss.


def solve(
    position: Position,
    budget: int = DEFAULT_BUDGET,
    engine: EngineName = "auto",
    reductions: Reductions = ALL_REDUCTIONS,
    deadline: Deadline = NEVER,
    *,
    careful: bool = False,
) -> Result:
    """Decide whether a position can be won by someone who knows every card.

    `won` means that the line was replayed by `Position`. `lost` means that a complete search found
    no win. The budget only stops the search: a verdict reached in n positions is reached, with the
    same line, under every budget of n or more, on any machine and with either engine. Only a
    deadline, which is for single hints, gives that up.

    With `careful`, no search sends a card home by itself unless that is safe. It is slower, but the
    players and the hunt were tuned with it.
    """
    _check(position, budget)
    with using_engine(engine):
        return _take_turns(position, budget, reductions, deadline, careful)


def _take_turns(
    position: Position, budget: int, reductions: Reductions, deadline: Deadline, careful: bool
) -> Result:
    complete: ExhaustiveSearch | None = None
    used = best_score = promising_score = last_attempt = 0
    promising: tuple[Move, ...] = ()
    hopeless = ran_dry = False
    for share, profile in schedule.turns(position.rules.build, careful):
        if (careful or ran_dry) and profile and profile.eagerness:
            continue
        search: Attempt | Passes | ExhaustiveSearch
        if profile and not hopeless:
            capacity, before = deadline.room_for(share), 0
            if position.redeals_left:
                search = Passes(position, profile, capacity)
            else:
                search = Attempt(position, profile, capacity)
            status = search.run(budget - used, deadline)
            # Its keys can collide, so running dry only suggests that the proof will be short.
            # If it was eager, it suggests only that a card must be kept back.
            ran_dry |= status == EXHAUSTED
            hopeless = status == EXHAUSTED and not profile.eagerness
            last_attempt = search.positions
            if status != WON and search.best_score > promising_score:
                promising, promising_score = tuple(search.best_line()), search.best_score
        else:
            search = complete = complete or ExhaustiveSearch(position, reductions)
            before = complete.positions
            turn = share if hopeless else min(share, last_attempt)
            status = complete.run(before + min(turn, budget - used), deadline)
            hopeless &= complete.positions > before  # It may lack the time to grow.
        used += search.positions - before
        if status != WON:
            best_score = max(best_score, search.best_score)
        if used > budget:
            break
        if status == WON:
            return checked_win(position, search.best_line(), used)
        if status == EXHAUSTED and search is complete:
            return Result(Outcome.LOST, used, best_score, (), promising, Proof.EXHAUSTIVE)
        if deadline.has_passed or status == SETTLED:
            break
        log.debug("No verdict after %d positions; at most %d cards home.", used, best_score)
    return Result(Outcome.BUDGET_EXCEEDED, min(used, budget), best_score, promising=promising)


def solve_exhaustively(
    position: Position, budget: int = DEFAULT_BUDGET, reductions: Reductions = ALL_REDUCTIONS
) -> Result:
    """As `solve`, by the plain depth-first search alone: a baseline, and a check on reductions."""
    _check(position, budget)
    search = ExhaustiveSearch(position, reductions)
    status = search.run(budget)
    if search.positions > budget or status not in (WON, EXHAUSTED):
        return Result(Outcome.BUDGET_EXCEEDED, min(search.positions, budget), search.best_score)
    if status == WON:
        return checked_win(position, search.best_line(), search.positions)
    return Result(Outcome.LOST, search.positions, search.best_score, proof=Proof.EXHAUSTIVE)


def _check(position: Position, budget: int) -> None:
    if not 1 <= budget <= MAX_BUDGET:
        raise InputError(f"the budget must be from 1 to {MAX_BUDGET:,} positions")
    check_fully_known(position)


def checked_win(position: Position, line: list[Move], positions: int) -> Result:
    """Trim a winning line, and replay it."""
    solution = tuple(shorten(position, line))
    if not (end := refereed(position, solution)).is_won:
        raise ReplayError(f"the search claimed a win, but its line brings {end.score} cards home")
    return Result(Outcome.WON, positions, ALL_CARDS, solution)
