"""The value that docs/proofs.md gives each named variable, from a real winning line."""

import itertools
from collections import Counter
from typing import NamedTuple

from pysat.solvers import Solver

from solver import Outcome, Proof
from solver.game.cards import FACES, card_name
from solver.game.moves import DRAW, FOUNDATION, WASTE
from solver.proof import lifting
from solver.proof.room import RoomFormula
from solver.proof.scope import unproved
from solver.search.solving import solve_exhaustively
from tests.helpers import random_walk


class Step(NamedTuple):
    copy: int
    is_first: bool
    left: int | None  # The parent, if the copy was held on one.
    onto: int | None
    goes_home: bool
    redeals: int  # How many came before it.


class Table(NamedTuple):
    moved: frozenset
    home: frozenset
    carrying: frozenset


def steps_of(order, start, line):
    """A run is a step for each card, from the top down. All but the last keep their parents."""
    talon = list(order.talon)
    rows = dict(enumerate(map(list, order.piles))) | {WASTE: talon[: len(start.waste)]}
    stock, moved, redeals = talon[len(start.waste) :], set(), 0
    for move in line:
        if move == DRAW:
            if stock:
                rows[WASTE].append(stock.pop(0))
            else:
                stock, rows[WASTE], redeals = rows[WASTE], [], redeals + 1
            continue
        source, target = rows[move.source], rows.get(move.target, [])
        run = source[-move.cards :]
        for copy in reversed(run):
            source.pop()
            left = source[-1] if source and copy in moved else None
            beneath = target if copy == run[0] else source
            onto = beneath[-1] if beneath else None
            yield Step(copy, copy not in moved, left, onto, move.target == FOUNDATION, redeals)
            moved.add(copy)
        target += run


def tables_of(steps):
    """Table n is the one just before step n."""
    tables = [Table(frozenset(), frozenset(), frozenset())]
    for copy, _, left, onto, goes_home, _ in steps:
        moved, home, carrying = tables[-1]
        home |= {copy} if goes_home else set()
        tables.append(Table(moved | {copy}, home, carrying - {left} | {onto}))
    return tables


class Witness:
    def __init__(self, formula, line):
        self.start, self.copies = formula.order.position, formula.order.copies
        self.steps = list(steps_of(formula.order, self.start, line))
        self.tables = tables_of(self.steps)
        self.first = {step.copy: n for n, step in enumerate(self.steps) if step.is_first}
        self.values = {"true": True}
        for one, other in itertools.permutations(self.first, 2):
            name = f"{self.copies[one].name} moves before {self.copies[other].name}"
            self.values[name] = self.first[one] < self.first[other]
        for copy, n in self.first.items():
            self.note(f"as {self.copies[copy].name} moves", n + 1)
            for redeal in range(1, self.start.redeals_left + 1):
                name = f"{self.copies[copy].name} moves after redeal {redeal}"
                self.values[name] = self.steps[n].redeals >= redeal
            if not unproved(Proof.LIFTING, self.start.rules):
                self.note_spell(copy, "in place", range(n))
                self.note_spell(copy, "once moved", range(n, len(self.steps)))

    def note(self, when, n):
        moved, home, carrying = self.tables[n]
        counts = Counter([*self.start.cards_home(), *(self.copies[copy].face for copy in home)])
        for face, copies in itertools.product(range(FACES), (1, 2)):
            self.values[f"{copies} of {card_name(face)} home {when}"] = counts[face] >= copies
        for copy, (_, name, _) in enumerate(self.copies):
            self.values[f"{name} moved {when}"] = copy in moved
            self.values[f"{name} bare {when}"] = copy not in carrying
            self.values[f"{name} in play {when}"] = copy not in home

    def note_spell(self, parent, spell, span):
        steps, name = self.steps, self.copies[parent].name
        gains = [n for n in span if steps[n].onto == parent]
        self.values[f"{name} ever carries a card {spell}"] = bool(gains)
        freed = left = used = len(steps)
        if gains:
            child = steps[gains[0]].copy
            sheds = [n + 1 for n in range(gains[0]) if steps[n].left == child]
            freed = max([self.first[child], *sheds])
            left = 1 + max(n for n in span if steps[n].left == parent)
            child = steps[left - 1].copy
            used = min(
                *(n for n in range(left, len(steps)) if steps[n].onto == child),
                *(n + 1 for n, step in enumerate(steps) if step.copy == child and step.goes_home),
                len(steps),
            )
        self.note(f"when, for {name} {spell}, the first child is freed", freed)
        self.note(f"when, for {name} {spell}, the last child leaves", left)
        self.note(f"when, for {name} {spell}, the last child is next used", used)


def allows(start, lines):
    """For each line, whether the formulas that are proved for its game hold with its values."""
    formula = RoomFormula(start)
    if not unproved(Proof.LIFTING, start.rules):
        lifting.add_all(formula)
    answers = []
    with Solver(name="glucose4", bootstrap_with=formula.clauses) as sat:
        for line in lines:
            values = Witness(formula, line).values
            fixed = [number if values[name] else -number for number, name in formula.names.items()]
            answers.append(sat.solve(assumptions=fixed))
    return answers


def wandering_wins(start, generator):
    """They take moves back and shuffle runs, as no trimmed line does."""
    for _ in range(6):
        wander = list(random_walk(start, generator, generator.randint(1, 14)))
        if (rest := solve_exhaustively(wander[-1], 20_000)).outcome is Outcome.WON:
            steps = itertools.pairwise(wander)
            line = [next(m for m in a.legal_moves() if a.play(m) == b) for a, b in steps]
            yield [*line, *rest.solution]
