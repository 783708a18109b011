"""Several games at once: a sweep over rules' values, and the steps from one game to another."""

import contextlib
import math
import re
from dataclasses import replace
from itertools import permutations, product

from solver.errors import InputError, quoted
from solver.game.naming import parse_game, read_rule_values, rules_from_dict
from solver.game.rules import Rules

MAX_GAMES = 50


def parse_games(text: str) -> list[Rules]:
    """As `parse_game`, but a value may be a range or a list: `piles=8-10`, `depth=3/5`."""
    if "=" not in text:
        return [parse_game(text)]
    choices = {rule: _choices(rule, value) for rule, value in read_rule_values(text).items()}
    check_count(math.prod(map(len, choices.values())))
    games = (dict(zip(choices, values, strict=True)) for values in product(*choices.values()))
    return list(dict.fromkeys(map(rules_from_dict, games)))


def check_count(games: int) -> None:
    if games > MAX_GAMES:
        raise InputError(f"that is {games:,} games, and the limit is {MAX_GAMES} at once")


def steps_between(start: Rules, end: Rules) -> list[Rules]:
    """Each game differs from the last in one rule: in their usual order, as far as is legal."""
    for order in permutations(start.differences(end)):
        with contextlib.suppress(InputError):
            games = [start]
            for rule in order:
                games.append(replace(games[-1], **{rule: getattr(end, rule)}))
            return games
    raise AssertionError("dealing fewer cards before dealing more is always legal")


def _choices(rule: str, value: str) -> list[str]:
    choices: list[str] = []
    for part in map(str.strip, value.split("/")):
        if ends := re.fullmatch(r"([0-9]{1,6})\s*[-\u2013]\s*([0-9]{1,6})", part):
            span = range(int(ends[1]), int(ends[2]) + 1)
            if not span:
                raise InputError(f"{rule} runs backwards in {quoted(part)}")
            check_count(len(span))
            choices += map(str, span)
        else:
            choices.append(part)
    return choices
