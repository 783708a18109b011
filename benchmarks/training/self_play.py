"""One training game: each decision is a short search, and each position chosen becomes a sample."""

import math
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from benchmarks.training.compiling import compiled
from solver.game.cards import ALL_CARDS, UNKNOWN
from solver.game.moves import STOCK
from solver.kernel import layered
from solver.kernel.board import (
    MOVES_MADE,
    PILE_COUNT,
    TURN,
    Board,
    cards_home,
    height,
    play,
    set_top,
    top,
)
from solver.kernel.evaluation import Evaluator, prepare
from solver.kernel.layered import BEST_VALUE, PROGRESS, Plan
from solver.kernel.learned.evaluation import evaluate, forget, phase_of
from solver.kernel.learned.network import VALUE_SCALE
from solver.kernel.learned.terms import LONGEST_LIST
from solver.kernel.tree import BEST_NODE, HAS_ANSWER, POSITIONS, Tree, trace_best

Floats = npt.NDArray[np.float32]
MOST_DECISIONS = 3 * ALL_CARDS  # Each turns a card, sends one home or takes one off the waste.

_search = compiled(layered.search)
_trace_best = compiled(trace_best)
_prepare = compiled(prepare)


class Reward(NamedTuple):
    discount: float  # What each move onto a pile leaves of it.
    consolation: float  # A loss earns this times the share of cards home.
    look_ahead: float  # TD(lambda): the share of a target that comes from beyond the next decision.


class Samples(NamedTuple):
    """A ring of the latest positions."""

    rows: npt.NDArray[np.int16]  # Each is a list as terms.py makes them.
    phases: npt.NDArray[np.int8]
    targets: Floats
    discounts: Floats  # For the moves that led here; 0 if they were chosen at random.


def new_samples(count: int) -> Samples:
    rows, phases = np.zeros((count, LONGEST_LIST), np.int16), np.zeros(count, np.int8)
    return Samples(rows, phases, np.zeros(count, np.float32), np.zeros(count, np.float32))


@compiled
def chance_of(log_odds: float) -> float:
    """The logistic function, by squaring: `exp` may differ from one machine to the next."""
    odds = 1 + min(math.fabs(log_odds), 30) / 1024
    for _ in range(10):
        odds *= odds
    return odds / (1 + odds) if log_odds > 0 else 1 / (1 + odds)


@compiled
def play_game(
    board: Board,
    tree: Tree,
    evaluator: Evaluator,
    plans: tuple[Plan, Plan],
    unseen: npt.NDArray[np.int8],
    random_picks: npt.NDArray[np.int32],
    reward: Reward,
    samples: Samples,
    first: int,
) -> int:
    """Play from the loaded board and return the number of the next free sample.

    `plans` are for BEST_VALUE and PROGRESS. `unseen` fills in unknown cards as they turn up. Where
    `random_picks` is not 0 it picks a position in place of the search, so that poor ones are
    learned too.
    """
    size, count, shown, last_discount = len(samples.targets), 0, 0, 1.0
    while True:
        if count == 0 or not evaluator.mix.sees_stock:
            _prepare(board, evaluator)
        plan = plans[0] if height(board, STOCK) else plans[1]
        tree.state[POSITIONS] = board.state[MOVES_MADE] = 0
        _search(board, tree, evaluator, plan, plan.capacity)
        is_random = random_picks[count] != 0 and plan.goal == BEST_VALUE
        if is_random:
            tree.state[BEST_NODE] = 1 + random_picks[count] % tree.state[POSITIONS]
        _trace_best(board, tree)
        last_discount = 1.0
        for _ in range(board.state[MOVES_MADE]):
            last_discount *= reward.discount
        is_dead_end = plan.goal == PROGRESS and not tree.state[HAS_ANSWER]
        if is_dead_end or cards_home(board) == ALL_CARDS:
            break

        sample = (first + count) % size
        count += 1
        forget(board, evaluator.learned)
        value = evaluate(board, evaluator.mix.network, evaluator.forecast, evaluator.learned)
        samples.targets[sample] = chance_of(value / VALUE_SCALE)
        samples.phases[sample] = phase_of(board)
        samples.discounts[sample] = 0 if is_random else last_discount
        for index in range(evaluator.learned.rows[0]):
            samples.rows[sample, index] = evaluator.learned.rows[index]
        shown = _show_a_card(board, unseen, shown)

    home = cards_home(board)
    target = last_discount if home == ALL_CARDS else reward.consolation * home / ALL_CARDS
    for step in range(count - 1, -1, -1):
        sample = (first + step) % size
        estimate = samples.targets[sample]
        # What followed a random pick says nothing of the position before it.
        samples.targets[sample] = target = target if target > 0 else estimate
        target = samples.discounts[sample] * (estimate + reward.look_ahead * (target - estimate))
    return first + count


@compiled
def _show_a_card(board: Board, unseen: npt.NDArray[np.int8], shown: int) -> int:
    """Turn up what has been uncovered, or else turn the stock. Return how many have been shown."""
    before = shown
    for pile in range(board.state[PILE_COUNT]):
        if top(board, pile) == UNKNOWN:
            set_top(board, pile, unseen[shown])
            shown += 1
    if shown == before and height(board, STOCK):
        if top(board, STOCK) == UNKNOWN:
            set_top(board, STOCK, unseen[shown])
            shown += 1
        play(board, TURN)
    return shown
