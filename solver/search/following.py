"""Real play that keeps close to a given order of first moves, such as a formula's model has.

The order foresees the deal's tight spots, which an evaluation cannot. It may also cheat, so play
may stray from it a little, and often still comes to a stop.
"""

import heapq
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from solver.game.moves import DRAW, FOUNDATION, WASTE, Move
from solver.game.position import Position

_WINDOW = 8  # A card may move if it is among so many, from the first that is overdue.
_EMPTY_PILE, _CARD_HOME, _CARD_OUT_OF_TURN = 4, 1, -4  # What each is worth.


class Reached(NamedTuple):
    position: Position
    done: int  # A bit for each place in the order whose card has moved.
    unmoved: tuple[int, ...]  # For each pile, its cards that have not.
    waste: tuple[int, ...]  # Its copies.
    moves: tuple[Move, ...] = ()
    previous: "Reached | None" = None

    @property
    def line(self) -> list[Move]:
        steps = [self]
        while steps[-1].previous:
            steps.append(steps[-1].previous)
        return [move for step in reversed(steps) for move in step.moves]

    @property
    def merit(self) -> int:
        out_of_turn = (self.done >> self.done.bit_count()).bit_count()
        return (
            _EMPTY_PILE * self.position.piles.count(())
            + _CARD_HOME * self.position.score
            + _CARD_OUT_OF_TURN * out_of_turn
        )

    @property
    def key(self) -> object:
        """The same for positions that differ only in which emptied pile holds what."""
        piles = zip(self.unmoved, self.position.piles, strict=True)
        return self.done, len(self.position.stock), tuple(sorted(piles))


class Follower:
    """Copies are numbered as in `Order`: pile by pile from the bottom, then the waste and stock."""

    def __init__(self, start: Position, order: Sequence[int]) -> None:
        self._order = order
        heights = tuple(map(len, start.piles))
        self._places = [(n, level + 1) for n, each in enumerate(heights) for level in range(each)]
        waste = range(len(self._places), len(self._places) + len(start.waste))
        self._start = Reached(start, 0, heights, tuple(waste))
        self.positions = 0

    def explore(self, limit: int) -> list[Reached]:
        """For each number of first moves that was reached, the best position with that many.

        There is a queue for each number, and each pass through the queues is wider than the last.
        """
        queues: list[list[tuple[int, int, Reached]]] = [[] for _ in range(len(self._order) + 1)]
        queues[0].append((0, 0, self._start))
        best, seen, arrival, width = {0: self._start}, {self._start.key}, count(1), 2
        while any(queues) and len(seen) < limit and len(best) < len(queues):
            for queue in queues[:-1]:
                for _ in range(width):
                    for child in self._children(heapq.heappop(queue)[2]) if queue else ():
                        if (key := child.key) not in seen:
                            seen.add(key)
                            moved, merit = child.done.bit_count(), child.merit
                            heapq.heappush(queues[moved], (-merit, next(arrival), child))
                            if moved not in best or merit > best[moved].merit:
                                best[moved] = child
            width += 1 + width // 3
        self.positions = len(seen)
        return list(best.values())

    def _children(self, here: Reached) -> Iterator[Reached]:
        position, done, unmoved, waste = here[:4]
        overdue = (~done & done + 1).bit_length() - 1
        for place, copy in enumerate(self._order[overdue : overdue + _WINDOW], overdue):
            if not done >> place & 1 and (ready := self._bring_up(here, copy)):
                source, turned = ready
                yield from _landings(turned._replace(done=done | 1 << place), source)
        for source, pile in enumerate(position.piles):
            if len(pile) > unmoved[source]:
                yield from _landings(Reached(position, done, unmoved, waste, (), here), source)

    def _bring_up(self, here: Reached, copy: int) -> tuple[int, Reached] | None:
        """Where a copy can make its first move from, with all else as it will be after that."""
        position, done, unmoved, waste = here[:4]
        if copy < len(self._places):
            pile, height = self._places[copy]
            if not len(position.piles[pile]) == unmoved[pile] == height:
                return None
            unmoved = (*unmoved[:pile], height - 1, *unmoved[pile + 1 :])
            return pile, Reached(position, done, unmoved, waste, (), here)
        turned = range(len(self._order) - len(position.stock), copy + 1)
        if (waste := (*waste, *turned))[-1] != copy:
            return None
        for _ in turned:
            position = position.play(DRAW)
        return WASTE, Reached(position, done, unmoved, waste[:-1], (DRAW,) * len(turned), here)


def _landings(ready: Reached, source: int) -> Iterator[Reached]:
    """After each move of the source's top card. One empty pile is as good as another."""
    position, done, unmoved, waste, turns, previous = ready
    card, piles, pairs = position.cards_at(source)[-1], position.piles, position.rules.build.pairs
    targets = [target for target, pile in enumerate(piles) if pile and (card, pile[-1]) in pairs]
    if () in piles:
        targets.append(piles.index(()))
    if position.foundation_for(card) is not None:
        targets.append(FOUNDATION)
    for move in (Move(source, target) for target in targets):
        yield Reached(position.play(move), done, unmoved, waste, (*turns, move), previous)
