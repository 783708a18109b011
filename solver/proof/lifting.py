"""The lifting formula: the room formula, and that a card must be bare to move.

The room formula lets a whole run jump from pile to pile. This one adds snapshots around each card's
first and last child, when a run must lie in pieces. docs/proofs.md proves each constraint.
"""

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from solver.game.cards import Card
from solver.proof.cnf import TRUE, Literal
from solver.proof.room import RoomFormula
from solver.proof.snapshot import Snapshot


class _Spell(NamedTuple):
    """A stretch in which a copy can carry others: before its first move, or after."""

    parent: int
    is_held: bool
    carries: Literal  # Whether it ever does.

    def includes(self, snapshot: Snapshot) -> Literal:
        moved = snapshot.moved[self.parent]
        return moved if self.is_held else -moved


class Part(NamedTuple):
    """The clauses about one end of one spell. Every win satisfies any choice of parts."""

    spell: _Spell
    require: Callable[[RoomFormula, _Spell], None]

    def add_to(self, formula: RoomFormula, only_if: Literal = TRUE) -> None:
        carries = formula.implied_by([(only_if, self.spell.carries)])
        self.require(formula, self.spell._replace(carries=carries))


class Moment:
    """A moment between two moves, somewhere in the order.

    Each method gives a literal that can be true only if the moment is as its name says.
    """

    def __init__(self, formula: RoomFormula, when: str) -> None:
        self._formula, self._order = formula, formula.order
        self.moved = [formula.variable(f"{copy.name} moved {when}") for copy in self._order.copies]
        self._order.require_beginning(self.moved)
        self.snapshot = Snapshot(self._order, when, self.moved)
        self.snapshot.tell_twins_apart()
        # Several parents ask about the same card.
        self.moves_next = functools.cache(self._moves_next)
        self.has_just_gone_home = functools.cache(self._has_just_gone_home)
        self._is_loose = functools.cache(self._new_loose)

    def has_just_shed(self, parent: int) -> Literal:
        """It is held, and its child has just left for another pile, or for home."""
        children = self._order.children[parent]
        faces = sorted({self._order.copies[child].face for child in children})
        ways = [*map(self._is_loose, children), *map(self.has_just_gone_home, faces)]
        return self._only_if([[self._is_loose(parent)], ways])

    def is_about_to_gain(self, parent: int) -> Literal:
        """It is held, and a child is about to land on it, by a first move or a later one."""
        children = self._order.children[parent]
        ways = [*map(self._is_loose, children), *map(self.moves_next, children)]
        return self._only_if([[self._is_loose(parent)], ways])

    def _new_loose(self, copy: int) -> Literal:
        """It is held, and bare."""
        snapshot = self.snapshot
        return self._only_if([[self.moved[copy]], [snapshot.in_play[copy]], [snapshot.bare[copy]]])

    def _moves_next(self, copy: int) -> Literal:
        """Its first move is the next move, and is to a pile."""
        earlier = zip(self._order.earlier_than(copy), self.moved, strict=True)
        lands_on_a_pile = self._formula.snapshots[copy].in_play[copy]
        all_done = ([-is_earlier, moved] for is_earlier, moved in earlier)
        return self._only_if([[-self.moved[copy]], [lands_on_a_pile], *all_done])

    def _has_just_gone_home(self, face: Card) -> Literal:
        """A held copy has, so more of its face are home than at any earlier first move."""
        ways = []
        for count, is_home in enumerate(self.snapshot.home[face]):
            if is_home != TRUE:
                snapshots = zip(self.moved, self._formula.snapshots, strict=True)
                not_before = ([-moved, -each.home[face][count]] for moved, each in snapshots)
                ways.append(self._only_if([[is_home], *not_before]))
        return self._only_if([ways])

    def _only_if(self, clauses: Iterable[Sequence[Literal]]) -> Literal:
        literal = self._formula.variable()
        for clause in clauses:
            self._formula.require(-literal, *clause)
        return literal


def prepare_parts(formula: RoomFormula) -> list[Part]:
    """Add what the parts share. With all of them added too, it is the lifting formula."""
    for snapshot in formula.snapshots:
        snapshot.tell_twins_apart()
    spells = list(_spells(formula))
    firsts = [Part(spell, _require_first_child) for spell in spells]
    lasts = [
        Part(spell, _require_last_child if spell.is_held else _require_child_gone)
        for spell in spells
    ]
    return firsts + lasts


def add_all(formula: RoomFormula) -> None:
    for part in prepare_parts(formula):
        part.add_to(formula)


