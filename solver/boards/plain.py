"""The board that a person types, or Freecell Solver writes. docs/formats.md describes it."""

import functools
import re
from collections.abc import Iterable
from typing import NamedTuple

from solver.boards.drawn import HEADING, as_typed
from solver.boards.stated import (
    NAMING_LINE,
    StatedBoard,
    cards_from,
    game_from_json,
    game_in_title,
    rule_in,
    statement_in,
)
from solver.errors import InputError, quoted
from solver.game.cards import ALL_CARDS, UNKNOWN, Card, card_name, parse_card
from solver.game.position import Position
from solver.game.rules import MAX_PILES
from solver.game.view import NotGiven, leading_unknowns

_LABELLED = re.compile(
    r"(?:(?P<name>game|stock|waste|foundations?|talon|founds|freecells)(?:\s*[:=,;\t]|\s|$)"
    r"|(?:(?:pile|column|col|tableau|stack)\s*|\[(?=[0-9]+]))?(?P<pile>[0-9]{1,3})]?"
    r"(?:\s*[:.),;]|\s|$)|:)(?P<rest>.*)",
    re.IGNORECASE,
)
_ID = re.compile(r"\s*id\s*[:=](.*)", re.IGNORECASE)
_UNKNOWN_COUNT = re.compile(r"[\s,;]*([0-9]{1,3})(?:\s+(?:unknown|cards?))*[\s,;]*", re.IGNORECASE)
_UNKNOWN_RUN = re.compile(r"(?:##|\?\?) ?[x*\u00d7] ?([0-9]{1,3})\b", re.IGNORECASE)
_COMMENT = re.compile(r"(?<![^\s])#(?:\s|$)")
_NOTHING = ("-", "--", "empty", "none")
# Freecell Solver's labels, and its foundations: `C-5` is topped by 5C, and `H-0` is not started.
_OTHER_LABELS = {"talon": "stock", "founds": "foundations", "freecells": "freecells"}
_SUIT_AND_RANK = re.compile(r"([CSHD])-(1[0-3]|[0-9ATJQK])", re.IGNORECASE)
_SECTIONS = _OTHER_LABELS | {"foundation": "foundations"}
_TIDY_LABELS = {"stock", "waste", "foundations", *map(str, range(MAX_PILES + 1))}
_RECENT_LINES = 256  # A line in a file of deals is skimmed, and soon after read.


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
    reader = _Reader(board, lines)
    for number, line in enumerate(lines, board.line):
        try:
            reader.read(line, number)
        except InputError as error:
            advice = " (put # and a space before a title)" * (":" not in line and not board.piles)
            raise InputError(f"line {number}: {error}{board.doubt or advice}") from None
    board.face_down = reader.face_down if reader.has_marks else None
    return board


@functools.lru_cache(maxsize=_RECENT_LINES)
def skim(line: str) -> tuple[str | None, int]:
    """A line's label and how many cards it has. Wordy lines are a `title`."""
    if row := _tidy_row(line):
        return row.label if row.pile is None or row.pile < 2 else None, len(row.cards)
    if _ID.match(line) or HEADING.match(line):
        return "id" if _ID.match(line) else "drawing", 0
    if NAMING_LINE.match(line):
        return "game", 0
    content = _COMMENT.split(line.replace('"', " "))[0].strip()
    if not content.strip(",;\t -="):
        return "title" if "#" in line and game_in_title(line) else None, 0
    if rule := rule_in(content):
        return f"rule {rule[0]}", 0
    match = _LABELLED.fullmatch(content)
    if _is_title(content, match) or re.fullmatch(r"\[[0-9]+]", content):
        return "title", 0
    cards = sum(map(_is_card, _words((match["rest"] if match else content).replace("|", " "))))
    if match and (name := (match["name"] or "").lower()):
        return _SECTIONS.get(name, name), cards
    return str(int(match["pile"])) if match and int(match["pile"] or 2) < 2 else None, cards


class _Row(NamedTuple):
    label: str
    pile: int | None
    cards: tuple[Card, ...]
    before_bar: int | None


