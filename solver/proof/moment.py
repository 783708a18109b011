"""A moment between two moves, somewhere in the order. docs/proofs.md proves each constraint."""

import functools
from collections.abc import Iterable, Sequence

from solver.game.cards import Card
from solver.proof.cnf import TRUE, Literal
from solver.proof.room import RoomFormula
from solver.proof.snapshot import Snapshot


class Moment:
    """Each method gives a literal that can be true only if the moment is as its name says."""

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
