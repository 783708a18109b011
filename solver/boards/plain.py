"""The board that a person types. docs/formats.md describes it."""

import re
from collections.abc import Iterable

from solver.boards import freecell_solver
from solver.boards.draft import Draft, cards_from, leading_unknowns
from solver.errors import InputError, quoted
from solver.game.cards import ALL_CARDS, UNKNOWN, Card, card_name, parse_card
from solver.game.position import Position
from solver.game.rules import parse_game

_LABELLED = re.compile(
    r"(?:(?P<name>game|stock|waste|foundations?|talon|founds|freecells)(?:\s*[:=,;\t]|\s|$)"
    r"|(?:pile\s*)?(?P<pile>[0-9]{1,3})(?:\s*[:.),;]|\s|$)|:)(?P<rest>.*)",
    re.IGNORECASE,
)
_UNKNOWN_COUNT = re.compile(r"[\s,;]*([0-9]{1,3})(?:\s+(?:unknown|cards?))*[\s,;]*", re.IGNORECASE)
_COMMENT = re.compile(r"(?<![^\s])#(?:\s|$)")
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


def draft_from_text(text: str, first_line: int = 1) -> Draft:
    lines = text.splitlines()
    reader = _Reader({_pile_label(line.strip('" \t')) for line in lines} - {""})
    for number, line in enumerate(lines, first_line):
        try:
            content = _without_comment(line.replace('"', " "))
            if content.strip(",;\t -=") or content in _NOTHING:
                reader.read(content, number)
        except InputError as error:
            raise InputError(f"line {number}: {error}{reader.draft.doubt}") from None
    reader.draft.stock_may_be_a_pile = reader.has_unlabelled_pile and "stock" not in reader.seen
    return reader.draft


def skim(line: str) -> tuple[str | None, int]:
    """A line's label and how many cards it has. Wordy lines are a `title`, and pile 1 is `1`."""
    content = _COMMENT.split(line.replace('"', " "))[0].strip()
    if not content.strip(",;\t -="):
        return None, 0
    match = _LABELLED.fullmatch(content)
    if _is_title(content, match):
        return "title", 0
    cards = sum(map(_is_card, _words((match["rest"] if match else content).replace("|", " "))))
    if match and match["name"]:
        name = match["name"].lower()
        return freecell_solver.SECTIONS.get(name, name.removesuffix("s")), cards
    return "1" if match and int(match["pile"] or 0) == 1 else None, cards


def _pile_label(line: str) -> str:
    """The number or bare colon before a pile's cards, if the line has one."""
    match = _LABELLED.fullmatch(line)
    if match and not match["name"] and _words(match["rest"]) and _mostly_cards(match["rest"]):
        return match["pile"] or ":"
    return ""


def _without_comment(line: str) -> str:
    """A comment is `#` and a space; `##` is a card."""
    content, *comments = (part.strip() for part in _COMMENT.split(line))
    remark = _words(" ".join(comments))
    if content.endswith(":") and remark and all(map(_is_card, remark)):
        raise InputError("a single # starts a comment: write ## for a face-down card")
    return content


class _Reader:
    def __init__(self, pile_labels: set[str]) -> None:
        self._pile_labels = pile_labels
        # Freecell Solver's sections come first, a line each, and bare piles may follow them.
        self._bare_piles_follow = False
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
        is_stray_colon = line.startswith(":") and ":" not in self._pile_labels
        if not started and (is_stray_colon or _is_title(line, match)):
            if any(map(_is_card, _words(line))):
                self.draft.doubt = f" (line {number} was read as a title)"
            return
        if match is None and self._continued and not self._bare_piles_follow:
            self._extend(self._continued, line)
        elif match is None:
            self._add_pile(line)
            self.has_unlabelled_pile = True
        elif match["pile"]:
            if int(match["pile"]) != len(self.draft.piles) + 1:
                raise InputError(f"expected pile {len(self.draft.piles) + 1}, not {match['pile']}")
            self._add_pile(match["rest"])
        elif match["name"]:
            self._start_section(match["name"].lower(), match["rest"])
        else:
            self._add_pile(match["rest"])

    def _start_section(self, label: str, rest: str) -> None:
        name = freecell_solver.SECTIONS.get(label, label.removesuffix("s"))
        if label in freecell_solver.SECTIONS or any(
            map(freecell_solver.is_foundation, _words(rest))
        ):
            self._bare_piles_follow |= not (self.draft.piles or self._pile_labels)
        if name == "freecells":
            if _words(rest):
                raise InputError("these games have no free cells, so that line must be empty")
            return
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
        words = _words(text)
        if name == "foundation":
            words = freecell_solver.foundation_tops(words)
        elif name == "stock":
            words = list(map(freecell_solver.unbracketed, words))
        self._sections[name] += cards_from(words, name)

    def _add_pile(self, text: str) -> None:
        where = f"pile {len(self.draft.piles) + 1}"
        if text.count("|") > 1:
            raise InputError(f"{where}: {quoted(text.strip())} has more than one |")
        under, _, over = text.rpartition("|")
        hidden, rest = _words(under), _words(over)
        pile = cards_from(list(map(freecell_solver.unbracketed, hidden + rest)), where)
        face_down = len(hidden) + freecell_solver.face_down_count(rest, where)
        self.draft.piles.append(pile)
        self._face_down.append(
            face_down if hidden else face_down + leading_unknowns(pile[face_down:])
        )
        self._continued = None
        self._bare_piles_follow = False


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
    if name.startswith("found") and any(map(freecell_solver.is_foundation, _words(rest))):
        return False
    if name in freecell_solver.SECTIONS and not _UNKNOWN_COUNT.fullmatch(rest):
        return line.lower() == name or not _mostly_cards(rest)
    if name or int(match["pile"] or 0) == 1:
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
        parse_card(freecell_solver.unbracketed(word))
    except InputError:
        return False
    return True
