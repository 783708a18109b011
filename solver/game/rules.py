"""The family of games. Four values tell one from another."""

import difflib
import functools
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum
from itertools import product

from solver.errors import InputError, quoted
from solver.game.cards import ALL_CARDS, FACES, Card, is_red, rank_of, suit_of

MAX_PILES = 20
RULE_NAMES = ("piles", "depth", "face_down", "build")


class Build(StrEnum):
    """Which suits may be placed on a pile. The rank is always one lower."""

    OTHER_SUIT = "other-suit"
    ALTERNATE_COLOUR = "alternate-colour"
    SAME_SUIT = "same-suit"
    ANY_SUIT = "any-suit"

    def allows(self, card: Card, onto: Card) -> bool:
        if rank_of(card) != rank_of(onto) - 1:
            return False
        if self is Build.OTHER_SUIT:
            return suit_of(card) != suit_of(onto)
        if self is Build.ALTERNATE_COLOUR:
            return is_red(card) != is_red(onto)
        if self is Build.SAME_SUIT:
            return suit_of(card) == suit_of(onto)
        return True

    @functools.cached_property
    def pairs(self) -> frozenset[tuple[Card, Card]]:
        """Every card and what it may go onto: `allows`, worked out once."""
        return frozenset(pair for pair in product(range(FACES), range(FACES)) if self.allows(*pair))

    @property
    def in_words(self) -> str:
        return {
            Build.OTHER_SUIT: "down in any suit but the card's own",
            Build.ALTERNATE_COLOUR: "down in alternate colours",
            Build.SAME_SUIT: "down in the same suit",
            Build.ANY_SUIT: "down in any suit",
        }[self]


@dataclass(frozen=True)
class Rules:
    piles: int
    depth: int
    face_down: int
    build: Build

    def __post_init__(self) -> None:
        if not 1 <= self.piles <= MAX_PILES:
            raise InputError(f"piles must be from 1 to {MAX_PILES}, not {self.piles}")
        deepest = ALL_CARDS // self.piles
        if not 1 <= self.depth <= deepest:
            raise InputError(f"depth must be from 1 to {deepest} with {self.piles} piles")
        if not 0 <= self.face_down < self.depth:
            raise InputError(f"face_down must be from 0 to {self.depth - 1} at depth {self.depth}")

    @property
    def stock_size(self) -> int:
        return ALL_CARDS - self.piles * self.depth

    @property
    def name(self) -> str:
        """The game's name, or the one spelling of these house rules that `parse_game` reads."""
        if self in _NAMES:
            return _NAMES[self]
        hidden = f"face_down={self.face_down}," if self.face_down else ""
        return f"piles={self.piles},depth={self.depth},{hidden}build={self.build}"

    @property
    def in_words(self) -> str:
        hidden = f"{self.face_down} face down in each" if self.face_down else "all face up"
        return (
            f"{self.piles} piles of {self.depth}, {hidden}, built {self.build.in_words}; "
            f"a stock of {self.stock_size}"
        )

    def differences(self, other: "Rules") -> list[str]:
        """The names of the rules in which the two differ."""
        return [rule for rule in RULE_NAMES if getattr(self, rule) != getattr(other, rule)]

    def as_dict(self) -> dict[str, int | str]:
        return asdict(self) | {"build": self.build.value}


GAMES = {
    "midshipman": Rules(9, 4, 2, Build.OTHER_SUIT),
    "midshipman-alternate": Rules(9, 4, 2, Build.ALTERNATE_COLOUR),
    "indian": Rules(10, 3, 1, Build.OTHER_SUIT),
    "napoleons-folly": Rules(10, 4, 0, Build.OTHER_SUIT),
    "maria": Rules(9, 4, 0, Build.ALTERNATE_COLOUR),
    "streets": Rules(10, 4, 0, Build.ALTERNATE_COLOUR),
    "emperor": Rules(10, 4, 3, Build.ALTERNATE_COLOUR),
    "roosevelt": Rules(7, 4, 0, Build.ALTERNATE_COLOUR),
    "forty-thieves": Rules(10, 4, 0, Build.SAME_SUIT),
    "famous-fifty": Rules(10, 5, 0, Build.SAME_SUIT),
    "limited": Rules(12, 3, 0, Build.SAME_SUIT),
    "busy-aces": Rules(12, 1, 0, Build.SAME_SUIT),
    "thirty-nine-steps": Rules(13, 3, 0, Build.SAME_SUIT),
    "waning-moon": Rules(13, 4, 0, Build.SAME_SUIT),
    "diplomat": Rules(8, 4, 0, Build.ANY_SUIT),
    "napoleons-exile": Rules(10, 4, 0, Build.ANY_SUIT),
}
_NAMES = {rules: name for name, rules in GAMES.items()}
_ALSO_FORTY_THIEVES = ("napoleon-at-st-helena", "big-forty", "le-cadran")
_BY_NAME = GAMES | dict.fromkeys(_ALSO_FORTY_THIEVES, GAMES["forty-thieves"])
_BY_LETTERS = {name.replace("-", ""): rules for name, rules in GAMES.items()}  # `fortyThieves`.
_HOUSE_RULES_EXAMPLE = "piles=8,depth=4,build=other-suit"


def parse_game(text: str) -> Rules:
    """Read a name, a name with changes, or house rules: `piles=8,depth=4,build=other-suit`."""
    if "=" in text:
        values = read_rule_values(text)
        if any(re.search(r"/|[0-9]\s*-\s*[0-9]", value) for value in values.values()):
            raise InputError(f"{quoted(text)} names several games, and one is needed here")
        return rules_from_dict(values)
    name = _hyphenated(re.sub(r"\.-?", " ", text))
    if named := _BY_NAME.get(name) or _BY_LETTERS.get(name):
        return named
    advice = "`midship games` lists them"
    if nearest := difflib.get_close_matches(name[:50], _BY_NAME, n=1, cutoff=0.5):
        advice = f"did you mean {_BY_NAME[nearest[0]].name}?"
    raise InputError(f"unknown game {quoted(text)}: {advice}")


def rules_from_dict(values: Mapping[str, object]) -> Rules:
    """The inverse of `Rules.as_dict`. Only `face_down` may be left out."""
    given = {"face_down": 0, **values}
    counts = RULE_NAMES[:3]
    for key in given:
        if key not in RULE_NAMES:
            raise InputError(f"unknown rule {quoted(key)}: use piles, depth, face_down and build")
    for key in ("piles", "depth", "build"):
        if key not in given:
            raise InputError(f"house rules need {key}, as in {_HOUSE_RULES_EXAMPLE}")
    for key in counts:
        if not re.fullmatch(r"[0-9]{1,6}", str(given[key])):
            raise InputError(f"{key} must be a whole number, not {quoted(given[key])}")
    try:
        build = Build(_hyphenated(str(given["build"])).replace("color", "colour"))
    except ValueError:
        raise InputError(
            f"unknown build {quoted(given['build'])}: use {', '.join(Build)}"
        ) from None
    piles, depth, face_down = (int(str(given[key])) for key in counts)
    return Rules(piles, depth, face_down, build)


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
    return re.sub(r"[\s_]+", "-", re.sub("['\u2019]", "", text).strip().lower())
