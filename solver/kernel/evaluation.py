"""How promising a position is. A search calls `evaluate`, and knows nothing of how it is computed.

To try another evaluation, give it a place in `Evaluator` and a line in `prepare` and `evaluate`.
An evaluation only orders a search, so no verdict depends on it.
"""

from typing import NamedTuple

from solver.kernel import guide
from solver.kernel.board import Board
from solver.kernel.forecast import Forecast, expect, foresee, new_forecast
from solver.kernel.learned import evaluation as learned
from solver.kernel.learned.network import VALUE_SCALE, Network
from solver.kernel.linear import evaluation as linear
from solver.kernel.linear.terms import Weights
from solver.kernel.support import inlined, zeros

NO_WEIGHTS = Weights(*(0 for _ in Weights._fields))
NO_NETWORK = Network(zeros("q", 0), zeros("i", 0))


class Mix(NamedTuple):
    """Which evaluations are added up."""

    sees_stock: int
    uses_weights: int
    weights: Weights
    network_share: int  # What one unit of the network's log-odds is worth; 0 leaves it out.
    network: Network


NOTHING = Mix(1, 0, NO_WEIGHTS, 0, NO_NETWORK)


class Evaluator(NamedTuple):
    mix: Mix
    forecast: Forecast
    linear: linear.LinearMemo
    learned: learned.LearnedMemo
    guide: guide.Guide


def new_evaluator(mix: Mix, positions: int = 0) -> Evaluator:
    """A larger search meets more kinds of pile, so it remembers more, and takes longer to clear."""
    records = 64 if positions < 5_000 else 128 if positions < 50_000 else 512
    memos = linear.new_memo(8 * records), learned.new_memo(records)
    return Evaluator(mix, new_forecast(), *memos, guide.NO_GUIDE)


def prepare(board: Board, evaluator: Evaluator) -> None:
    """Get ready for this board and those that follow from it, until a new card is seen."""
    if evaluator.mix.sees_stock:
        foresee(board, evaluator.forecast)
    else:
        expect(board, evaluator.forecast)
    if evaluator.mix.uses_weights:
        linear.forget(evaluator.linear)
    if evaluator.mix.network_share:
        learned.forget(board, evaluator.learned)


@inlined
def evaluate(board: Board, evaluator: Evaluator) -> int:
    """The board's keys must be up to date."""
    mix, value = evaluator.mix, 0
    if mix.uses_weights:
        value += linear.evaluate(board, mix.weights, evaluator.forecast, evaluator.linear)
    if mix.network_share:
        log_odds = learned.evaluate(board, mix.network, evaluator.forecast, evaluator.learned)
        value += mix.network_share * log_odds // VALUE_SCALE
    if guide.is_in_use(evaluator.guide):
        value += guide.evaluate(board, evaluator.guide)
    return value
