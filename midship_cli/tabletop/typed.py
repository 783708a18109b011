"""A line typed in the terminal game, as the commands that it holds."""

import re
from collections.abc import Collection
from typing import NamedTuple

from solver import InputError
from solver.errors import quoted
from solver.game.cards import parse_card

MOST_REPEATS = 1_000
_COUNTED = ("u", "undo", "r", "redo")  # `u 5` is five of them, while `d 5` is two commands.
_PLACE = r"(?:w|f|[0-9]+)"
_RUN = re.compile(r"[0-9]+[- ][0-9]+:[0-9]+")
_TIMES = re.compile(r"(.*?)[x*\u00d7]([0-9]{1,9})")


class Command(NamedTuple):
    word: str  # One of the game's words, a source, or a source and a target such as `3-7:4`.
    times: int = 1


def read_commands(line: str, words: Collection[str]) -> list[Command]:
    """The whole line is understood, or none of it is."""
    text = " ".join(line.lower().split())
    if text in words:
        return [Command(text)]
    text = re.sub(" ?: ?", ":", text)
    two_places = re.fullmatch(rf"{_PLACE} {_PLACE}", text) and not text.endswith("w")
    if two_places or _RUN.fullmatch(text):
        return [Command(text.replace(" ", "-"))]
    text = re.sub(r" ?- ?", "-", re.sub(r"(?<![a-z0-9])([x*\u00d7]) (?=[0-9])", r"\1", text))
    commands: list[Command] = []
    for token in re.findall(r"[^\s,;]+", text):
        repeat = _TIMES.fullmatch(token)
        may_count = commands and commands[-1] in map(Command, _COUNTED)
        if may_count and re.fullmatch("[0-9]{1,9}", token):
            commands[-1] = Command(commands[-1].word, int(token))
        elif repeat and (repeat[1] or commands):
            commands.append(Command(repeat[1] or commands.pop().word, int(repeat[2])))
        else:
            commands.append(Command(token))
    for word, times in commands:
        _check_word(word, words)
        if not 1 <= times <= MOST_REPEATS:
            raise InputError(f"a command can be repeated from 1 to {MOST_REPEATS:,} times")
    return commands


def _check_word(word: str, words: Collection[str]) -> None:
    source, dash, target = word.partition("-")
    try:
        if word not in words and not re.fullmatch(_PLACE, source):
            parse_card(source)
        if dash and not (re.fullmatch(_PLACE, target) or _RUN.fullmatch(word)):
            raise InputError(target)
    except InputError:
        raise InputError(
            f"{quoted(word)} is not a move, a pile or a card; type ? for help"
        ) from None
