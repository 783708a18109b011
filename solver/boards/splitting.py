"""Finding the boards in a file: where its JSON starts, or where each text board ends."""

import re
from collections.abc import Iterable, Iterator

from solver.boards.lines import classify
from solver.errors import InputError
from solver.game.cards import ALL_CARDS

_SAVED_GAME = "it is a game saved by {}, which midship cannot read: type it as a text board"
# JSON may follow a few lines of title. `[My deals]` is such a title, and `[1] KC` a pile.
_JSON = re.compile(
    r"""((?:\s*+\S[^\r\n]*+[\r\n]){0,5}?)\s*+(?:\{|\[\s*(?:[][{"]|[0-9]+\s*(?:,|]\s*\Z)))"""
)
_KPAT = re.compile(r"<kpat-game|<!DOCTYPE kpat")
_OPENERS = ("title", "id", "game")
_HOUSE_RULE = re.compile("rule (?!.*left|draw)")  # A label that changes the game.
_MOST_LINES = 1_000


def check_file_name(name: str) -> None:
    if name.lower().endswith(".pso"):  # It is a pickle, so its contents never arrive as text.
        raise InputError(_SAVED_GAME.format("PySolFC"))


def cleaned(text: str) -> str:
    """Without Markdown's fences, or the BOMs that joining files leaves inside."""
    text = text.replace("\ufeff", "")
    return re.sub(r"(?m)^```\w*\r?$", "", text) if "```" in text else text


def split_off_titles(text: str) -> tuple[list[str], str]:
    """The lines above JSON, and that JSON with its line numbers kept. Both are empty for text."""
    if found := _JSON.match(text):
        return found[1].splitlines(), "\n" * found[1].count("\n") + text[found.end(1) :]
    if _KPAT.search(text):
        raise InputError(_SAVED_GAME.format("KPatience"))
    return [], ""


def split_boards(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """Each board's first line number, and its lines.

    A board ends where a label comes again, or a title, `id:` or `game:` follows its stock.
    """
    board: list[str] = []
    labels: set[str] = set()
    first = total = 0
    loose: dict[str, int] = {}  # Rules that could be meant for another board too, by first line.
    shared: set[str] | None = None  # The labels that every board has.
    for number, line in enumerate(lines, 1):
        classified = classify(line)
        label, cards = classified.landmark, classified.card_count
        opens = "stock" in labels if label in _OPENERS else label in labels
        if label == "drawing" or "drawing" in labels:  # Some of its own lines look like titles.
            opens = label in ("drawing", "id", "game")
        if total and (opens or (total >= ALL_CARDS and cards)):
            yield first, board
            shared = labels if shared is None else shared & labels
            board, labels, total = [], set(), 0
        if board or label or cards:
            first = first if board else number
            board.append(line)
            if label:
                labels.add(label)
            total += cards
            if label and _HOUSE_RULE.match(label) and (total or not labels & {"id", "game"}):
                loose.setdefault(label, number)
        if len(board) > _MOST_LINES:
            raise InputError(f"line {first}: no board ends within {_MOST_LINES:,} lines")
    if labels & {"id", "game"} and not total:
        raise InputError(f"line {first}: no board follows: `id:` and `game:` go first")
    for label in (each for each in loose if shared is not None and each not in shared & labels):
        raise InputError(
            f"line {loose[label]}: it is not clear which boards this rule is for: "
            "put it in each of them, just below the `game:` or `id:` line"
        )
    if total or labels - {"title"}:
        yield first, board
