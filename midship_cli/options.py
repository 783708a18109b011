"""Option types and options that several commands share."""

import contextlib
import os
import re
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from midship_cli.players.naming import player_name
from midship_cli.store.database import DB_VARIABLE, DEFAULT_DB
from solver import InputError, Rules, parse_game
from solver.errors import quoted
from solver.game.deals import parse_seed
from solver.game.naming import check_count, parse_games
from solver.kernel.deadline import MAX_SECONDS, NEVER, Deadline
from solver.kernel.engine import using_engine
from solver.play.fair import DEFAULT_EFFORT, MAX_EFFORT
from solver.proof.proving import DEFAULT_CONFLICTS, MAX_CONFLICTS
from solver.search.solving import DEFAULT_BUDGET, MAX_BUDGET

Callback = TypeVar("Callback", bound=Callable[..., Any])

_MOST_MINUTES = 1_000_000


class Parsed(click.ParamType[Any]):
    """A value read by one of the solver's own parsers."""

    def __init__(self, name: str, parse: Callable[[str], object]) -> None:
        self.name, self._parse = name, parse

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._parse(value) if isinstance(value, str) else value
        except InputError as error:
            self.fail(str(error), param, ctx)


class Whole(Parsed):
    """A whole number within limits. `10,000` and `10_000` are fine."""

    def __init__(self, least: int, most: int) -> None:
        def parse(text: str) -> int:
            if re.fullmatch(r"[0-9]{1,30}|[0-9]{1,3}([,_][0-9]{3}){1,9}", text.strip()):
                number = int(text.replace(",", ""))
                if least <= number <= most:
                    return number
            raise InputError(f"{quoted(text)} is not a whole number from {least:,} to {most:,}")

        super().__init__("n", parse)


def _parse_file(text: str) -> Path:
    if text.endswith(os.sep):  # Path would drop the slash, and make a file of that name.
        raise InputError(f"{quoted(text)} is a folder: give a file's name")
    return Path(text)


def _parse_time(unit: str, most: int, text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 < float(text) <= most:
            return float(text)
    raise InputError(f"{quoted(text)} is not a number of {unit} above 0, up to {most:,}")


def _end_after(_context: object, _option: object, minutes: float | None) -> Deadline:
    return Deadline(time.monotonic() + 60 * minutes) if minutes else NEVER


DATE = click.DateTime(["%Y-%m-%d"])
FILE = Parsed("file", _parse_file)
GAME = Parsed("game", parse_game)
SEED = Parsed("seed", parse_seed)
SECONDS = Parsed("s", partial(_parse_time, "seconds", MAX_SECONDS))
PLAYER = Parsed("player", player_name)
FACE_DOWN = Whole(0, 103)
EFFORT = Whole(1, MAX_EFFORT)

db = click.option(
    "--db",
    type=FILE,
    default=DEFAULT_DB,
    envvar=DB_VARIABLE,
    show_envvar=True,
    help="The store.",
)
game = click.option(
    "--game", type=GAME, help="A game's name or house rules.  [default: midshipman]"
)
budget = click.option(
    "--budget",
    type=Whole(1, MAX_BUDGET),
    default=DEFAULT_BUDGET,
    help="The most positions to search for one deal.",
)
conflicts = click.option(
    "--conflicts",
    type=Whole(1, MAX_CONFLICTS),
    default=DEFAULT_CONFLICTS,
    help="Give up on a proof soon after this many of the SAT solver's conflicts.",
)
minutes = click.option(
    "--minutes",
    "end",
    type=Parsed("m", partial(_parse_time, "minutes", _MOST_MINUTES)),
    callback=_end_after,
    help="Stop after this long. The games share the time equally.",
)
effort = click.option(
    "--effort",
    type=EFFORT,
    default=DEFAULT_EFFORT,
    help="Positions that the fair player looks at for each decision.",
)
engine = click.option(
    "--engine",
    type=click.Choice(["auto", "python"], case_sensitive=False),
    default="auto",
    expose_value=False,
    callback=lambda context, _option, name: context.with_resource(using_engine(name)),
    help="python gives the same results without Numba, very slowly.",
)
seed_list = click.option(
    "--list", "list_file", metavar="FILE", help="Draw from your own export, not the shipped list."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def games(default: str) -> Callable[[Any], Any]:
    """A repeatable --game, each of which may be a sweep."""
    return click.option(
        "--game",
        "games",
        type=Parsed("game", parse_games),
        multiple=True,
        callback=_all_games,
        help="A game, house rules, a sweep such as midshipman,piles=8-10, or all. Repeatable.  "
        f"[default: {default}]",
    )


def _all_games(_context: object, _option: object, sweeps: Sequence[list[Rules]]) -> list[Rules]:
    named = list(dict.fromkeys(chain.from_iterable(sweeps)))
    check_count(len(named))
    return named


def combined(*decorators: Callable[[Any], Any]) -> Callable[[Callback], Callback]:
    def apply(command: Callback) -> Callback:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def was_given(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) != ParameterSource.DEFAULT


def at_most_one(**flags: object) -> None:
    given = [f"--{name.replace('_', '-')}" for name, value in flags.items() if value]
    if len(given) > 1:
        raise click.UsageError(f"{' and '.join(given)} cannot be used together")
