"""The rules, written to be read. `Position` is the authority on what is legal."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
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
        return _run_on(self.rules, self.piles[pile], self.face_down[pile])

    def foundation_for(self, card: Card) -> int | None:
        """The foundation that takes this card now, if one does."""
        return _foundation_for(card, self.foundations)

    def legal_moves(self) -> list[Move]:
        piles = range(len(self.piles))
        moves = [Move(at, target) for at in (*piles, WASTE) for target in (FOUNDATION, *piles)]
        if self.rules.runs:
            sizes = ((source, range(2, len(self.run_on(source)) + 1)) for source in piles)
            moves += (
                Move(at, target, cards) for at, each in sizes for cards in each for target in piles
            )
        return [move for move in (*moves, DRAW) if self.objection(move) is None]

    def objection(self, move: Move) -> str | None:
        """Why the move is illegal, or None if it is legal."""
        try:
            _after(self, (move,))
        except IllegalMoveError as error:
            return str(error)
        return None

    def play(self, move: Move) -> "Position":
        """The position after a move. Raises IllegalMoveError, which says why."""
        return _after(self, (move,))


def _after(position: Position, moves: Iterable[Move]) -> Position:
    """Make the moves, or raise IllegalMoveError. One loop, since it replays every win."""
    rules, rows, face_down, stock, waste, homes, redeals = position
    piles, heights, builds, places = list(rows), list(homes), rules.build.pairs, len(rows)
    turned = 0
    for source, target, count in moves:
        if source == STOCK and target == WASTE and count == 1:
            if turned < len(stock):
                waste, turned = (*waste, stock[turned]), turned + 1
            else:
                _check_redeal(rules, redeals, waste)
                stock, waste, turned, redeals = waste, (), 0, redeals + 1
            continue
        if source != WASTE and not 0 <= source < places:
            raise IllegalMoveError(f"there is no pile {source + 1}")
        if target != FOUNDATION and not 0 <= target < places:
            raise IllegalMoveError(f"there is no pile {target + 1}")
        if not (cards := waste if source == WASTE else piles[source]):
            raise IllegalMoveError(f"{place_in_words(source)} is empty")
        if count != 1:
            _check_run(rules, Move(source, target, count), cards, face_down)
        if (card := cards[-count]) == UNKNOWN:
            raise IllegalMoveError(f"the top card of {place_in_words(source)} is not known")

        if target == FOUNDATION:
            if (foundation := _foundation_for(card, heights)) is None:
                raise IllegalMoveError(f"no foundation is ready for {card_name(card)}")
            heights[foundation] += 1
        elif target == source:
            raise IllegalMoveError(f"{card_name(card)} is already on pile {target + 1}")
        elif not (pile := piles[target]) or (card, pile[-1]) in builds:
            piles[target] = pile + cards[-count:]
        elif pile[-1] == UNKNOWN:
            raise IllegalMoveError(f"the top card of pile {target + 1} is not known")
        else:
            rule = f"piles build {rules.build.in_words}, one rank at a time"
            raise IllegalMoveError(f"{card_name(card)} cannot go on {card_name(pile[-1])}: {rule}")

        if source == WASTE:
            waste = cards[:-1]
        else:
            piles[source] = left = cards[:-count]
            if left and len(left) == face_down[source]:
                face_down = replaced(face_down, source, len(left) - 1)
    fields = rules, tuple(piles), face_down, stock[turned:], waste, tuple(heights), redeals
    return tuple.__new__(Position, fields)  # Its own constructor is slow beside a move.


def _check_redeal(rules: Rules, used: int, waste: Sequence[Card]) -> None:
    if not rules.redeals:
        raise IllegalMoveError("the stock is empty, and it is turned only once")
    if used == rules.redeals:
        raise IllegalMoveError("the stock is empty, and no redeal is left")
    if not waste:
        raise IllegalMoveError("the stock and the waste are both empty")


def _check_run(rules: Rules, move: Move, cards: tuple[Card, ...], face_down: Sequence[int]) -> None:
    if not rules.runs:
        raise IllegalMoveError(f"{rules.name} moves one card at a time")
    if move.source == WASTE or move.target == FOUNDATION:
        raise IllegalMoveError("cards leave the waste, and go home, one at a time")
    if not 1 < move.cards <= len(_run_on(rules, cards, face_down[move.source])):
        raise IllegalMoveError(
            f"the top {move.cards} cards of {place_in_words(move.source)} are not a run: "
            "they must be face up, and built in order"
        )


def _run_on(rules: Rules, cards: tuple[Card, ...], face_down: int) -> tuple[Card, ...]:
    first = max(0, len(cards) - 1)
    while first > face_down and (cards[first], cards[first - 1]) in rules.build.pairs:
        first -= 1
    return cards[first:]


def _foundation_for(card: Card, heights: Sequence[int]) -> int | None:
    rank, taller = card // 4, 2 * (card % 4)
    if heights[taller] == rank:
        return taller
    return taller + 1 if heights[taller + 1] == rank else None


def positions_along(position: Position, line: str | Iterable[Move]) -> Iterator[Position]:
    """Yield the position after each move. An error names the bad move by its number."""
    for number, move in enumerate(moves_of(line), 1):
        try:
            position = _after(position, (move,))
        except IllegalMoveError as error:
            raise IllegalMoveError(f"move {number} ({move}) is illegal: {error}") from None
        yield position


def replay(position: Position, line: str | Iterable[Move]) -> Position:
    """The position at the end of a line, given as moves or as text such as `"d w-3 3-f"`."""
    moves = moves_of(line)
    with suppress(IllegalMoveError):
        return _after(position, moves)
    return [*positions_along(position, moves)][-1]  # The slower way, which names the bad move.


def moves_of(line: str | Iterable[Move]) -> tuple[Move, ...]:
    return parse_line(line) if isinstance(line, str) else tuple(line)


def talon_index(position: Position, line: Sequence[Move]) -> int:
    """Which card of the waste and then the stock is on top of the waste after the line."""
    indexes = list(range(len(position.waste) + len(position.stock)))
    for move in line:
        if move.source == WASTE:  # A turn or a redeal leaves that order as it is.
            del indexes[len(position.waste) - 1]
        position = position.play(move)
    return indexes[len(position.waste) - 1]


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
    return (*items[:index], item, *items[index + 1 :])
