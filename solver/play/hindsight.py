"""Looking back through a game for the last position that can be won."""

from collections.abc import Sequence

from solver.game.position import Position
from solver.play.advice import Review
from solver.play.memory import Searcher
from solver.search.solving import Outcome

# A probe that wins nearly any ordinary position, and one for the last doubtful step.
_QUICK_PROBE, _DEEP_PROBE = 25_000, 150_000


def look_back(searcher: Searcher, history: Sequence[Position]) -> Review:
    """Failing is what takes time, so it bisects with a small budget.

    It searches further only just after the last win. A line can run through positions that a fresh
    search fails on, even the end itself.
    """
    allowance = deep = min(_DEEP_PROBE, searcher.budget)
    while True:
        _bisect(searcher, history, min(_QUICK_PROBE, searcher.budget))
        last = _last_on_line(searcher, history)
        if last + 1 < len(history) and allowance > 0 and not searcher.deadline.has_passed:
            allowance -= searcher.search(history[last + 1], deep).positions
        if _last_on_line(searcher, history) == last:
            break
    if last < 0:
        return Review(None, None)
    return Review(last, next(iter(searcher.search(history[last]).solution), None))


def _bisect(searcher: Searcher, history: Sequence[Position], budget: int) -> None:
    low, end = _last_on_line(searcher, history) + 1, len(history) - 1
    failed = (step for step in range(low, end) if (history[step], budget) in searcher.failures)
    high = next(failed, end)
    while low < high and not searcher.deadline.has_passed:
        middle = (low + high) // 2
        if searcher.search(history[middle], budget).outcome is Outcome.WON:
            low = _last_on_line(searcher, history) + 1
        else:
            high = middle


def _last_on_line(searcher: Searcher, history: Sequence[Position]) -> int:
    return max((step for step, each in enumerate(history) if each in searcher.on_line), default=-1)
