"""The board that a person types, or Freecell Solver writes. docs/formats.md describes it."""

from collections.abc import Iterable

from solver.boards.drawn import as_typed
from solver.boards.lines import (
    OTHER_LABELS,
    SECTIONS,
    SUIT_AND_RANK,
    UNKNOWN_COUNT,
    TextLine,
    classify,
    is_card,
    unbracketed,
    words_of,
)
from solver.boards.stated import StatedBoard, cards_from, game_from_json, statement_in
from solver.errors import InputError, quoted
from solver.game.cards import ALL_CARDS, UNKNOWN, Card, card_name
from solver.game.position import Position
from solver.game.view import NotGiven, leading_unknowns


def position_to_text(position: Position) -> str:
    # A board without any mark does not say that every card is face up.
    is_given = not isinstance(position.face_down, NotGiven)
    must_mark = position.rules.face_down and is_given and not any(position.face_down)

    def row(label: object, cards: Iterable[Card], face_down: int | None = None) -> str:
        names = [card_name(card) for card in cards]
        if face_down or (face_down == 0 and must_mark):
            names.insert(face_down, "|")
        return " ".join([f"{label}:", *names])

    numbers = range(1, len(position.piles) + 1)
    lines = [
        f"game: {position.rules.name}",
        *map(row, numbers, position.piles, position.face_down),
        row("stock", position.stock),
        row("waste", position.waste),
        row("foundations", (card for card in position.foundation_tops() if card is not None)),
    ]
    if position.rules.redeals:
        lines.append(f"redeals left: {position.redeals_left}")
    return "\n".join(lines)


def fill_from_text(board: StatedBoard, lines: list[str]) -> StatedBoard:
    lines = as_typed(lines)
    classified = list(map(classify, lines))
    reader = _Reader(board, {line.pile_mark for line in classified} - {""})
    for number, (written, line) in enumerate(zip(lines, classified, strict=True), board.line):
        try:
            reader.read(line, written, number)
        except InputError as error:
            is_lost = ":" not in written and not board.piles
            advice = " (put # and a space before a title)" * is_lost
            raise InputError(f"line {number}: {error}{board.doubt or advice}") from None
    board.face_down = reader.face_down if reader.has_marks else None
    return board


class _Reader:
    def __init__(self, board: StatedBoard, pile_marks: set[str]) -> None:
        self._board, self._pile_marks = board, pile_marks
        self.face_down: list[int] = []
        self.has_marks = False
        # Freecell Solver's sections come first, a line each, and bare piles may follow them.
        self._bare_piles_follow = False
        self._seen: set[str] = set()
        self._first_pile = 1
        self._continued: str | None = None  # The section that an unlabelled line belongs to.

    def read(self, line: TextLine, written: str, number: int) -> None:
        board, kind = self._board, line.kind
        remark = line.comment and line.text.endswith(":") and words_of(line.comment)
        if remark and all(map(is_card, remark)):
            raise InputError("a single # starts a comment: write ## for a face-down card")
        if kind == "id":
            self._note("id")
            board.id = line.rest
        elif kind == "rule":
            board.add(line.label, line.rest)
        elif not (board.piles or self._continued) and self._may_be_a_title(line):
            board.add(*statement_in(line.text or written))
            if any(map(is_card, words_of(line.text))):
                board.doubt = f" (line {number} was read as a title)"
        elif kind == "section" and line.tidy:
            self._open(line.label)
            getattr(board, line.label).extend(line.tidy[0])
        elif kind == "section":
            self._start_section(line.label, line.rest)
        elif kind == "pile":
            self._check_number(line.label)
            self._add_pile(line)
        elif kind == "bare" and self._continued and not self._bare_piles_follow:
            self._extend(self._continued, line.rest)
        elif kind == "bare":
            self._add_pile(line)
            board.unlabelled = True

    def _may_be_a_title(self, line: TextLine) -> bool:
        # `:-)` and `[24]` are titles, unless the piles are labelled in that way.
        is_stray = line.kind == "pile" and line.text[0] in {":", "["} - self._pile_marks
        return line.kind == "blank" or is_stray or line.is_wordy

    def _note(self, label: str) -> None:
        if label in self._seen:
            raise InputError(f"{label} is given twice")
        self._seen.add(label)

    def _check_number(self, label: str) -> None:
        if label and not int(label) and not self._board.piles:
            self._first_pile = 0
            self._board.notice = "The board counts its piles from 0, but moves count them from 1."
        if label and int(label) != (expected := len(self._board.piles) + self._first_pile):
            raise InputError(f"expected pile {expected}, not {label}")

    def _start_section(self, label: str, rest: str) -> None:
        name = SECTIONS.get(label, label)
        if label in OTHER_LABELS or any(map(SUIT_AND_RANK.fullmatch, words_of(rest))):
            self._bare_piles_follow |= not (self._board.piles or self._pile_marks)
        if name == "game":
            self._board.games.append(game_from_json(rest.strip(" \t,;")))
        elif name != "freecells":
            self._open(name)
            if name == "stock" and (count := UNKNOWN_COUNT.fullmatch(rest)):
                self._board.stock += [UNKNOWN] * min(int(count[1]), ALL_CARDS + 1)
            else:
                self._extend(name, rest)
        elif words_of(rest):
            raise InputError("these games have no free cells, so that line must be empty")

    def _open(self, section: str) -> None:
        self._note(section)
        self._continued = section
        self._board.has_stock |= section == "stock"

    def _extend(self, name: str, text: str) -> None:
        board, words = self._board, words_of(text)
        if name == "foundations":
            board.foundations += cards_from(list(filter(None, map(_top_card, words))), name)
        elif name == "stock":
            board.stock += cards_from(list(map(unbracketed, words)), name)
        else:
            board.waste += cards_from(words, name)

    def _add_pile(self, line: TextLine) -> None:
        if line.tidy:
            self._place_pile(list(line.tidy[0]), line.tidy[1])
            return
        where, text = f"pile {len(self._board.piles) + self._first_pile}", line.rest
        if text.count("|") > 1:
            raise InputError(f"{where}: {quoted(text.strip())} has more than one |")
        under, bar, over = text.rpartition("|")
        hidden, rest = words_of(under), words_of(over)
        pile = cards_from(list(map(unbracketed, hidden + rest)), where)
        self._place_pile(pile, len(hidden) if bar else None, _bracketed_count(rest, where))

    def _place_pile(self, pile: list[Card], before_bar: int | None, bracketed: int = 0) -> None:
        count = bracketed + (before_bar or leading_unknowns(pile[bracketed:]))
        self.face_down.append(count)
        self.has_marks |= before_bar is not None or count > 0
        self._board.piles.append(pile)
        self._continued, self._bare_piles_follow = None, False


def _bracketed_count(words: list[str], where: str) -> int:
    """The cards up to the last bracketed one, none of which may be face up."""
    count = max((n for n, word in enumerate(words, 1) if unbracketed(word) != word), default=0)
    for word in words[:count]:
        if unbracketed(word) == word and word not in ("##", "??"):
            raise InputError(
                f"{where}: {quoted(word)} is face up under the face-down "
                f"{quoted(words[count - 1])}: write a pile bottom card first"
            )
    return count


def _top_card(word: str) -> str:
    match = SUIT_AND_RANK.fullmatch(word)
    return word if match is None else "" if match[2] == "0" else match[2] + match[1]
