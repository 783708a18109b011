"""Which deals a batch command works on: a range of seeds, a list of them, or own deals."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from midship_cli import options
from midship_cli.batch.intake import take_in
from midship_cli.formats.own_deals import PlayedAt
from midship_cli.formats.seed_lists import read_seed_list
from midship_cli.formats.seed_sets import MAX_COUNT, SeedSet
from midship_cli.store.deals import DealGroup
from solver import GAMES, InputError, Rules
from solver.game.deals import MAX_SEED

log = logging.getLogger(__name__)

DEFAULT_COUNT = 1000
BOTH_GAMES = ("midshipman", "indian")


def seed_options(default_count: int = DEFAULT_COUNT) -> Callable[[Any], Any]:
    return options.combined(
        click.option(
            "--count",
            type=options.Whole(1, MAX_COUNT),
            help=f"Deals of each game.  [default: {default_count}]",
        ),
        click.option("--start", type=options.SEED, help="The first seed.  [default: 1]"),
        click.option(
            "--seeds",
            metavar="FILE",
            multiple=True,
            help="A list of seeds in place of a range; - is stdin. Repeatable.",
        ),
    )


boards_option = click.option(
    "--boards", metavar="FILE", multiple=True, help="Your own deals; - is stdin. Repeatable."
)
deal_options = options.combined(
    seed_options(), boards_option, options.games("midshipman and indian, or what --boards has")
)


@dataclass(frozen=True)
class Selection:
    count: int | None
    start: int | None
    seeds: Sequence[str]
    boards: Sequence[str] = ()
    games: Sequence[Rules] = ()
    played_at: PlayedAt = None

    @classmethod
    def taken_from(cls, given: dict[str, Any], played_at: PlayedAt = None) -> "Selection":
        """It removes its own options from a command's."""
        names = given.keys() & cls.__dataclass_fields__.keys()
        return cls(**{name: given.pop(name) for name in names}, played_at=played_at)

    def groups(self, db: Path, usual: Sequence[str] = BOTH_GAMES) -> Mapping[DealGroup, SeedSet]:
        if self.boards:
            return {group: SeedSet.of(each) for group, each in self.own_numbers(db).items()}
        games = self.games or [GAMES[name] for name in usual]
        return dict.fromkeys(map(DealGroup, games), self.seed_set(games))

    def own_numbers(self, db: Path) -> dict[DealGroup, list[int]]:
        if self.count or self.start or self.seeds:
            raise click.UsageError("--boards takes the place of --start, --count and --seeds")
        return take_in(self.boards, self.games, db, self.played_at)

    def seed_set(self, games: Sequence[Rules], default_count: int = DEFAULT_COUNT) -> SeedSet:
        if not self.seeds:
            start = self.start or 1
            stop = start + (self.count or default_count)
            if stop - 1 > MAX_SEED:
                raise InputError("--start and --count run past the last seed, 10^20")
            return SeedSet([range(start, stop)])
        if self.count or self.start:
            raise click.UsageError(
                "--seeds takes the place of --start and --count: give one or the other"
            )
        lists = list(map(read_seed_list, self.seeds))
        for name in (each.rules.name for each in lists if each.rules and each.rules not in games):
            log.warning("That list is of %s deals. Add --game %s to play them so.", name, name)
        return SeedSet.union(each.seeds for each in lists)
