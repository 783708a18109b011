"""The rules, written to be read. `Position` is the authority on what is legal."""

import functools
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from solver.errors import IllegalMoveError, ReplayError
from solver.game.cards import ALL_CARDS, UNKNOWN, Card, card_name, make_card
from solver.game.moves import DRAW, FOUNDATION, STOCK, WASTE, Move, parse_line, place_in_words
from solver.game.rules import Rules

Item = TypeVar("Item")


class Position(NamedTuple):
    """An immutable state of play. Piles and waste are bottom first, the stock next first."""

    rules: Rules
    piles: tuple[tuple[Card, ...], ...]
    face_down: tuple[int, ...]
    stock: tuple[Card, ...]
    waste: tuple[Card, ...] = ()
    foundations: tuple[int, ...] = (0,) * 8  # Cards on each: two a suit, the taller first.
    redeals_used: int = 0

    @property
    def score(self) -> int:
        """The number of cards home."""
        return sum(self.foundations)

    @property
    def is_won(self) -> bool:
        return self.score == ALL_CARDS

    @property
    def redeals_left(self) -> int:
        return self.rules.redeals - self.redeals_used

    @property
    def can_redeal(self) -> bool:
        """Whether `d` would now turn the waste over."""
        return not self.stock and bool(self.waste) and self.redeals_left > 0

    @property
    def settled(self) -> object:
        """What no move between piles can bring back."""
        return self.stock, self.waste, self.foundations, self.face_down, self.redeals_used

    def cards_home(self) -> Iterator[Card]:
        for foundation, height in enumerate(self.foundations):
            for rank in range(height):
                yield make_card(rank, foundation // 2)

    def foundation_tops(self) -> list[Card | None]:
        return [
            make_card(height - 1, foundation // 2) if height else None
            for foundation, height in enumerate(self.foundations)
        ]

    def cards_at(self, place: int) -> tuple[Card, ...]:
        """The cards of a pile or of the waste."""
        return self.waste if place == WASTE else self.piles[place]

    def run_on(self, pile: int) -> tuple[Card, ...]:
        """The face-up cards at the top of a pile that are built in order, bottom card first."""
        cards, pairs = self.piles[pile], self.rules.build.pairs
        first = max(0, len(cards) - 1)
        while first > self.face_down[pile] and (cards[first], cards[first - 1]) in pairs:
            first -= 1
        return cards[first:]

    def foundation_for(self, card: Card) -> int | None:
        """The foundation that takes this card now, if one does."""
        rank, taller = card // 4, 2 * (card % 4)
        if self.foundations[taller] == rank:
            return taller
        return taller + 1 if self.foundations[taller + 1] == rank else None

    def legal_moves(self) -> list[Move]:
        piles = range(len(self.piles))
        moves = [
            Move(source, target) for source in (*piles, WASTE) for target in (FOUNDATION, *piles)
        ]
        if self.rules.runs:
            sizes = ((source, range(2, len(self.run_on(source)) + 1)) for source in piles)
            moves += (
                Move(at, target, cards) for at, each in sizes for cards in each for target in piles
            )
        return [move for move in (*moves, DRAW) if self.objection(move) is None]

    def objection(self, move: Move) -> str | None:
        """Why the move is illegal, or None if it is legal."""
        if move == DRAW:
            return None if self.stock else self._objection_to_a_redeal()
        source, target = move
        piles = self.piles
        if source != WASTE and not 0 <= source < len(piles):
            return f"there is no pile {source + 1}"
        if target != FOUNDATION and not 0 <= target < len(piles):
            return f"there is no pile {target + 1}"
        if not (cards := self.waste if source == WASTE else piles[source]):
            return f"{place_in_words(source)} is empty"
        if (count := move.cards) != 1 and (objection := self._objection_to_a_run(move)):
            return objection
        card = cards[-count]
        if card == UNKNOWN:
            return f"the top card of {place_in_words(source)} is not known"
        if target == FOUNDATION:
            if self.foundation_for(card) is None:
                return f"no foundation is ready for {card_name(card)}"
            return None
        if source == target:
            return f"{card_name(card)} is already on pile {target + 1}"
        if not (pile := piles[target]):
            return None
        if pile[-1] == UNKNOWN:
            return f"the top card of pile {target + 1} is not known"
        if (card, pile[-1]) not in self.rules.build.pairs:
            rule = f"piles build {self.rules.build.in_words}, one rank at a time"
            return f"{card_name(card)} cannot go on {card_name(pile[-1])}: {rule}"
        return None

    def _objection_to_a_redeal(self) -> str | None:
        if not self.rules.redeals:
            return "the stock is empty, and it is turned only once"
        if not self.redeals_left:
            return "the stock is empty, and no redeal is left"
        return None if self.waste else "the stock and the waste are both empty"

    def _objection_to_a_run(self, move: Move) -> str | None:
        if not self.rules.runs:
            return f"{self.rules.name} moves one card at a time"
        if move.source == WASTE or move.target == FOUNDATION:
            return "cards leave the waste, and go home, one at a time"
        if not 1 < move.cards <= len(self.run_on(move.source)):
            cards = f"the top {move.cards} cards of {place_in_words(move.source)}"
            return f"{cards} are not a run: they must be face up, and built in order"
        return None

    def play(self, move: Move) -> "Position":
        """The position after a move. Raises IllegalMoveError, which says why."""
        rules, piles, face_down, stock, waste, foundations, redeals = self
        if move == DRAW and stock:
            stock, waste = stock[1:], waste + stock[:1]
            return _position((rules, piles, face_down, stock, waste, foundations, redeals))
        if (objection := self.objection(move)) is not None:
            raise IllegalMoveError(objection)
        source, target = move
        if source == STOCK:
            return _position((rules, piles, face_down, waste, (), foundations, redeals + 1))

        changed = list(piles)
        if source == WASTE:
            cards, waste = waste[-1:], waste[:-1]
        else:
            left = len(pile := piles[source]) - move.cards
            changed[source], cards = pile[:left], pile[left:]
            if 0 < left == face_down[source]:
                face_down = replaced(face_down, source, left - 1)

        if target != FOUNDATION:
            changed[target] += cards
        elif (foundation := self.foundation_for(cards[0])) is not None:
            foundations = replaced(foundations, foundation, foundations[foundation] + 1)
        return _position((rules, tuple(changed), face_down, stock, waste, foundations, redeals))


# Skips the named tuple's own constructor, which is slow beside the rest of a move.
_position = functools.partial(tuple.__new__, Position)


def positions_along(position: Position, line: str | Iterable[Move]) -> Iterator[Position]:
    """Yield the position after each move. An error names the bad move by its number."""
    for number, move in enumerate(parse_line(line) if isinstance(line, str) else line, 1):
        try:
            position = position.play(move)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"move {number} ({move}) is illegal: {error}") from None
        yield position


def replay(position: Position, line: str | Iterable[Move]) -> Position:
    """The position at the end of a line, given as moves or as text such as `"d w-3 3-f"`."""
    last = deque(positions_along(position, line), maxlen=1)  # Keeping them all is slower.
    return last[0] if last else position


def refereed(position: Position, moves: Iterable[Move]) -> Position:
    """For the moves of our own players, where an illegal one is a bug."""
    try:
        return replay(position, moves)
    except IllegalMoveError as error:
        raise ReplayError(f"a line of our own breaks the rules: {error}") from error


def without_loops(position: Position, moves: Sequence[Move]) -> list[Move]:
    """The same line, less what it does between two visits to one position."""
    positions = [position, *positions_along(position, moves)]
    last_met = {each: step for step, each in enumerate(positions)}
    kept, step = [], last_met[position]
    while step < len(moves):
        kept.append(moves[step])
        step = last_met[positions[step + 1]]
    return kept


def replaced(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)
