import itertools
from contextlib import closing

import pytest
from pysat.solvers import Glucose4

from solver.proof import sat
from solver.proof.sat import Answer, Session

HOLES = 7
PIGEONS = [range(start, start + HOLES) for start in range(2, 2 + HOLES * (HOLES + 1), HOLES)]
ALL_IN_HOLES = 1


def work(conflicts):
    """Each answer and its cost, while ever more is asked of pigeons that have one hole too few."""
    with closing(Session(conflicts)) as session:
        for places in PIGEONS:
            session.add([-ALL_IN_HOLES, *places])
        for hole in zip(*PIGEONS, strict=True):
            for one, other in itertools.combinations(hole, 2):
                session.add([-one, -other])
        steps = [
            (session.ask([ALL_IN_HOLES], 100), session.conflicts_used),
            (session.solve(), session.conflicts_used, session.true_literals()),
        ]
        session.add([ALL_IN_HOLES])
        return [*steps, (session.solve(), session.conflicts_used)]


@pytest.mark.parametrize(
    ("conflicts", "last"),
    [(1, Answer.RAN_OUT), (500, Answer.RAN_OUT), (10**6, Answer.UNSATISFIABLE)],
)
@pytest.mark.parametrize("garbage", [1, -1])
def test_the_limit_holds_as_usual_where_its_upper_bits_are_garbage(
    monkeypatch, conflicts, last, garbage
):
    usual = work(conflicts)
    assert [answer for answer, *_ in usual] == [Answer.RAN_OUT, Answer.SATISFIABLE, last]
    set_limit = Glucose4.conf_budget
    monkeypatch.setattr(Glucose4, "conf_budget", lambda it, n: set_limit(it, garbage << 32 | n))
    monkeypatch.setattr(sat, "_IGNORES_LIMIT", True)
    assert work(conflicts) == usual
