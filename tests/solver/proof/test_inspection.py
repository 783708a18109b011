"""The lifting formula is solved a few parts at a time, and must answer as the whole of it does."""

import random
from contextlib import closing
from dataclasses import replace

import pytest
from pysat.solvers import Solver

from solver import Answer, Outcome, Proof, deal, prove, replay, solve
from solver.boards import read_board
from solver.proof import inspection, lifting
from solver.proof.cnf import Formula
from solver.proof.inspection import Inspector
from solver.proof.order import Order
from solver.proof.proving import DEFAULT_CONFLICTS, stages
from solver.proof.room import RoomFormula
from solver.proof.sat import Session
from solver.search.solving import solve_exhaustively
from tests.helpers import LOST_BY_LIFTING
from tests.solver.proof.witness import steps_of

LOST = [read_board(line).position for line in LOST_BY_LIFTING.read_text().splitlines()]


def has_model(formula):
    with Solver(name="glucose4", bootstrap_with=formula.clauses) as sat:
        return sat.solve()


@pytest.fixture
def added(monkeypatch):
    """The parts that go into the formula that gives the verdict."""
    parts, add_to = [], lifting.Part.add_to

    def noting(part, formula, **switch):
        parts.extend([] if switch else [part])
        add_to(part, formula, **switch)

    monkeypatch.setattr(lifting.Part, "add_to", noting)
    return parts


@pytest.mark.parametrize("position", LOST)
def test_a_few_parts_refute_what_the_room_formula_cannot(position, added):
    assert solve_exhaustively(position).outcome is Outcome.LOST
    first, *between, last = stages(position, DEFAULT_CONFLICTS, Proof.LIFTING)
    assert (first.formula, first.answer) == (Proof.ROOM, Answer.SATISFIABLE)
    assert (last.formula, last.answer, last.is_last) == (Proof.LIFTING, Answer.UNSATISFIABLE, True)
    assert added or position is LOST[0]  # That one needs only its twins told apart.
    assert not any(stage.is_last for stage in (first, *between))
    assert len(set(added)) == len(added) < len(lifting.prepare_parts(RoomFormula(position))) / 2


@pytest.mark.parametrize(
    "doubt",
    [(inspection, "_MOST_ORDERS", 1), (Session, "ask", lambda *_: Answer.RAN_OUT)],
)
def test_in_doubt_every_part_goes_in_once(doubt, added, monkeypatch):
    monkeypatch.setattr(*doubt)
    assert prove(LOST[1], formula=Proof.LIFTING) is Answer.UNSATISFIABLE
    assert len(set(added)) == len(added) == len(lifting.prepare_parts(RoomFormula(LOST[1])))


def test_the_order_of_a_real_win_breaks_no_part():
    line = solve(deal(2, "forty-thieves")).solution
    start = replay(deal(2, "forty-thieves"), line[:-90])
    steps = steps_of(Order(Formula(), start), start, line[-90:])
    order = [step.copy for step in steps if step.is_first]
    with closing(Session(0)) as session:
        assert Inspector(start, session).parts_against(order) == []


def with_two_cards_swapped(position, generator):
    """Near a lifting loss lie others, which random positions seldom are."""
    rows = [list(row) for row in (*position.piles, position.waste)]
    (one, n), (other, m) = generator.sample([(row, n) for row in rows for n in range(len(row))], 2)
    one[n], other[m] = other[m], one[n]
    rules = replace(position.rules, redeals=generator.choice((0, 0, 1)))
    *piles, waste = map(tuple, rows)
    return position._replace(rules=rules, piles=tuple(piles), waste=waste)


@pytest.mark.parametrize("count", [pytest.param(60, marks=pytest.mark.slow), 6])
def test_it_answers_as_the_whole_formula_does(count):
    generator, answers = random.Random(count), set()
    for position in (with_two_cards_swapped(LOST[n % 2], generator) for n in range(count)):
        lifting.add_all(whole := RoomFormula(position))
        *_, last = stages(position, DEFAULT_CONFLICTS, Proof.LIFTING)
        assert (last.answer is Answer.SATISFIABLE) == has_model(whole), position
        answers.add((last.formula, last.answer))
    assert answers >= {(Proof.LIFTING, Answer.SATISFIABLE), (Proof.LIFTING, Answer.UNSATISFIABLE)}


def test_the_room_formula_alone_is_one_stage_and_the_last():
    assert [stage.is_last for stage in stages(LOST[0], DEFAULT_CONFLICTS, Proof.ROOM)] == [True]
