"""Where a game's deals are kept. Numbered deals and own deals never share a shelf."""

from typing import NamedTuple

from solver import Rules, parse_game

_OWN = "own:"


class Shelf(NamedTuple):
    rules: Rules
    own: bool = False

    @classmethod
    def from_key(cls, key: str) -> "Shelf":
        return cls(parse_game(key.removeprefix(_OWN)), key.startswith(_OWN))

    @property
    def key(self) -> str:
        """What the tables hold in their `game` column."""
        return _OWN * self.own + self.rules.name

    @property
    def label(self) -> str:
        return "own " * self.own + self.rules.name
