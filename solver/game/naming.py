"""From what people write to rules: a game's name, house rules, or a sweep over several games."""

import contextlib
import difflib
import functools
import math
import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import permutations, product
from typing import Any

from solver.errors import InputError, MisspeltGameError, quoted
from solver.game.rules import GAMES, RULES, Aces, Build, Rules, Value, spelled

OTHER_NAMES = {
    "forty-thieves": (
        *("Napoleon at St. Helena", "Big Forty", "Le Cadran", "40 Thieves"),
        "Roosevelt at San Juan",
    ),
    "emperor": ("Deauville",),
    "maria": ("Maria Luisa", "Thirty-Six Card Tableau"),
    "josephine": ("Forty Bandits", "Pack of Thieves"),
    "rank-and-file": ("Dress Parade",),
    "san-juan-hill": ("Kettle Hill",),
}
RULE_BOOKS_LUCAS = Rules(13, 3, 0, Build.SAME_SUIT, aces=Aces.HOME)
DISPUTED_NAMES = (
    "Lucas is PySolFC's. Rule books deal 13 piles of three with the Aces home, and move one card "
    f"at a time: --game {RULE_BOOKS_LUCAS.name}",
    "Big Forty is the rule books' name for Forty Thieves. PySolFC's Big Forty has one pack, which "
    "house rules cannot express.",
)
_HOUSE_RULES_EXAMPLE = "piles=8,depth=4,build=other-suit"
_LIKENESS = 0.8  # A slip or two. Any lower, and "Forty Nine" is taken for another game.
_ALL = "all"
MAX_GAMES = 50


def _letters(name: str) -> str:
    """So `Forty & Eight`, `fortyAndEight` and `Forty and Eight Solitaire` are one name."""
    letters = re.sub("[-\\s_.'\u2019]", "", name.replace("&", "and")).lower()
    return letters.removesuffix("solitaire").removesuffix("patience")


_BY_LETTERS = {
    _letters(each): rules
    for name, rules in GAMES.items()
    for each in (name, *OTHER_NAMES.get(name, ()))
}


@functools.lru_cache(maxsize=64)  # Every deal of a file may name its game.
def parse_game(text: str) -> Rules:
    """Read a name, a name with changes, or house rules: `piles=8,depth=4,build=other-suit`."""
    if "=" in text:
        values = read_rule_values(text)
        if any(re.search(r"/|[0-9]\s*-\s*[0-9]", value) for value in values.values()):
            raise InputError(f"{quoted(text)} names several games, and one is needed here")
        return rules_from_dict(values)
    if named := _BY_LETTERS.get(_letters(text)):
        return named
    if _letters(text) == _ALL:
        raise InputError(f"{quoted(text)} names several games, and one is needed here")
    if meant := _likely_meant(text):
        raise MisspeltGameError(f"unknown game {quoted(text)}: did you mean {meant.name}?")
    raise InputError(f"unknown game {quoted(text)}: `midship games` lists them")


def _likely_meant(text: str) -> Rules | None:
    """The game whose name this may be a misspelling of."""
    written = _letters(text[:50])
    names = (name for name in _BY_LETTERS if not _differ_on_purpose(written, name))
    nearest = difflib.get_close_matches(written, names, n=1, cutoff=_LIKENESS)
    return _BY_LETTERS[nearest[0]] if nearest else None


def _differ_on_purpose(written: str, name: str) -> bool:
    """60 Thieves, Big Streets and Unlimited are games of their own."""
    shorter, longer = sorted((written, name), key=len)
    has_prefix = longer[2:].endswith(shorter)
    return has_prefix or re.findall("[0-9]{2,}", written) not in ([], re.findall("[0-9]+", name))


def rules_from_dict(values: Mapping[str, object]) -> Rules:
    """The inverse of `Rules.as_dict`. A rule that has a default may be left out."""
    for key in (key for key in values if key not in RULES):
        raise InputError(f"unknown rule {quoted(key)}: use {', '.join(RULES)}")
    for key in (key for key, rule in RULES.items() if rule.default is None and key not in values):
        raise InputError(f"house rules need {key}, as in {_HOUSE_RULES_EXAMPLE}")
    given: dict[str, Any] = {key: rule.default for key, rule in RULES.items()}
    given.update((key, rule_value(key, value)) for key, value in values.items())
    return Rules(**given)


def rule_value(key: str, given: object) -> Value:
    values = RULES[key].values
    if isinstance(values, range):
        if not re.fullmatch(r"[0-9]{1,6}", str(given)):
            raise InputError(f"{key} must be a whole number, not {quoted(given)}")
        return int(str(given))
    word = _hyphenated(str(given)).replace("color", "colour")
    for value in (value for value in values if word in (spelled(value), str(value).lower())):
        return value
    raise InputError(f"unknown {key} {quoted(given)}: use {', '.join(map(spelled, values))}")


def read_rule_values(text: str) -> dict[str, str]:
    """The value written for each rule, over those of the game that is named first, if one is."""
    settings = list(filter(str.strip, text.split(",")))
    named = {} if "=" in settings[0] else parse_game(settings.pop(0)).as_dict()
    values: dict[str, str] = {}
    for setting in settings:
        key, _, value = setting.partition("=")
        key = _hyphenated(key).replace("-", "_")
        if key in values:
            raise InputError(f"house rules give {quoted(key)} twice")
        values[key] = value.strip()
    return {key: str(value) for key, value in named.items()} | values


def _hyphenated(text: str) -> str:
    return re.sub(r"[\s_]+", "-", text.strip().lower())


def parse_games(text: str) -> list[Rules]:
    """As `parse_game`, but a value may be a range or a list: `piles=8-10`, `depth=3/5`.

    `all` is every named game.
    """
    if _letters(text) == _ALL:
        return list(GAMES.values())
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
