"""The one module that knows about python-sat, which is imported only when it is used.

Of its engines, Glucose is the quickest on the room formula, which takes few conflicts and much
propagation. It also lets go of Python's lock, so a worker still hears its parent and its cluster.
"""

import importlib.util
from concurrent.futures import ThreadPoolExecutor, wait
from enum import StrEnum

from solver.errors import InputError
from solver.proof.cnf import Formula

_LISTEN_SECONDS = 0.2  # On Windows, Ctrl-C does not break into a wait.


class Answer(StrEnum):
    UNSATISFIABLE = "unsatisfiable"  # The position is lost.
    SATISFIABLE = "satisfiable"  # This says nothing, and more work would not change it.
    RAN_OUT = "ran_out"


def check_installed() -> None:
    if importlib.util.find_spec("pysat") is None:
        raise InputError("proving needs the package python-sat, which is not installed")


def satisfy(formula: Formula, conflicts: int) -> Answer:
    check_installed()
    from pysat.solvers import Glucose4

    # It works in a thread, so that this one is free to take a Ctrl-C and pass it on.
    with Glucose4(bootstrap_with=formula.clauses) as glucose, ThreadPoolExecutor(1) as thread:
        glucose.conf_budget(conflicts)
        try:
            solving = thread.submit(glucose.solve_limited, expect_interrupt=True)
            while not solving.done():
                wait([solving], _LISTEN_SECONDS)
        finally:
            glucose.interrupt()
    found = solving.result()
    return {False: Answer.UNSATISFIABLE, True: Answer.SATISFIABLE, None: Answer.RAN_OUT}[found]
