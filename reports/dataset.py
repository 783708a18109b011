"""What a report is made from. Rows are in order of `seed`, or for own deals, of `id`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import numpy.typing as npt
import pandas as pd

from solver import Rules

WON, LOST, UNDECIDED = OUTCOMES = ("won", "lost", "budget_exceeded")
Mask = npt.NDArray[np.bool_]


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


class Origins(NamedTuple):
    """For each row of a sample."""

    fair: Mask  # It is from a range, with no gap before it.
    picked: Mask  # It is here only because a list asked for it.


@dataclass(frozen=True, eq=False)
class Sample:
    """One game's rows, and the runs that made them. For `tips`, `wins` has a bit for each trial."""

    game: Game
    rows: pd.DataFrame
    runs: Sequence[Run]
    inherited: Origins | None = field(default=None, kw_only=True)

    @property
    def title(self) -> str:
        return self.game.title

    def where(self, wanted: Mask, picked: Mask | bool = False) -> Self:
        """The rows keep their origins, but for those that a list `picked` from among the rest."""
        fair, was_picked = (each[wanted] for each in self.origins)
        origins = Origins(np.where(picked, False, fair), was_picked | picked)
        return replace(self, rows=self.rows[wanted].reset_index(drop=True), inherited=origins)

    def span_of(self, run: Run) -> slice:
        """The rows between its first and last seeds."""
        seeds = self.rows.seed.to_numpy(object if run.last_seed >= 2**62 else None)
        return slice(*map(seeds.searchsorted, (run.first_seed, run.last_seed + 1)))

    @cached_property
    def origins(self) -> Origins:
        if self.inherited:
            return self.inherited
        seeds = self.rows.seed.to_numpy()
        fair, listed, stopped = np.zeros((3, len(seeds)), dtype=bool)
        for run in self.runs:
            span = self.span_of(run)
            if run.listed:
                listed[span] = True
            elif run.finished:
                fair[span] = True
            else:  # It vouches only for the seeds before its first gap.
                stopped[span] = True
                fair[span] |= seeds[span] - np.arange(len(seeds[span])) == run.first_seed
        return Origins(fair, ~fair & (listed | ~stopped))

    @cached_property
    def unpicked(self) -> Self:
        """The rows that can support a claim about the game. Own deals have none."""
        if "seed" not in self.rows:
            return replace(self, rows=self.rows[:0])
        return self.where(~picked) if (picked := self.origins.picked).any() else self

    @property
    def is_listed(self) -> bool:
        return self.unpicked.rows.empty

    @property
    def measured(self) -> Self:
        """The rows that a rate or a median is taken from."""
        return self if self.is_listed else self.unpicked


@dataclass(frozen=True, eq=False)
class Solved(Sample):
    """The rows have the columns of results.csv, and `won_by_prove`."""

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
    only: Sequence[str] = ()  # The options that chose its games, if it has not all of them.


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
