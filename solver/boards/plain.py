"""The board that a person types. docs/formats.md describes it."""

import re
from collections.abc import Iterable

from solver.boards.draft import Draft, cards_from, leading_unknowns
from solver.errors import InputError, quoted
from solver.game.cards import ALL_CARDS, UNKNOWN, Card, card_name, parse_card
from solver.game.position import Position
from solver.game.rules import parse_game

_LABELLED = re.compile(
    r"(?:(?P<name>game|stock|waste|foundations?)(?:\s*[:=,;\t]|\s|$)"
    r"|(?:pile\s*)?(?P<pile>[0-9]{1,3})(?:\s*[:.),;]|\s|$))(?P<rest>.*)",
    re.IGNORECASE,
)
_UNKNOWN_COUNT = re.compile(r"[\s,;]*([0-9]{1,3})(?:\s+(?:unknown|cards?))*[\s,;]*", re.IGNORECASE)
_NOTHING = ("-", "--", "empty", "none")


def position_to_text(position: Position) -> str:
    def row(label: object, cards: Iterable[Card], face_down: int = 0) -> str:
        names = [card_name(card) for card in cards]
        if face_down:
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
    return "\n".join(lines)


def draft_from_text(text: str) -> Draft:
    reader = _Reader()
    for number, line in enumerate(text.splitlines(), 1):
        try:
            content = _without_comment(line.replace('"', " "))
            if content.strip(",;\t -=") or content in _NOTHING:
                reader.read(content, number)
        except InputError as error:
            raise InputError(f"line {number}: {error}{reader.draft.doubt}") from None
    reader.draft.stock_may_be_a_pile = reader.has_unlabelled_pile and "stock" not in reader.seen
    return reader.draft


def _without_comment(line: str) -> str:
    """A comment is `#` and a space; `##` is a card."""
    content, *comments = (part.strip() for part in re.split(r"(?<![^\s])#(?:\s|$)", line))
    remark = _words(" ".join(comments))
    if content.endswith(":") and remark and all(map(_is_card, remark)):
        raise InputError("a single # starts a comment: write ## for a face-down card")
    return content


class _Reader:
    def __init__(self) -> None:
        self._face_down: list[int] = []
        self.draft = Draft(face_down=self._face_down)
        self._sections = {
            "stock": self.draft.stock,
            "waste": self.draft.waste,
            "foundation": self.draft.foundation_tops,
        }
        self.seen: list[str] = []
        self.has_unlabelled_pile = False
        self._continued: str | None = None  # The section that an unlabelled line belongs to.

    def read(self, line: str, number: int) -> None:
        match = _LABELLED.fullmatch(line)
        started = self.draft.piles or self._continued
        if not started and _is_title(line, match):
            if any(map(_is_card, _words(line))):
                self.draft.doubt = f" (line {number} was read as a title)"
            return
        if match is None and self._continued:
            self._extend(self._continued, line)
        elif match is None:
            self._add_pile(line)
            self.has_unlabelled_pile = True
        elif match["pile"]:
            if int(match["pile"]) != len(self.draft.piles) + 1:
                raise InputError(f"expected pile {len(self.draft.piles) + 1}, not {match['pile']}")
            self._add_pile(match["rest"])
        else:
            self._start_section(match["name"].lower().removesuffix("s"), match["rest"])

    def _start_section(self, name: str, rest: str) -> None:
        if name in self.seen:
            raise InputError(f"{name} is given twice")
        self.seen.append(name)
        if name == "game":
            self.draft.rules = parse_game(rest.strip(" \t,;"))
            return
        self._continued = name
        if name == "stock" and (count := _UNKNOWN_COUNT.fullmatch(rest)):
            self.draft.stock += [UNKNOWN] * min(int(count[1]), ALL_CARDS + 1)
        else:
            self._extend(name, rest)

    def _extend(self, name: str, text: str) -> None:
        self._sections[name] += cards_from(_words(text), name)

    def _add_pile(self, text: str) -> None:
        where = f"pile {len(self.draft.piles) + 1}"
        if text.count("|") > 1:
            raise InputError(f"{where}: {quoted(text.strip())} has more than one |")
        under, _, over = text.rpartition("|")
        hidden = cards_from(_words(under), where)
        pile = hidden + cards_from(_words(over), where)
        self.draft.piles.append(pile)
        self._face_down.append(len(hidden) or leading_unknowns(pile))
        self._continued = None


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\s,;]+", text) if word.lower() not in _NOTHING]


def _is_title(line: str, match: re.Match[str] | None) -> bool:
    """Words before the board. A pile with mistyped cards must not pass for a title."""
    if match is None:
        return not _mostly_cards(line)
    name, rest = (match["name"] or "").lower(), match["rest"]
    label = line[: match.start("rest")].strip()
    if name == "game":  # "Game night" is a title, and "game indian" and "game: x" are not.
        return label.lower() == name and not _is_game(rest)
    if name or int(match["pile"]) == 1:
        is_count = bool(name and _UNKNOWN_COUNT.fullmatch(rest))
        if label.endswith(":") or is_count or not _words(rest):
            return False
    return not _mostly_cards(rest)


def _mostly_cards(text: str) -> bool:
    """A card typed suit first, such as `CK`, counts too."""
    words = _words(text.replace("|", " "))
    cards = sum(_is_card(word) or _is_card(word[::-1]) for word in words)
    return 2 * cards > len(words) or not words


def _is_game(text: str) -> bool:
    try:
        parse_game(text)
    except InputError:
        return "=" in text
    return True


def _is_card(word: str) -> bool:
    try:
        parse_card(word)
    except InputError:
        return False
    return True