def _spells(formula: RoomFormula) -> Iterator[_Spell]:
    order = formula.order
    for parent, (_, name, _) in enumerate(order.copies):
        if not order.children[parent]:
            continue
        for is_held in (True,) if parent in order.talon else (True, False):
            carries = formula.variable(f"{name} ever carries a card {_in_words(is_held)}")
            spell = _Spell(parent, is_held, carries)
            for snapshot in formula.snapshots:
                formula.require(carries, -spell.includes(snapshot), snapshot.bare[parent])
            yield spell


def _require_first_child(formula: RoomFormula, spell: _Spell) -> None:
    """A spell's first child was last freed at some moment. It stays bare until it can land."""
    order, parent, require = formula.order, spell.parent, formula.require
    moment = _new_moment(formula, spell, "first child is freed")
    for is_earlier, snapshot in zip(moment.moved, formula.snapshots, strict=True):
        require(-is_earlier, -spell.includes(snapshot), snapshot.bare[parent])
        if spell.is_held:
            require(-spell.carries, -is_earlier, snapshot.in_play[parent])
    if not spell.is_held:
        require(-spell.carries, -moment.moved[parent])
    opener = parent if spell.is_held else order.copies[parent].above
    for child, chosen in _choose_child(formula, spell):
        require(-chosen, moment.moves_next(child), moment.has_just_shed(child))
        if opener is not None:
            for copy, is_past in enumerate(order.before[opener]):
                _require_waiting(formula, copy, child, chosen, -moment.moved[copy], -is_past)


def _require_child_gone(formula: RoomFormula, spell: _Spell) -> None:
    """The last child leaves before its parent's first move, and stays bare until some moment."""
    order, parent, require = formula.order, spell.parent, formula.require
    moment = _new_moment(formula, spell, "last child is next used")
    _require_bare_afterwards(formula, spell, moment)
    if (above := order.copies[parent].above) is not None:
        require(-spell.carries, moment.moved[above])
    for child, chosen in _choose_child(formula, spell):
        face = order.copies[child].face
        require(-chosen, moment.has_just_gone_home(face), moment.is_about_to_gain(child))
        for copy, is_early in enumerate(order.earlier_than(parent)):
            _require_waiting(formula, copy, child, chosen, moment.moved[copy], -is_early)


def _require_last_child(formula: RoomFormula, spell: _Spell) -> None:
    """The last child leaves before its parent goes home."""
    moment = _new_moment(formula, spell, "last child leaves")
    _require_bare_afterwards(formula, spell, moment)
    formula.require(-spell.carries, moment.has_just_shed(spell.parent))
    for is_earlier, snapshot in zip(moment.moved, formula.snapshots, strict=True):
        formula.require(-spell.carries, -is_earlier, snapshot.in_play[spell.parent])


def _new_moment(formula: RoomFormula, spell: _Spell, event: str) -> Moment:
    """If it falls within the spell, the parent is bare then."""
    name = formula.order.copies[spell.parent].name
    moment = Moment(formula, f"when, for {name} {_in_words(spell.is_held)}, the {event}")
    snapshot = moment.snapshot
    for state in (snapshot.bare, snapshot.in_play):
        formula.require(-spell.carries, -spell.includes(snapshot), state[spell.parent])
    return moment


def _require_bare_afterwards(formula: RoomFormula, spell: _Spell, moment: Moment) -> None:
    for is_earlier, snapshot in zip(moment.moved, formula.snapshots, strict=True):
        formula.require(is_earlier, -spell.includes(snapshot), snapshot.bare[spell.parent])


def _choose_child(formula: RoomFormula, spell: _Spell) -> Iterator[tuple[int, Literal]]:
    children = formula.order.children[spell.parent]
    choices = [formula.variable() for _ in children]
    formula.require(-spell.carries, *choices)
    for child, chosen in zip(children, choices, strict=True):
        if not spell.is_held:
            formula.require(-chosen, formula.order.before[child][spell.parent])
        yield child, chosen


def _require_waiting(formula: RoomFormula, mover: int, child: int, *conditions: Literal) -> None:
    """If all the conditions hold, the child is bare and in play as `mover` makes its first move."""
    unless, snapshot = [-each for each in conditions], formula.snapshots[mover]
    formula.require(*unless, snapshot.bare[child])
    formula.require(*unless, snapshot.in_play[child])


def _in_words(is_held: bool) -> str:
    return "once moved" if is_held else "in place"
