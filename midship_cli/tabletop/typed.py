"""A line typed in the terminal game: the commands that it holds, and the moves that they mean."""

import re
from collections.abc import Collection
from typing import NamedTuple

from solver import IllegalMoveError, InputError, Move, Position, parse_move
from solver.errors import quoted
from solver.game.cards import UNKNOWN, card_name, parse_card
from solver.game.moves import FOUNDATION, WASTE, place_in_words
from solver.play.aids import move_run, moved_as_one, quick_moves

MOST_REPEATS = 1_000
QUIT, UNDO = ("q", "quit", "exit"), ("u", "undo")
_COUNTED = (*UNDO, "r", "redo")  # `u 5` is five of them, while `d 5` is two commands.
_PLACE = r"(?:w|f|[0-9]+)"
_RUN = re.compile(r"[0-9]+[- ][0-9]+:[0-9]+")
_TIMES = re.compile(r"(.*?)[x*\u00d7]([0-9]{1,9})")


class WhichCardError(InputError):
    """Either of two twins could be meant. The message asks which."""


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


def moves_named(position: Position, word: str) -> list[Move]:
    """`3-7` is that move, and `3` or `7H` a quick move. A card under a run takes the run along."""
    name, dash, destination = word.partition("-")
    places = {str(pile + 1): pile for pile in range(len(position.piles))} | {"w": WASTE}
    if dash and re.fullmatch(r"w|f|[0-9]+", name):
        if (move := parse_move(word)).cards == 1:
            return [move]
        moved_as_one(position, move)  # It says why, if those cards are no run or do not fit.
        return move_run(position, move.source, move.cards, move.target)
    if re.fullmatch(r"w|f|[0-9]+", name) and name not in places:
        raise InputError(f"{quoted(name)} is not a move, a pile or a card; type ? for help")
    target = parse_move(f"w-{destination}").target if dash else None
    sources = [(places[name], 1)] if name in places else _holders(position, parse_card(name))
    ways, refusals = {}, []
    for source, count in sources:
        try:
            ways[source, count] = _moves_from(position, source, count, target)
        except IllegalMoveError as refusal:
            refusals.append(refusal)
    if len(ways) > 1:
        choices = ", or ".join(_choice(*holder, moves) for holder, moves in ways.items())
        raise WhichCardError(f"Which {card_name(parse_card(name))}? Type {choices}")
    if not ways:
        raise refusals[0]
    return ways.popitem()[1]


def _choice(source: int, count: int, moves: list[Move]) -> str:
    """A run ends where its last move does."""
    move = Move(source, moves[-1].target, count) if moves[1:] else moves[0]
    return f"{move} for the one on {place_in_words(source)}"


def _holders(position: Position, card: int) -> list[tuple[int, int]]:
    """Each place where a copy is on top or in the top run, and the cards that would move."""
    runs = {pile: position.run_on(pile) for pile in range(len(position.piles))}
    runs[WASTE] = position.waste[-1:]
    found = [(place, len(run) - run.index(card)) for place, run in runs.items() if card in run]
    if card == UNKNOWN or not found:
        raise InputError(
            f"{card_name(card)} is not on top of a pile or the waste, nor under an ordered run"
        )
    return sorted(found, key=lambda holder: holder[1])


def _moves_from(position: Position, source: int, count: int, target: int | None) -> list[Move]:
    if count > 1 and target == FOUNDATION:
        raise IllegalMoveError("that card is covered, and cards go home one at a time")
    if count > 1:
        return move_run(position, source, count, target)
    if target is not None:
        position.play(Move(source, target))
        return [Move(source, target)]
    if moves := [move for move in quick_moves(position) if move.source == source]:
        return moves
    if not (cards := position.cards_at(source)):
        raise IllegalMoveError(f"{place_in_words(source)} is empty")
    raise IllegalMoveError(
        f"neither {place_in_words(FOUNDATION)} nor a pile takes {card_name(cards[-1])}"
    )