@functools.lru_cache(maxsize=_RECENT_LINES)
def _tidy_row(line: str) -> _Row | None:
    """A label, a colon and nothing but cards. Most lines are so, and need no closer look."""
    label, colon, rest = line.partition(":")
    if not colon or label not in _TIDY_LABELS:
        return None
    pile = int(label) if label.isdigit() else None
    under, bar, over = ("", "", rest) if pile is None else rest.rpartition("|")
    hidden = under.split()
    try:
        cards = tuple(map(parse_card, hidden + over.split()))
    except InputError:
        return None
    return _Row(label, pile, cards, len(hidden) if bar else None)


def _pile_label(line: str) -> str:
    """The first character of the label before a pile's cards, if the line has one."""
    match = _LABELLED.fullmatch(line)
    if match and not match["name"] and _words(match["rest"]) and _mostly_cards(match["rest"]):
        return line[0]
    return ""


def _without_comment(line: str) -> str:
    """A comment is `#` and a space; `##` is a card."""
    content, *comments = (part.strip() for part in _COMMENT.split(line))
    remark = _words(" ".join(comments))
    if content.endswith(":") and remark and all(map(_is_card, remark)):
        raise InputError("a single # starts a comment: write ## for a face-down card")
    return content


class _Reader:
    def __init__(self, board: StatedBoard, lines: list[str]) -> None:
        self._board, self._lines = board, lines
        self.face_down: list[int] = []
        self.has_marks = False
        # Freecell Solver's sections come first, a line each, and bare piles may follow them.
        self._bare_piles_follow = False
        self._seen: set[str] = set()
        self._first_pile = 1
        self._continued: str | None = None  # The section that an unlabelled line belongs to.

    @functools.cached_property
    def _pile_labels(self) -> set[str]:
        return {_pile_label(line.strip('" \t')) for line in self._lines} - {""}

    def read(self, written: str, number: int) -> None:
        if (row := _tidy_row(written)) is None:
            self._read_closely(written, number)
        elif row.pile is None:
            self._open(row.label)
            getattr(self._board, row.label).extend(row.cards)
        else:
            self._check_number(row.label)
            self._place_pile(list(row.cards), row.before_bar)

    def _read_closely(self, written: str, number: int) -> None:
        board = self._board
        if named := _ID.match(written):
            self._note("id")
            board.id = re.split(r"\s#(?:\s|$)", named[1].strip())[0].strip()
            return
        line = _without_comment(written.replace('"', " "))
        match = _LABELLED.fullmatch(line)
        is_blank = not (line.strip(",;\t -=") or line in _NOTHING)
        # `:-)` and `[24]` are titles, unless the piles are labelled in that way.
        is_stray = match and line[0] in ":[" and line[0] not in self._pile_labels
        started = board.piles or self._continued
        if rule := rule_in(line):
            board.add(*rule)
        elif not started and (is_blank or is_stray or _is_title(line, match)):
            board.add(*statement_in(line or written))
            if any(map(_is_card, _words(line))):
                board.doubt = f" (line {number} was read as a title)"
        elif match and match["name"]:
            self._start_section(match["name"].lower(), match["rest"])
        elif match:
            self._check_number(match["pile"])
            self._add_pile(match["rest"])
        elif self._continued and not (is_blank or self._bare_piles_follow):
            self._extend(self._continued, line)
        elif not is_blank:
            self._add_pile(line)
            board.unlabelled = True

    def _note(self, label: str) -> None:
        if label in self._seen:
            raise InputError(f"{label} is given twice")
        self._seen.add(label)

    def _check_number(self, label: str | None) -> None:
        if label and not int(label) and not self._board.piles:
            self._first_pile = 0
            self._board.notice = "The board counts its piles from 0, but moves count them from 1."
        if label and int(label) != (expected := len(self._board.piles) + self._first_pile):
            raise InputError(f"expected pile {expected}, not {label}")

    def _start_section(self, label: str, rest: str) -> None:
        name = _SECTIONS.get(label, label)
        if label in _OTHER_LABELS or any(map(_SUIT_AND_RANK.fullmatch, _words(rest))):
            self._bare_piles_follow |= not (self._board.piles or self._pile_labels)
        if name == "game":
            self._board.games.append(game_from_json(rest.strip(" \t,;")))
        elif name != "freecells":
            self._open(name)
            if name == "stock" and (count := _UNKNOWN_COUNT.fullmatch(rest)):
                self._board.stock += [UNKNOWN] * min(int(count[1]), ALL_CARDS + 1)
            else:
                self._extend(name, rest)
        elif _words(rest):
            raise InputError("these games have no free cells, so that line must be empty")

    def _open(self, section: str) -> None:
        self._note(section)
        self._continued = section
        self._board.has_stock |= section == "stock"

    def _extend(self, name: str, text: str) -> None:
        board, words = self._board, _words(text)
        if name == "foundations":
            board.foundations += cards_from(list(filter(None, map(_top_card, words))), name)
        elif name == "stock":
            board.stock += cards_from(list(map(_unbracketed, words)), name)
        else:
            board.waste += cards_from(words, name)

    def _add_pile(self, text: str) -> None:
        where = f"pile {len(self._board.piles) + self._first_pile}"
        if text.count("|") > 1:
            raise InputError(f"{where}: {quoted(text.strip())} has more than one |")
        under, bar, over = text.rpartition("|")
        hidden, rest = _words(under), _words(over)
        pile = cards_from(list(map(_unbracketed, hidden + rest)), where)
        self._place_pile(pile, len(hidden) if bar else None, _bracketed_count(rest, where))

    def _place_pile(self, pile: list[Card], before_bar: int | None, bracketed: int = 0) -> None:
        count = bracketed + (before_bar or leading_unknowns(pile[bracketed:]))
        self.face_down.append(count)
        self.has_marks |= before_bar is not None or count > 0
        self._board.piles.append(pile)
        self._continued, self._bare_piles_follow = None, False


