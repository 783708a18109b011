import itertools
import random

from pysat.solvers import Solver

from solver.proof.cnf import FALSE, TRUE, Formula


def test_a_total_is_limited_exactly():
    generator = random.Random(1)
    for most in range(5):
        formula = Formula()
        free = [formula.variable() for _ in range(6)]
        terms = [[each] for each in (*free, TRUE, FALSE)]
        generator.shuffle(terms)
        excess = formula.add(formula.total(terms[:3], 9), formula.total(terms[3:6], 9), 9, less=1)
        formula.require_at_most(most, excess, formula.total(terms[6:], most + 1))
        with Solver(bootstrap_with=formula.clauses) as sat:
            for signs in itertools.product((1, -1), repeat=6):
                true = {TRUE, *(sign * each for sign, each in zip(signs, free, strict=True))}
                counts = [term[0] in true for term in terms]
                fits = max(0, sum(counts[:6]) - 1) + sum(counts[6:]) <= most
                assert sat.solve(assumptions=list(true)) == fits
