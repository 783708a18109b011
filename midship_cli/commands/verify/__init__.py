"""`midship verify`."""

import contextlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import click

from midship_cli import options
from midship_cli.commands.verify import checks
from midship_cli.formats.export import LOST, OWN, Export, may_be_export, read_export
from midship_cli.formats.seed_lists import seeds_by_game, tell_what_was_read
from midship_cli.formats.seed_sets import SeedSet
from midship_cli.store import verdicts
from midship_cli.store.database import Database, open_store
from midship_cli.store.deals import DealGroup
from midship_cli.system import files, machine
from midship_cli.system.reading import open_text
from solver import GAMES, InputError, Outcome, Rules, parse_game
from solver.words import plural, suggested

_SHOWN_BY = {"wins": "replayed to a win", "losses": "proved lost again"}


@click.command()
@click.argument("file", required=False)
@click.option(
    "--game", type=options.GAME, help="Check this game only. A list that names none is midshipman."
)
@click.option(
    "--losses/--no-losses", default=None, help="Prove the store's losses again.  [default: losses]"
)
@click.option(
    "--prove/--no-prove",
    default=None,
    help="If the search misses a listed seed, go on to a SAT solver.  [default: prove]",
)
@options.budget
@options.conflicts
@options.engine
@options.db
def verify(
    file: str | None,
    game: Rules | None,
    losses: bool | None,
    budget: int,
    prove: bool | None,
    conflicts: int,
    db: Path,
) -> None:
    """Check the verdicts of an export or of the store.

    \b
      midship verify winnable.json
      midship verify

    Each seed is dealt afresh and its line is replayed. A seed without a line is solved, with a
    larger budget if need be. Each loss, in the store or in a file from `export --lost`, is proved
    again.
    """
    if file is None:
        if prove is not None:
            raise click.UsageError(f"--{'no-' * (not prove)}prove is for the seeds of a FILE")
        with open_store(db) as database:
            database.check_health()
            groups = verdicts.groups_of(database, [game] if game else [])
            _verify_store(database, groups, losses is not False, budget, conflicts)
        return
    if losses is not None:
        raise click.UsageError(f"--{'no-' * (not losses)}losses is for the store: it takes no FILE")
    if files.is_database(Path(file)):
        raise InputError(f"{file} is a store: run `{suggested('verify', db=file)}`")
    with contextlib.ExitStack() as cleanup:
        with open_text(file) as text:
            export = cleanup.enter_context(read_export(text)) if may_be_export(text) else None
            by_game = _seeds_of(export, game) if export else _by_rules(seeds_by_game(text), game)
        if not (export and export.kind is OWN):
            tell_what_was_read(SeedSet.union(by_game.values()))
        count = len(export.names) if export else sum(seeds.count for seeds in by_game.values())
        group = DealGroup(next(iter(by_game)), own=bool(export and export.kind is OWN))
        if export and export.has_entries:
            claims = "losses" if export.kind is LOST else "wins"
            _run(checks.of_entries(group, export, budget, conflicts), count, claims)
        elif export and group.own:  # It has only ids, and the store has their cards.
            if not db.exists():
                raise InputError("that export has ids and no cards: give its store with --db")
            with open_store(db) as database:
                _run(checks.of_stored_ids(database, group, export.names), count)
        else:
            machine.prepare_search(budget)
            _run(checks.by_solving(by_game, budget, None if prove is False else conflicts), count)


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


def _run(due: Iterable[checks.Check], count: int, claims: str = "wins") -> None:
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


def _seeds_of(export: Export, only: Rules | None) -> dict[Rules, SeedSet]:
    export.check_consistent()
    seeds = SeedSet.of([] if export.kind is OWN else export.names)
    return _by_rules({export.rules.name if export.rules else "": seeds}, only)


def _by_rules(by_name: Mapping[str, SeedSet], only: Rules | None) -> dict[Rules, SeedSet]:
    sets = defaultdict(list)
    for name, seeds in by_name.items():
        sets[parse_game(name) if name else only or GAMES["midshipman"]].append(seeds)
    if only and only not in sets:
        names = ", ".join(rules.name for rules in sets)
        raise InputError(f"it lists {names} deals, not {only.name}")
    return {rules: SeedSet.union(each) for rules, each in sets.items() if only in (None, rules)}