def _words(text: str) -> list[str]:
    text = _UNKNOWN_RUN.sub(lambda run: " ##" * min(int(run[1]), ALL_CARDS + 1), text)
    words = text.replace(",", " ").replace(";", " ").split()
    return [word for word in words if word.lower() not in _NOTHING]


@functools.lru_cache(maxsize=1024)
def _unbracketed(word: str) -> str:
    """`<KC>` and `[KC]` are a face-down KC."""
    return word[1:-1] if word[:1] + word[-1:] in ("<>", "[]") else word


def _bracketed_count(words: list[str], where: str) -> int:
    """The cards up to the last bracketed one, none of which may be face up."""
    count = max((n for n, word in enumerate(words, 1) if _unbracketed(word) != word), default=0)
    for word in words[:count]:
        if _unbracketed(word) == word and word not in ("##", "??"):
            raise InputError(
                f"{where}: {quoted(word)} is face up under the face-down "
                f"{quoted(words[count - 1])}: write a pile bottom card first"
            )
    return count


def _top_card(word: str) -> str:
    match = _SUIT_AND_RANK.fullmatch(word)
    return word if match is None else "" if match[2] == "0" else match[2] + match[1]


def _is_title(line: str, match: re.Match[str] | None) -> bool:
    """Words before the board. A pile with mistyped cards must not pass for a title."""
    if match is None:
        return not _mostly_cards(line)
    name, rest = (match["name"] or "").lower(), match["rest"]
    label = line[: match.start("rest")].strip()
    if name == "game":  # "Game night" is a title, and "game indian" and "game: x" are not.
        return label.lower() == name and not (game_in_title(rest) or "=" in rest)
    if name.startswith("found") and any(map(_SUIT_AND_RANK.fullmatch, _words(rest))):
        return False
    is_count = bool(name and _UNKNOWN_COUNT.fullmatch(rest))
    if name in _OTHER_LABELS and not is_count:
        return line.lower() == name or not _mostly_cards(rest)
    if (name or int(match["pile"] or 0) == 1) and (label.endswith(":") or is_count):
        return False
    return not _mostly_cards(rest)


def _mostly_cards(text: str) -> bool:
    """A card typed suit first, such as `CK`, counts too."""
    words = _words(text.replace("|", " "))
    cards = sum(_is_card(word) or _is_card(word[::-1]) for word in words)
    return 2 * cards > len(words) or not words


@functools.lru_cache(maxsize=1024)
def _is_card(word: str) -> bool:
    try:
        parse_card(_unbracketed(word))
    except InputError:
        return False
    return True
