"""The family of games. A new rule begins in `RULES`, and docs/search.md has the other steps."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from solver.errors import InputError
from solver.game.cards import ALL_CARDS, FACES, Card, is_red, rank_of, suit_of
from solver.words import plural

MAX_PILES = 20
MAX_REDEALS = 3

Value: TypeAlias = int | str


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

    @functools.cached_property
    def in_words(self) -> str:
        return {
            Build.OTHER_SUIT: "down in any suit but the card's own",
            Build.ALTERNATE_COLOUR: "down in alternate colours",
            Build.SAME_SUIT: "down in the same suit",
            Build.ANY_SUIT: "down in any suit",
        }[self]


class Aces(StrEnum):
    DEALT = "dealt"
    HOME = "home"


class Rule(NamedTuple):
    noun: str
    values: Sequence[Value]  # In the order that a chart shows them.
    in_words: Callable[[Any], str]  # As in "Midshipman with ...".
    default: Value | None = None


_STRICT_TO_LOOSE = (Build.SAME_SUIT, Build.ALTERNATE_COLOUR, Build.OTHER_SUIT, Build.ANY_SUIT)
RULES = {
    "piles": Rule("the number of piles", range(1, MAX_PILES + 1), lambda n: plural(n, "pile")),
    "depth": Rule(
        "the depth of the piles", range(1, ALL_CARDS + 1), lambda n: f"{plural(n, 'card')} a pile"
    ),
    "face_down": Rule("the number of face-down cards", range(ALL_CARDS), "{} face down".format, 0),
    "build": Rule("the build rule", _STRICT_TO_LOOSE, "{} building".format),
    "runs": Rule("moving runs", (False, True), lambda on: "runs" if on else "no runs", False),
    "redeals": Rule(
        "the number of redeals", range(MAX_REDEALS + 1), lambda n: plural(n, "redeal"), 0
    ),
    "aces": Rule("the Aces' starting place", tuple(Aces), "the Aces {}".format, Aces.DEALT),
}


def spelled(value: Value) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


@dataclass(frozen=True)
class Rules:
    piles: int
    depth: int
    face_down: int
    build: Build
    runs: bool = False  # Face-up cards that are built in order may move as one.
    redeals: int = 0  # How often the waste may be turned over to make the stock.
    aces: Aces = Aces.DEALT

    def __post_init__(self) -> None:
        if not 1 <= self.piles <= MAX_PILES:
            raise InputError(f"piles must be from 1 to {MAX_PILES}, not {self.piles}")
        deepest = (ALL_CARDS - self.starting_score) // self.piles
        if not 1 <= self.depth <= deepest:
            raise InputError(f"depth must be from 1 to {deepest} with {self.piles} piles")
        if not 0 <= self.face_down < self.depth:
            raise InputError(f"face_down must be from 0 to {self.depth - 1} at depth {self.depth}")
        if not 0 <= self.redeals <= MAX_REDEALS:
            raise InputError(f"redeals must be from 0 to {MAX_REDEALS}, not {self.redeals}")

    @property
    def starting_score(self) -> int:
        return 8 * (self.aces == Aces.HOME)

    @property
    def stock_size(self) -> int:
        return ALL_CARDS - self.starting_score - self.piles * self.depth

    @property
    def name(self) -> str:
        """The game's name, or the one spelling of these house rules that `parse_game` reads."""
        return _NAMES.get(self) or ",".join(map(self.setting, self._not_at_default()))

    @property
    def title(self) -> str:
        """For a named game."""
        words = self.name.replace("-", " ").title().replace(" And ", " and ")
        return _TITLES.get(self.name, words.replace("Napoleons", "Napoleon's"))

    @property
    def in_words(self) -> str:
        hidden = f"{self.face_down} face down in each" if self.face_down else "all face up"
        more = "".join(f"; {self.rule_in_words(name)}" for name in self.extras)
        return (
            f"{self.piles} piles of {self.depth}, {hidden}, built {self.build.in_words}; "
            f"a stock of {self.stock_size}{more}"
        )

    @property
    def extras(self) -> list[str]:
        """The names of the rules that are on, beyond the four that every game states."""
        return [name for name in self._not_at_default() if name not in _ALWAYS_STATED]

    def setting(self, rule: str) -> str:
        return f"{rule}={spelled(getattr(self, rule))}"

    def rule_in_words(self, rule: str) -> str:
        return RULES[rule].in_words(getattr(self, rule))

    def differences(self, other: "Rules") -> list[str]:
        """The names of the rules in which the two differ."""
        return [rule for rule in RULES if getattr(self, rule) != getattr(other, rule)]

    def as_dict(self) -> dict[str, Value]:
        values = {name: getattr(self, name) for name in (*_ALWAYS_STATED, *self.extras)}
        return {name: str(v) if isinstance(v, str) else v for name, v in values.items()}

    def _not_at_default(self) -> list[str]:
        return [name for name, rule in RULES.items() if getattr(self, name) != rule.default]


_ALWAYS_STATED = ("piles", "depth", "face_down", "build")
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
    "josephine": Rules(10, 4, 0, Build.SAME_SUIT, runs=True),
    "lucas": Rules(13, 4, 0, Build.SAME_SUIT, runs=True),
    "napoleons-square": Rules(12, 4, 0, Build.SAME_SUIT, runs=True),
    "number-ten": Rules(10, 4, 2, Build.ALTERNATE_COLOUR, runs=True),
    "rank-and-file": Rules(10, 4, 3, Build.ALTERNATE_COLOUR, runs=True),
    "double-rail": Rules(5, 1, 0, Build.ANY_SUIT, runs=True),
    "final-battle": Rules(6, 1, 0, Build.ANY_SUIT, runs=True),
    "san-juan-hill": Rules(10, 4, 0, Build.SAME_SUIT, aces=Aces.HOME),
    "forty-and-eight": Rules(8, 4, 0, Build.SAME_SUIT, redeals=1),
}
_NAMES = {rules: name for name, rules in GAMES.items()}
_TITLES = {
    "midshipman-alternate": "Midshipman in alternate colours",
    "thirty-nine-steps": "Thirty-Nine Steps",
}
