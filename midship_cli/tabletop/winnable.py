"""Deals that may be called winnable, from a shipped list or the user's, and the day of each."""

import datetime
import hashlib
import logging
import secrets
from collections.abc import Sequence
from pathlib import Path

from midship_cli.formats.export import NUMBERED, Export, may_be_export, read_export, winning_line
from midship_cli.formats.seed_lists import tell_what_was_read
from midship_cli.formats.seed_sets import SeedSet
from midship_cli.system import machine
from midship_cli.system.reading import blaming, open_text
from solver import GAMES, InputError, Move, Outcome, Rules, deal, settle, solve
from solver.proof.proving import DEFAULT_CONFLICTS
from solver.proof.sat import check_installed
from solver.search.settling import Settlement
from solver.search.solving import DEFAULT_BUDGET, MAX_BUDGET, Result
from solver.words import suggested

_MOST_SEEDS = 5_000_000
_MOST_EXTRA_POSITIONS = 9_000_000
_REMEDY = "take it off the list, or make the list with `export --details`"
_NO_GAME = "only an export says which game its seeds win: use `midship export`"

log = logging.getLogger(__name__)


def today() -> datetime.date:
    return datetime.datetime.now(datetime.UTC).date()


def draw_winnable(
    game: Rules | None, list_file: str | None, days: Sequence[datetime.date], details: bool = False
) -> tuple[Rules, list[int], dict[int, tuple[Move, ...]]]:
    """The seed of each day, or with no days a random one, and with `details` their lines.

    A deal from a user's list is always replayed. The tests do that for the shipped lists.
    """
    with open_text(list_file or _shipped(game or GAMES["midshipman"])) as file:
        if not may_be_export(file):
            raise InputError(_NO_GAME)
        with read_export(file) as export:
            rules, listed = _game_of(export, game), SeedSet.of(export.names)
            seeds = _drawn_from(listed, days)
            lines = _replayed(export, set(seeds), rules)
        if list_file or details:
            for seed in (each for each in seeds if each not in lines):
                with blaming(f"seed {seed}"):
                    lines[seed] = find_listed_win(seed, rules, _REMEDY)
    if list_file:
        tell_what_was_read(listed)
    return rules, seeds, lines if details else {}


def _shipped(rules: Rules) -> str:
    if not (shipped := Path(__file__).with_name("daily_lists") / f"{rules.name}.json").is_file():
        solve, export = (suggested(name, game=rules.name) for name in ("solve", "export"))
        raise InputError(
            f"no list of {rules.name} deals is shipped: make one with `{solve}` and "
            f"`{export} -o list.json`, then give --list list.json"
        )
    return str(shipped)


def _game_of(export: Export, chosen: Rules | None) -> Rules:
    export.check_kind([NUMBERED])
    if export.rules is None:
        raise InputError(_NO_GAME)
    if chosen and chosen != export.rules:
        raise InputError(f"it lists {export.rules.name} deals, not {chosen.name}")
    if len(export.names) > _MOST_SEEDS:
        raise InputError(f"a list may have at most {_MOST_SEEDS:,} seeds")
    return export.rules


def _drawn_from(seeds: SeedSet, days: Sequence[datetime.date]) -> list[int]:
    """The days go round the list in a fixed order, on which released dates depend."""
    if not days:
        return [secrets.choice(list(seeds))]
    order = sorted(seeds, key=lambda seed: hashlib.sha256(str(seed).encode()).digest())
    return [order[day.toordinal() % len(order)] for day in days]


def _replayed(export: Export, seeds: set[int], rules: Rules) -> dict[int, tuple[Move, ...]]:
    """The list's own lines come first, since the search alone may not find those."""
    lines = {}
    for entry in export.entries():
        if "solution" in entry and (seed := export.name_of(entry)) in seeds:
            with blaming(f"seed {seed}"):
                lines[seed] = winning_line(entry, deal(seed, rules))
    return lines


def find_listed_win(
    seed: int,
    rules: Rules,
    remedy: str,
    budget: int = DEFAULT_BUDGET,
    conflicts: int | None = DEFAULT_CONFLICTS,
) -> tuple[Move, ...]:
    """A line for a deal that a list calls winnable, or else InputError.

    Another solver may have made the list, and each misses other deals. So this goes on to a larger
    budget, if there is memory for it, and then, given `conflicts`, to the formulas.
    """
    machine.prepare_search()
    start = deal(seed, rules)
    found: Result | Settlement = solve(start, min(budget, DEFAULT_BUDGET))
    if found.outcome is Outcome.BUDGET_EXCEEDED:
        larger = min(10 * budget, budget + _MOST_EXTRA_POSITIONS, MAX_BUDGET)
        budget = larger if machine.has_memory_for(larger) else budget
        found = solve(start, budget) if budget > found.positions else found
    missed = f"no win was found within {budget:,} positions"
    if found.outcome is Outcome.BUDGET_EXCEEDED and conflicts:
        with blaming(missed):
            check_installed()
            log.warning("The search missed seed %d. Trying a SAT solver, which can be slow.", seed)
            found = settle(start, conflicts)
        missed += " or by the formulas"
    if found.outcome is Outcome.LOST:
        raise InputError("it is proved lost, so take it off the list")
    if found.outcome is Outcome.BUDGET_EXCEEDED:
        raise InputError(f"{missed}, so it may be lost: {remedy}")
    return found.solution or ()
