"""Lists of proved deals, shipped or the user's own, and which deal falls on which day."""

import datetime
import functools
import hashlib
from dataclasses import dataclass
from importlib import resources

from midship_cli import shell
from midship_cli.seeds.lists import OnEntry, accepting_seed_list, parse_seed_list
from solver import GAMES, InputError, Rules

_MOST_SEEDS = 5_000_000


@dataclass(frozen=True)
class WinnableDeals:
    rules: Rules
    seeds: list[int]

    def on(self, date: datetime.date) -> int:
        return self._in_order[date.toordinal() % len(self.seeds)]

    @functools.cached_property
    def _in_order(self) -> list[int]:
        """The days go round the list in a fixed order, on which released dates depend."""
        return sorted(self.seeds, key=lambda seed: hashlib.sha256(str(seed).encode()).digest())


def today() -> datetime.date:
    return datetime.datetime.now(datetime.UTC).date()


def load_winnable(
    game: Rules | None, list_file: str | None, on_entry: OnEntry = None
) -> WinnableDeals:
    if list_file:
        with accepting_seed_list(list_file, on_entry) as (seeds, named, *_):
            if named is None:
                raise InputError(
                    "only an export says which game its seeds win: use `midship export`"
                )
            if game and game != named:
                raise InputError(f"it lists {named.name} deals, not {game.name}")
            if seeds.count > _MOST_SEEDS:
                raise InputError(f"a list may have at most {_MOST_SEEDS:,} seeds")
        return WinnableDeals(named, list(seeds))

    rules = game or GAMES["midshipman"]
    shipped = resources.files("midship_cli") / "daily_lists" / f"{rules.name}.json"
    if not shipped.is_file():
        flag = f"--game {shell.quote(rules.name)}"
        raise InputError(
            f"no list of {rules.name} deals is shipped: make one with `midship solve {flag}` and "
            f"`midship export {flag} -o list.json`, then give --list list.json"
        )
    return WinnableDeals(rules, list(parse_seed_list(shipped.read_text()).seeds))
