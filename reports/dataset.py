"""What a report is made from. Rows are in order of `seed`, or for own deals, of `id`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from solver import Rules

WON, LOST, UNDECIDED = OUTCOMES = ("won", "lost", "budget_exceeded")


class Game(NamedTuple):
    name: str
    rules: Rules
    title: str
    colour: str


class Player(NamedTuple):
    name: str
    version: int
    effort: int
    title: str


class Run(NamedTuple):
    """A batch command that was started on numbered deals."""

    budget: int
    listed: bool
    first_seed: int
    last_seed: int
    finished: bool


@dataclass(frozen=True, eq=False)
class Sample:
    """One game's rows, and the runs that made them. For `tips`, `wins` has a bit for each trial."""

    game: Game
    rows: pd.DataFrame
    runs: Sequence[Run]

    @property
    def title(self) -> str:
        return self.game.title


@dataclass(frozen=True, eq=False)
class Solved(Sample):
    """The rows have the columns of results.csv, `solver_version` and `won_by_prove`."""

    @cached_property
    def given_up(self) -> "pd.Series[bool]":
        """The deals that a larger budget might have won, at a cost that is not known."""
        return (self.rows.outcome == UNDECIDED) | self.rows.won_by_prove

    @cached_property
    def known_up_to(self) -> int:
        """The largest budget at which it is known, for every deal, whether the search wins it."""
        budgets = self.rows.budget[self.given_up]
        return int(budgets.min() if len(budgets) else self.rows.budget.max())

    def won_within(self, budget: int) -> "pd.Series[bool]":
        return (self.rows.outcome == WON) & ~self.given_up & (self.rows.positions <= budget)


@dataclass(frozen=True, eq=False)
class Played(Sample):
    """Games played without peeking. The rows have `won` and `score`."""

    face_down: int
    player: Player

    @property
    def is_as_dealt(self) -> bool:
        return self.face_down == self.game.rules.face_down

    @property
    def as_set_up(self) -> str:
        return self.game.title + f" ({self.face_down} face down)" * (not self.is_as_dealt)

    @property
    def title(self) -> str:
        return f"{self.as_set_up} by {self.player.title}"


class Shell(NamedTuple):
    """What it takes to spell a command that the reader can paste."""

    command: Callable[..., str]  # From its words. It adds the store.
    folder: str = ""  # The report's own.


@dataclass(frozen=True)
class Dataset:
    games: Sequence[Game]  # Every other game is compared with the first.
    shell: Shell
    solved: Sequence[Solved] = ()
    played: Sequence[Played] = ()
    own_solved: Sequence[Solved] = ()
    own_played: Sequence[Played] = ()
    own_counts: Mapping[Game, int] = field(default_factory=dict)  # With results or without.
    tips: Sequence[Sample] = ()
    routes: Sequence[Sequence[tuple[Solved, Played]]] = ()  # The steps of each `why`.
