"""The one module that knows about python-sat, which is imported only when it is used.

Of its engines, Glucose is the quickest on these formulas, which take few conflicts and much
propagation. It also lets go of Python's lock, so a worker still hears its parent and its cluster.
"""

import functools
import importlib.util
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from enum import StrEnum

from solver.errors import InputError
from solver.kernel.deadline import check_cut_off
from solver.proof.cnf import Clause, Literal

# There python-sat sets only 32 of the limit's 64 bits, and the rest can make it huge or negative.
_IGNORES_LIMIT = sys.platform == "win32"
_GLANCE_SECONDS = 0.25


class Answer(StrEnum):
    UNSATISFIABLE = "unsatisfiable"  # The position is lost.
    SATISFIABLE = "satisfiable"  # This says nothing, and more work would not change it.
    RAN_OUT = "ran_out"


_ANSWERS = {False: Answer.UNSATISFIABLE, True: Answer.SATISFIABLE, None: Answer.RAN_OUT}


def check_installed() -> None:
    if importlib.util.find_spec("pysat") is None:
        raise InputError("proving needs the package python-sat, which is not installed")


class Session:
    """One SAT solver for a formula that grows. It keeps what it has learned between answers."""

    def __init__(self, conflicts: int) -> None:
        check_installed()
        from pysat.solvers import Glucose4

        self._conflicts = conflicts
        self._glucose = Glucose4()
        self.add: Callable[[Clause], object] = self._glucose.add_clause

    def close(self) -> None:
        self._glucose.delete()

    def solve(self) -> Answer:
        """Solve the clauses so far, within the conflicts that are left."""
        left = self._conflicts - self.conflicts_used
        return self._search((), left) if left > 0 else Answer.RAN_OUT

    def ask(self, assumed: Sequence[Literal], conflicts: int) -> Answer:
        """Its answer is never a verdict. These conflicts are extra, and take none from a proof."""
        before = self.conflicts_used
        answer = self._search(assumed, conflicts)
        self._conflicts += self.conflicts_used - before
        return answer

    @property
    def conflicts_used(self) -> int:
        return int(self._glucose.accum_stats()["conflicts"])

    def _search(self, assumed: Sequence[Literal], conflicts: int) -> Answer:
        check_cut_off()
        glucose, limit = self._glucose, self.conflicts_used + conflicts
        search = functools.partial(glucose.solve_limited, assumed, expect_interrupt=True)
        if _IGNORES_LIMIT:
            # Interrupted, it returns at each restart, which is just when it would check its limit.
            # That resets the restart schedule that it may adopt after 100,000 conflicts.
            glucose.interrupt()
            while (found := search()) is None and self.conflicts_used < limit:
                check_cut_off()
            return _ANSWERS[found]
        glucose.clear_interrupt()
        glucose.conf_budget(conflicts)
        # It works in a thread, so that this one is free to take a Ctrl-C and pass it on.
        with ThreadPoolExecutor(1) as thread:
            try:
                searching = thread.submit(search)
                while not wait([searching], _GLANCE_SECONDS).done:
                    check_cut_off()
                return _ANSWERS[searching.result()]
            finally:
                glucose.interrupt()

    def true_literals(self) -> set[Literal]:
        """The model behind the last answer, which must be `satisfiable`."""
        return set(self._glucose.get_model())

    def blamed(self) -> set[Literal]:
        """The assumptions behind the last answer, which must be `unsatisfiable`."""
        return set(self._glucose.get_core() or ())
