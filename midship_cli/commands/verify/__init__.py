"""`midship verify`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

import click

from midship_cli import options
from midship_cli.commands.verify import checks
from midship_cli.commands.verify.checks import Check
from midship_cli.formats.export_writing import LOST, OWN
from midship_cli.formats.seed_lists import SeedList, accepting_seed_list
from midship_cli.formats.seed_sets import SeedSet
from midship_cli.store import verdicts
from midship_cli.store.database import Database, open_store
from midship_cli.store.deal_groups import DealGroup
from midship_cli.system import files, machine, shell
from solver import GAMES, InputError, Outcome, Rules, parse_game
from solver.words import plural

_SHOWN_BY = {"wins": "replayed to a win", "losses": "proved lost again"}


@options.command()
@click.argument("file", required=False)
@click.option(
    "--game", type=options.GAME, help="Check this game only. A list that names none is midshipman."
)
@click.option(
    "--losses/--no-losses", default=None, help="Prove the store's losses again.  [default: losses]"
)
@options.search_and_proof
@options.db
def verify(
    file: str | None,
    game: Rules | None,
    losses: bool | None,
    budget: int,
    prove: bool,
    conflicts: int,
    db: Path,
) -> None:
    """Check the verdicts of an export or of the store.

    \b
      midship verify winnable.json
      midship verify

    Each seed is dealt afresh and its line is replayed. A seed without a line is solved. Each
    loss, in the store or in a file from `export --lost`, is proved again.
    """
    if file is None:
        if prove:
            raise click.UsageError("--prove is for the seeds of a FILE")
        with open_store(db) as database:
            database.check_health()
            groups = verdicts.groups_of(database, [game] if game else [])
            _verify_store(database, groups, losses is not False, budget, conflicts)
        return
    if losses is not None:
        raise click.UsageError(f"--{'no-' * (not losses)}losses is for the store: it takes no FILE")
    if files.is_database(Path(file)):
        raise InputError(f"{file} is a store: run `midship verify --db {shell.quote(file)}`")
    # A pipe can be read only once, and the whole export is checked before any of its deals.
    with files.scratch() as entries:
        with accepting_seed_list(file, entries, also=(OWN, LOST)) as listed:
            by_game = _seeds_by_game(listed, game)
            if listed.export:
                listed.export.check_consistent()
        export = listed.export
        group = DealGroup(next(iter(by_game)), own=bool(export and export.kind is OWN))
        count = len(export.names) if export else sum(seeds.count for seeds in by_game.values())
        if export and export.kind is LOST:
            test = partial(checks.check_lost_entry, budget, conflicts)
            _run(checks.of_entries(group, entries, test), count, "losses")
        elif export and export.deal_names:
            _run(checks.of_entries(group, entries), count)
        elif export and group.own:  # It has only ids, and the store has their cards.
            if not db.exists():
                raise InputError("that export has ids and no cards: give its store with --db")
            with open_store(db) as database:
                _run(checks.of_stored_ids(database, group, export.names), count)
        else:
            machine.prepare_search(budget)
            _run(checks.by_solving(by_game, budget, conflicts if prove else None), count)


def _verify_store(
    database: Database, groups: Sequence[DealGroup], losses: bool, budget: int, conflicts: int
) -> None:
    won, lost = (verdicts.count(database, groups, each) for each in (Outcome.WON, Outcome.LOST))
    if won or not lost:
        _run(checks.of_wins(database, groups), won)
    if not losses:
        click.echo(f"Skipped {lost:,} {'loss' if lost == 1 else 'losses'}, as asked.")
    elif lost:
        _run(checks.of_losses(database, groups, budget, conflicts), lost, "losses")


def _run(due: Iterable[Check], count: int, claims: str = "wins") -> None:
    from tqdm import tqdm

    if not count:
        raise InputError(f"there are no {claims} to verify")
    counts: Counter[str] = Counter()
    failed = 0
    for group, deal, test in tqdm(due, claims, count, unit=" deals", disable=None, leave=False):
        counts[group.label] += 1
        try:
            test()
        except InputError as error:
            failed += 1
            tqdm.write(f"{group.label} {deal.name}: {error}")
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
