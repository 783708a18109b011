"""One game's numbered deals, or its own deals. The store keeps the two apart."""

from typing import NamedTuple

from solver import Rules, parse_game

_OWN = "own:"


class DealGroup(NamedTuple):
    rules: Rules
    own: bool = False

    @classmethod
    def from_key(cls, key: str) -> "DealGroup":
        return cls(parse_game(key.removeprefix(_OWN)), key.startswith(_OWN))

    @property
    def key(self) -> str:
        """What the tables hold in their `game` column."""
        return _OWN * self.own + self.rules.name

    @property
    def label(self) -> str:
        return "own " * self.own + self.rules.name
