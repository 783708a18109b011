"""Deals that may be called winnable, from a shipped list or the user's, and the day of each."""

import datetime
import hashlib
import json
import secrets
from collections.abc import Collection, Sequence
from importlib import resources
from typing import IO

from midship_cli.formats.export import seed_from_json
from midship_cli.formats.export_entries import check_entry
from midship_cli.formats.seed_lists import accepting_seed_list, parse_seed_list
from midship_cli.formats.seed_sets import SeedSet
from midship_cli.system import files, machine, shell
from solver import GAMES, InputError, Move, Outcome, Rules, deal, parse_line, solve
from solver.search.solving import DEFAULT_BUDGET

Line = tuple[Move, ...]

_MOST_SEEDS = 5_000_000
_BUDGETS = (DEFAULT_BUDGET, 10_000_000)  # The second wins every shipped deal, in seconds.


def today() -> datetime.date:
    return datetime.datetime.now(datetime.UTC).date()


def draw_winnable(
    game: Rules | None, list_file: str | None, days: Sequence[datetime.date], details: bool = False
) -> tuple[Rules, list[int], dict[int, Line]]:
    """The seed of each day, or with no days a random one, and with `details` their lines.

    A deal from a user's list is always replayed. The tests do that for the shipped lists.
    """
    if not list_file:
        rules = game or GAMES["midshipman"]
        seeds = _drawn_from(_shipped(rules), days)
        return rules, seeds, {seed: _found(seed, rules) for seed in set(seeds) if details}
    with (
        files.scratch() as entries,  # A pipe can be read only once.
        accepting_seed_list(list_file, entries) as (listed, named, *_),
    ):
        if named is None:
            raise InputError("only an export says which game its seeds win: use `midship export`")
        if game and game != named:
            raise InputError(f"it lists {named.name} deals, not {game.name}")
        if listed.count > _MOST_SEEDS:
            raise InputError(f"a list may have at most {_MOST_SEEDS:,} seeds")
        seeds = _drawn_from(listed, days)
        lines = _replayed(set(seeds), named, entries)
        lines |= {seed: _found(seed, named) for seed in dict.fromkeys(seeds) if seed not in lines}
    return named, seeds, lines if details else {}


def _shipped(rules: Rules) -> SeedSet:
    shipped = resources.files("midship_cli.tabletop") / "daily_lists" / f"{rules.name}.json"
    if not shipped.is_file():
        flag = f"--game {shell.quote(rules.name)}"
        raise InputError(
            f"no list of {rules.name} deals is shipped: make one with `midship solve {flag}` and "
            f"`midship export {flag} -o list.json`, then give --list list.json"
        )
    return parse_seed_list(shipped.read_text()).seeds


def _drawn_from(seeds: SeedSet, days: Sequence[datetime.date]) -> list[int]:
    """The days go round the list in a fixed order, on which released dates depend."""
    if not days:
        return [secrets.choice(list(seeds))]
    order = sorted(seeds, key=lambda seed: hashlib.sha256(str(seed).encode()).digest())
    return [order[day.toordinal() % len(order)] for day in days]


def _replayed(seeds: Collection[int], rules: Rules, entries: IO[str]) -> dict[int, Line]:
    """The list's own lines come first, since the search alone may not find those."""
    lines = {}
    entries.seek(0)
    for entry in map(json.loads, entries):
        if "solution" in entry and (seed := seed_from_json(entry.get("seed"))) in seeds:
            with files.blaming(f"seed {seed}"):
                check_entry(entry, deal(seed, rules))
            lines[seed] = parse_line(entry["solution"])
    return lines


def _found(seed: int, rules: Rules) -> Line:
    for budget in _BUDGETS:
        machine.prepare_search(budget)
        result = solve(deal(seed, rules), budget)
        if result.outcome is Outcome.WON:
            return result.solution
        if result.outcome is Outcome.LOST:
            raise InputError(f"seed {seed} is proved lost: take it off the list")
    raise InputError(
        f"no win was found for seed {seed}, so it may be lost: "
        "take it off the list, or make the list with `export --details`"
    )
