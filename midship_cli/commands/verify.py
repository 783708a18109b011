"""`midship verify`."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import click

from midship_cli import checks, files, machine, options, shell
from midship_cli.checks import Check
from midship_cli.export.reading import Export
from midship_cli.export.writing import LOST, OWN
from midship_cli.seeds.lists import SeedList, accepting_seed_list
from midship_cli.seeds.sets import SeedSet
from midship_cli.store import verdicts
from midship_cli.store.database import open_store
from midship_cli.store.deal_groups import DealGroup
from solver import GAMES, InputError, Rules, parse_game
from solver.words import plural

_SHOWN_BY = {"wins": "replayed to a win", "losses": "proved lost again"}


@options.command()
@click.argument("file", required=False)
@click.option(
    "--game", type=options.GAME, help="Check this game only. A list that names none is midshipman."
)
@click.option("--losses", is_flag=True, help="Also prove each of the store's losses again.")
@options.budget
@options.prove
@options.conflicts
@options.engine
@options.db
def verify(
    file: str | None,
    game: Rules | None,
    losses: bool,
    budget: int,
    prove: bool,
    conflicts: int,
    db: Path,
) -> None:
    """Check the verdicts of an export or of the store.

    \b
      midship verify winnable.json
      midship verify --losses

    Each seed is dealt afresh and its line is replayed. A seed without a line is solved. Each
    loss in a file from `export --lost` is proved again.
    """
    if file is None:
        if prove:
            raise click.UsageError("--prove is for the seeds of a FILE; --losses checks proofs")
        with open_store(db) as database:
            database.check_health()
            groups = verdicts.groups_of(database, [game] if game else [])
            if losses:
                due = checks.of_losses(database, groups, budget, conflicts)
                _run(due, "losses", may_be_none=True)
            _run(checks.of_wins(database, groups), may_be_none=losses)
        return
    if losses:
        raise click.UsageError("--losses checks the store, so it takes no FILE")
    if files.is_database(Path(file)):
        raise InputError(f"{file} is a store: run `midship verify --db {shell.quote(file)}`")
    # A pipe can be read only once, and the whole export is checked before any of its deals.
    with files.scratch_text() as entries:
        with accepting_seed_list(
            file, lambda entry: entries.write(json.dumps(entry) + "\n"), also=(OWN, LOST)
        ) as listed:
            by_game = _seeds_by_game(listed, game)
            if listed.export:
                listed.export.check_consistent()
        if listed.export and listed.is_own:
            _verify_own(listed.export, entries, db)
        elif listed.export and listed.export.kind is LOST:
            (rules,) = by_game
            _run(checks.of_lost_entries(DealGroup(rules), entries, budget, conflicts), "losses")
        elif listed.export and listed.export.deal_names:
            (rules,) = by_game
            _run(checks.of_entries(DealGroup(rules), entries))
        else:
            machine.prepare_search(budget)
            _run(checks.by_solving(by_game, budget, conflicts if prove else None))


def _run(due: Iterator[Check], claims: str = "wins", may_be_none: bool = False) -> None:
    from tqdm import tqdm

    counts: Counter[str] = Counter()
    failed = 0
    for group, deal, test in tqdm(due, unit=" deals", disable=None, leave=False, delay=1):
        counts[group.label] += 1
        try:
            test()
        except InputError as error:
            failed += 1
            tqdm.write(f"{group.label} {deal.name}: {error}")
    if not counts and may_be_none:
        click.echo(f"There are no {claims} to verify.")
        return
    if not counts:
        raise InputError(f"there are no {claims} to verify")
    if failed:
        raise InputError(f"{failed:,} of {plural(counts.total(), 'deal')} failed")
    click.echo(
        f"Verified {plural(counts.total(), 'deal')} of {', '.join(counts)}: "
        f"each was dealt afresh and {_SHOWN_BY[claims]}."
    )


def _seeds_by_game(listed: SeedList, only: Rules | None) -> dict[Rules, SeedSet]:
    """An export names its game, and a CSV may name one in each row."""
    unnamed = listed.rules or only or GAMES["midshipman"]
    ranges: defaultdict[Rules, list[range]] = defaultdict(list)
    for name, spans in listed.by_game.items():
        ranges[parse_game(name) if name else unnamed] += spans
    if only and only not in ranges:
        names = ", ".join(rules.name for rules in ranges)
        raise InputError(f"it lists {names} deals, not {only.name}")
    return {rules: SeedSet(spans) for rules, spans in ranges.items() if only in (None, rules)}


def _verify_own(export: Export, entries: IO[str], db: Path) -> None:
    """Without its details, an export has only ids, and the store has their cards."""
    group = DealGroup(export.rules or GAMES["midshipman"], own=True)
    if export.deal_names:
        _run(checks.of_entries(group, entries))
    elif db.exists():
        with open_store(db) as database:
            _run(checks.of_stored_ids(database, group, export.names))
    else:
        raise InputError("that export has ids and no cards: give its store with --db")
