"""What one line of a text board is, as far as that can be told without its neighbours."""

import functools
import re
from typing import Literal, NamedTuple, TypeAlias

from solver.boards.drawn import HEADING
from solver.boards.stated import NAMING_LINE, game_in_title, rule_in
from solver.errors import InputError
from solver.game.cards import ALL_CARDS, Card, parse_card
from solver.game.rules import MAX_PILES

_LABELLED = re.compile(
    r"(?:(?P<name>game|stock|waste|foundations?|talon|founds|freecells)(?:\s*[:=,;\t]|\s|$)"
    r"|(?:(?:pile|column|col|tableau|stack)\s*|\[(?=[0-9]+]))?(?P<pile>[0-9]{1,3})]?"
    r"(?:\s*[:.),;]|\s|$)|:)(?P<rest>.*)",
    re.IGNORECASE,
)
_ID = re.compile(r"\s*id\s*[:=](.*)", re.IGNORECASE)
UNKNOWN_COUNT = re.compile(r"[\s,;]*([0-9]{1,3})(?:\s+(?:unknown|cards?))*[\s,;]*", re.IGNORECASE)
_UNKNOWN_RUN = re.compile(r"(?:##|\?\?) ?[x*\u00d7] ?([0-9]{1,3})\b", re.IGNORECASE)
_COMMENT = re.compile(r"(?<![^\s])#(?:\s|$)")  # `#` and a space, since `##` is a card.
_NOTHING = ("-", "--", "empty", "none")
# Freecell Solver's labels, and its foundations: `C-5` is topped by 5C, and `H-0` is not started.
OTHER_LABELS = {"talon": "stock", "founds": "foundations", "freecells": "freecells"}
SUIT_AND_RANK = re.compile(r"([CSHD])-(1[0-3]|[0-9ATJQK])", re.IGNORECASE)
SECTIONS = OTHER_LABELS | {"foundation": "foundations"}
_TIDY_LABELS = {"stock", "waste", "foundations", *map(str, range(MAX_PILES + 1))}

Kind: TypeAlias = Literal["id", "rule", "section", "pile", "bare", "blank"]


class TextLine(NamedTuple):
    kind: Kind
    label: str  # A rule's key, a section's name or a pile's number.
    rest: str  # What follows the label.
    landmark: str | None  # Its name, if it can show where one board ends and the next begins.
    card_count: int = 0
    text: str = ""  # Without quotes or comments.
    comment: str = ""
    is_wordy: bool = False  # It is a title, if it comes before the cards.
    pile_mark: str = ""  # The first character of a pile's label, if cards follow that.
    tidy: tuple[tuple[Card, ...], int | None] | None = None  # Its cards, and how many precede `|`.


@functools.lru_cache(maxsize=256)  # A file's lines are split into boards, and soon after read.
def classify(written: str) -> TextLine:
    if line := _tidy_line(written):
        return line
    if named := _ID.match(written):
        return TextLine("id", "id", re.split(r"\s#(?:\s|$)", named[1].strip())[0].strip(), "id")

    text, *comments = (part.strip() for part in _COMMENT.split(written.replace('"', " ")))
    match, is_empty = _LABELLED.fullmatch(text), not text.strip(",;\t -=")
    is_wordy = not is_empty and _is_title(text, match)
    kind: Kind = "blank" if is_empty and text not in _NOTHING else "bare"
    label, rest = "", text
    if rule := rule_in(text):
        kind, (label, rest) = "rule", rule
    elif match:
        kind, rest = "section" if match["name"] else "pile", match["rest"]
        label = (match["name"] or match["pile"] or "").lower()

    landmark, count = None, 0
    if HEADING.match(written):
        landmark = "drawing"
    elif NAMING_LINE.match(written):
        landmark = "game"
    elif rule:
        landmark = f"rule {label}"
    elif is_empty:
        landmark = "title" if "#" in written and game_in_title(written) else None
    elif is_wordy or re.fullmatch(r"\[[0-9]+]", text):
        landmark = "title"
    else:
        landmark, count = _landmark(label), sum(map(is_card, words_of(rest.replace("|", " "))))

    # The mark is judged with any comment left in, so a mostly wordy line sets none.
    whole = _LABELLED.fullmatch(written.strip('" \t'))
    has_cards = whole and not whole["name"] and words_of(whole["rest"])
    mark = whole[0][0] if whole and has_cards and _mostly_cards(whole["rest"]) else ""
    return TextLine(kind, label, rest, landmark, count, text, " ".join(comments), is_wordy, mark)


def _tidy_line(written: str) -> TextLine | None:
    """A label, a colon and nothing but cards. Most lines are so, and need no closer look."""
    label, colon, rest = written.partition(":")
    if not colon or label not in _TIDY_LABELS:
        return None
    kind: Kind = "pile" if label.isdigit() else "section"
    under, bar, over = rest.rpartition("|") if kind == "pile" else ("", "", rest)
    hidden = under.split()
    try:
        cards = tuple(map(parse_card, hidden + over.split()))
    except InputError:
        return None
    mark = label[0] if kind == "pile" and (cards or bar) else ""
    tidy = cards, len(hidden) if bar else None
    return TextLine(kind, label, rest, _landmark(label), len(cards), written, "", False, mark, tidy)


def _landmark(label: str) -> str | None:
    """Of the piles, only the first is one."""
    if label.isdigit():
        return str(int(label)) if int(label) < 2 else None
    return SECTIONS.get(label, label) or None


def words_of(text: str) -> list[str]:
    text = _UNKNOWN_RUN.sub(lambda run: " ##" * min(int(run[1]), ALL_CARDS + 1), text)
    words = text.replace(",", " ").replace(";", " ").split()
    return [word for word in words if word.lower() not in _NOTHING]


@functools.lru_cache(maxsize=1024)
def unbracketed(word: str) -> str:
    """`<KC>` and `[KC]` are a face-down KC."""
    return word[1:-1] if word[:1] + word[-1:] in ("<>", "[]") else word


def _is_title(line: str, match: re.Match[str] | None) -> bool:
    """Words before the board. A pile with mistyped cards must not pass for a title."""
    if match is None:
        return not _mostly_cards(line)
    name, rest = (match["name"] or "").lower(), match["rest"]
    label = line[: match.start("rest")].strip()
    if name == "game":  # "Game night" is a title, and "game indian" and "game: x" are not.
        return label.lower() == name and not (game_in_title(rest) or "=" in rest)
    if name.startswith("found") and any(map(SUIT_AND_RANK.fullmatch, words_of(rest))):
        return False
    is_count = bool(name and UNKNOWN_COUNT.fullmatch(rest))
    if name in OTHER_LABELS and not is_count:
        return line.lower() == name or not _mostly_cards(rest)
    if (name or int(match["pile"] or 0) == 1) and (label.endswith(":") or is_count):
        return False
    return not _mostly_cards(rest)


def _mostly_cards(text: str) -> bool:
    """A card typed suit first, such as `CK`, counts too."""
    words = words_of(text.replace("|", " "))
    cards = sum(is_card(word) or is_card(word[::-1]) for word in words)
    return 2 * cards > len(words) or not words


@functools.lru_cache(maxsize=1024)
def is_card(word: str) -> bool:
    try:
        parse_card(unbracketed(word))
    except InputError:
        return False
    return True
