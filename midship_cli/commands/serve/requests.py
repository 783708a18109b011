"""The requests that `serve` answers. docs/apps.md describes them."""

import json
from collections.abc import Iterator
from typing import Any, BinaryIO, NamedTuple

from midship_cli.system import machine
from solver import Adviser, InputError, Move, Position, ReplayError, Rules, deal, parse_line
from solver.boards import stated_in
from solver.boards.completing import complete
from solver.boards.json_formats import fill_from_json, load_json
from solver.boards.stated import StatedBoard, game_from_json
from solver.errors import quoted
from solver.game.deals import parse_seed
from solver.kernel.deadline import MAX_SECONDS
from solver.search.solving import MAX_BUDGET

Fields = dict[str, Any]

_MOST_BYTES = 2**20
_MOST_MOVES = 10_000
_ASKS = ("hint", "fair", "status", "review")
_KEYS = ("id", "ask", "board", "seed", "game", "moves", "budget", "seconds", "fair", "prove")


class Defaults(NamedTuple):
    """For a request that gives none."""

    game: Rules | None = None
    seconds: float | None = None


def lines_of(stream: BinaryIO) -> Iterator[bytes]:
    """Of a line that is too long, only enough to tell is kept."""
    while line := stream.readline(_MOST_BYTES + 1):
        rest = line
        while len(rest) > _MOST_BYTES and not rest.endswith(b"\n"):
            rest = stream.readline(_MOST_BYTES + 1)
        if line.strip() or len(line) > _MOST_BYTES:
            yield line


def answer(adviser: Adviser, line: bytes, usual: Defaults) -> Fields:
    """Whatever is wrong with a request, it gets an answer."""
    head: Fields = {"id": None}
    try:
        if len(line) > _MOST_BYTES:
            raise InputError("the request is too large: the limit is 1 MB")
        if not isinstance(request := load_json(line), dict):
            raise InputError("a request must be a JSON object")
        head["id"] = _repeatable(request.get("id"))
        return head | _ask(adviser, request, usual)
    except InputError as error:
        return head | {"error": str(error)}
    except ReplayError as error:
        return head | {"error": f"BUG, please report it: {error}"}
    except MemoryError:
        return head | {"error": "out of memory: try a smaller budget"}


def _ask(adviser: Adviser, request: Fields, usual: Defaults) -> Fields:
    if (ask := request.get("ask")) not in _ASKS:
        raise InputError(f'"ask" must be one of {", ".join(_ASKS)}')
    for key in (key for key in request if key not in _KEYS):
        raise InputError(f"{quoted(key)} is not a key of a request: use {', '.join(_KEYS)}")
    fair, prove = _flag(request, "fair"), _flag(request, "prove")
    if fair and ask in ("hint", "review"):
        raise InputError(f'"{ask}" uses hidden cards, so it cannot be "fair": ask "fair"')
    if prove and ask not in ("hint", "review"):
        raise InputError('"prove" goes with "hint" or "review"')
    position = _position(request, usual.game, fair or ask == "fair")
    moves, (budget, seconds) = _moves(request), _limits(request)
    seconds = seconds or (None if prove else usual.seconds)
    if ask == "status":
        return adviser.status(position, moves, fair=fair).as_json()
    if ask == "fair":
        return adviser.fair(position, moves, seconds=seconds).as_json()
    if budget:
        machine.prepare_search(budget)
    question = adviser.hint if ask == "hint" else adviser.review
    return question(position, moves, budget=budget, seconds=seconds, prove=prove).as_json()


def _flag(request: Fields, key: str) -> bool:
    if not isinstance(value := request.get(key), bool | None):
        raise InputError(f'"{key}" must be true or false')
    return bool(value)


def _repeatable(request_id: object) -> object:
    try:
        json.dumps([[request_id]], allow_nan=False)
    except (ValueError, RecursionError):
        raise InputError('the "id" cannot be written back as JSON') from None
    return request_id


def _position(request: Fields, usual: Rules | None, fair: bool) -> Position:
    board, seed, game = (request.get(key) for key in ("board", "seed", "game"))
    rules = None if game is None else game_from_json(game)
    if (board is None) == (seed is None):
        raise InputError('give either a "board" or a "seed"')
    if board is None:
        return deal(parse_seed(str(seed)), rules or usual or "midshipman")
    stated = stated_in(board) if isinstance(board, str) else fill_from_json(StatedBoard(), board)
    rules = rules or (None if stated.games or stated.doubt else usual)
    return complete(stated, rules, allow_unknown=True, fair=fair).position


def _moves(request: Fields) -> tuple[Move, ...]:
    given = request.get("moves")
    if given is None:
        return ()
    if not (isinstance(given, str | list) and all(isinstance(each, str) for each in given)):
        raise InputError('"moves" must be text such as "d w-3", or a list of moves')
    text = given if isinstance(given, str) else " ".join(given)
    if len(text) > 8 * _MOST_MOVES or len(moves := parse_line(text)) > _MOST_MOVES:
        raise InputError(f"there are too many moves: the limit is {_MOST_MOVES:,}")
    return moves


def _limits(request: Fields) -> tuple[int | None, float | None]:
    budget, seconds = request.get("budget"), request.get("seconds")
    if budget is not None and not (type(budget) is int and 1 <= budget <= MAX_BUDGET):
        raise InputError(f'"budget" must be a whole number from 1 to {MAX_BUDGET:,}')
    if seconds is not None and not (type(seconds) in (int, float) and 0 < seconds <= MAX_SECONDS):
        raise InputError(f'"seconds" must be a number above 0, up to {MAX_SECONDS:,}')
    return budget, seconds
