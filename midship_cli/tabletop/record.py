"""The moves of a game in progress, which can be taken back and made again."""

from collections.abc import Sequence

from solver import DRAW, UNKNOWN, WASTE, InputError, Move, Position, card_name, parse_line
from solver.game.cards import Card, parse_card
from solver.game.moves import place_in_words, words_in
from solver.game.position import positions_along, replaced, talon_index
from solver.game.validate import check_position, checked_history
from solver.game.view import has_unknown_cards, unknown_on_top


class Record:
    """An entry is what one command did: a move, or all the moves that shifted a run."""

    def __init__(self, start: Position, line: str = "") -> None:
        """In the line, an unknown card is named after the move that turns it up, or ends it."""
        self.given, self.history = start, [start]
        self.named: dict[int, Card] = {}  # By the number of the move that showed each.
        self._entries: list[Sequence[Move]] = []
        self._undone: list[Sequence[Move]] = []
        moves, cards = (
            _moves_and_cards(line) if has_unknown_cards(start) else (parse_line(line), [])
        )
        for number, card in cards:
            self._replay(moves[:number])
            self.identify(card)
        self._replay(moves)

    @property
    def start(self) -> Position:
        """With every card that has been named."""
        return self.history[0]

    @property
    def position(self) -> Position:
        return self.history[-1]

    @property
    def moves(self) -> list[Move]:
        return [move for entry in self._entries for move in entry]

    def written(self) -> list[str]:
        """Each move, with any card that was named after it."""
        cards = {number: f" {card_name(card)}" for number, card in self.named.items()}
        return [f"{move}{cards.get(number, '')}" for number, move in enumerate(self.moves, 1)]

    def make(self, entry: Sequence[Move]) -> None:
        self._extend(entry)
        self._undone.clear()

    def undo(self) -> Sequence[Move]:
        if not self._entries:
            raise InputError("there is nothing to undo")
        self.forget_card()  # It is asked for again, in case it was mistyped.
        self._undone.append(entry := self._entries.pop())
        del self.history[-len(entry) :]
        return entry

    def redo(self) -> Sequence[Move]:
        if not self._undone:
            raise InputError("there is nothing to redo")
        self._extend(entry := self._undone.pop())
        return entry

    def go_back_to(self, number: int) -> None:
        """To the position after this move, which may be inside an entry. Named cards are kept."""
        self.named.clear()
        while len(self.history) > number + 1:
            self.undo()
        if inside := number + 1 - len(self.history):
            entry = self._undone.pop()
            self._extend(entry[:inside])
            self._undone.append(entry[inside:])

    def identify(self, card: Card) -> None:
        """Name the unknown card that has just turned up."""
        if (place := unknown_on_top(self.position)) is None:
            raise InputError(f"{card_name(card)} is named where no unknown card has turned up")
        if card == UNKNOWN:
            raise InputError(f"first type the card that is on top of {place_in_words(place)}")
        self._put_on_top(place, card)
        self.named[len(self.history) - 1] = card
        self._undone.clear()

    def forget_card(self) -> None:
        """The one that was named after the last move, if one was."""
        if self.named.pop(len(self.history) - 1, None) is not None:
            last = self.moves[-1]
            self._put_on_top(WASTE if last == DRAW else last.source, UNKNOWN)

    def _put_on_top(self, place: int, card: Card) -> None:
        start = self.start
        if place == WASTE:
            talon = replaced(start.waste + start.stock, talon_index(start, self.moves), card)
            start = start._replace(waste=talon[: len(start.waste)], stock=talon[len(start.waste) :])
        else:
            pile = replaced(start.piles[place], len(self.position.piles[place]) - 1, card)
            start = start._replace(piles=replaced(start.piles, place, pile))
        check_position(start)
        self.history = [start, *positions_along(start, self.moves)]

    def _replay(self, moves: Sequence[Move]) -> None:
        checked_history(self.start, moves[:-1])
        self.history[1:] = positions_along(self.start, moves)
        self._entries = [[move] for move in moves]

    def _extend(self, entry: Sequence[Move]) -> None:
        self.history += list(positions_along(self.position, entry))
        self._entries.append(entry)


def _moves_and_cards(line: str) -> tuple[Sequence[Move], list[tuple[int, Card]]]:
    """Each card comes with the number of moves before it."""
    moves: list[str] = []
    cards = []
    for word in words_in(line):
        try:
            cards.append((len(moves), parse_card(word)))
        except InputError:
            moves.append(word)
    return parse_line(moves), cards
