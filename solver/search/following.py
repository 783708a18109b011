"""Real play that keeps close to a given order of first moves, such as a formula's model has.

The order foresees the deal's tight spots, which an evaluation cannot. It may also cheat, so play
may stray from it a little, and often still comes to a stop.
"""

import heapq
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from solver.game.moves import DRAW, FOUNDATION, WASTE, Move
from solver.game.position import Position, replaced

_WINDOW = 8  # A card may move if it is among so many, from the first that is overdue.
_EMPTY_PILE, _CARD_HOME, _CARD_OUT_OF_TURN = 4, 1, -4  # What each is worth.


class Reached(NamedTuple):
    position: Position
    done: int  # A bit for each place in the order whose card has moved.
    unmoved: tuple[int, ...]  # For each pile, its cards that have not.
    talon: tuple[int, ...]  # The copies in the waste, and then in the stock.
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
        return self.done, len(self.position.stock), self.position.redeals_used, tuple(sorted(piles))


class Follower:
    """Copies are numbered as in `Order`: pile by pile from the bottom, then the waste and stock."""

    def __init__(self, start: Position, order: Sequence[int]) -> None:
        self._order = order
        heights = tuple(map(len, start.piles))
        self._places = [(n, level + 1) for n, each in enumerate(heights) for level in range(each)]
        self._bits = {copy: 1 << place for place, copy in enumerate(order)}
        talon = range(len(self._places), len(order))
        self._redeals_by = _redeals_by(start, talon, order)
        self._start = Reached(start, 0, heights, tuple(talon))
        self.positions = 0

    def explore(self, limit: int) -> list[Reached]:
        """For each number of first moves that was reached, the best position with that many.

        There is a queue for each number, and each pass through the queues is wider than the last.
        """
        queues: list[list[tuple[int, int, Reached]]] = [[] for _ in range(len(self._order) + 1)]
        queues[0].append((0, 0, self._start))
        best, seen, arrival, width = {0: self._start}, {self._start.key}, count(1), 2
        while any(queues) and len(seen) < limit and len(self._order) not in best:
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
        return [best[moved] for moved in sorted(best)]

    def _children(self, here: Reached) -> Iterator[Reached]:
        position, done, unmoved, talon = here[:4]
        overdue = (~done & done + 1).bit_length() - 1
        for place, copy in enumerate(self._order[overdue : overdue + _WINDOW], overdue):
            if done >> place & 1:
                continue
            if copy < len(self._places):
                yield from self._from_a_pile(here, copy)
            else:
                yield from self._from_the_talon(here, copy, is_overdue=place == overdue)
        ready = Reached(position, done, unmoved, talon, (), here)
        for source, pile in enumerate(position.piles):
            for cards in range(1, min(len(pile) - unmoved[source], _most(position, source)) + 1):
                yield from _landings(ready, source, cards)

    def _from_a_pile(self, here: Reached, copy: int) -> Iterator[Reached]:
        """Its first moves. In a run, the cards above it may be making theirs too."""
        position, done, unmoved, talon = here[:4]
        pile, height = self._places[copy]
        if (cards := len(position.piles[pile]) - height + 1) <= _most(position, pile):
            done |= sum(self._bits[copy + n] for n in range(unmoved[pile] - height + 1))
            unmoved = replaced(unmoved, pile, height - 1)
            yield from _landings(Reached(position, done, unmoved, talon, (), here), pile, cards)

    def _from_the_talon(self, here: Reached, copy: int, is_overdue: bool) -> Iterator[Reached]:
        """Its first moves. A redeal is spent only where the order itself needs one."""
        position, done, unmoved, talon = here[:4]
        index = talon.index(copy)
        if (turns := index + 1 - len(position.waste)) < 0:
            if not (is_overdue and position.redeals_used < self._redeals_by[copy]):
                return
            turns = len(position.stock) + 1 + index + 1
        for _ in range(turns):
            position = position.play(DRAW)
        done, talon = done | self._bits[copy], talon[:index] + talon[index + 1 :]
        yield from _landings(Reached(position, done, unmoved, talon, (DRAW,) * turns, here), WASTE)


def _redeals_by(start: Position, talon: Sequence[int], order: Sequence[int]) -> dict[int, int]:
    """For each card of the talon, the fewest redeals that are used when the order reaches it."""
    left, turned, used, redeals = list(talon), len(start.waste), start.redeals_used, {}
    for copy in (copy for copy in order if copy in talon):
        index = left.index(copy)
        used += index + 1 < turned
        redeals[copy], turned = min(used, start.rules.redeals), index
        del left[index]
    return redeals


def _most(position: Position, pile: int) -> int:
    """How many of a pile's cards may move as one."""
    return len(position.run_on(pile)) if position.rules.runs else 1


def _landings(ready: Reached, source: int, cards: int = 1) -> Iterator[Reached]:
    """After each move of the source's top cards. One empty pile is as good as another."""
    position, done, unmoved, talon, turns, previous = ready
    piles, pairs = position.piles, position.rules.build.pairs
    card = position.cards_at(source)[-cards]
    targets = [target for target, pile in enumerate(piles) if pile and (card, pile[-1]) in pairs]
    if () in piles:
        targets.append(piles.index(()))
    if cards == 1 and position.foundation_for(card) is not None:
        targets.append(FOUNDATION)
    for move in (Move(source, target, cards) for target in targets):
        yield Reached(position.play(move), done, unmoved, talon, (*turns, move), previous)
