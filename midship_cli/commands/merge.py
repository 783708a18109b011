"""`midship merge`."""

from collections.abc import Sequence
from pathlib import Path

import click

from midship_cli import options
from midship_cli.store import merging
from midship_cli.store.database import Database, open_store, scratch_store
from solver import InputError
from solver.errors import WrongProofError
from solver.words import listing, plural


@click.command()
@click.argument("stores", metavar="STORE...", type=options.FILE, nargs=-1, required=True)
@options.db
def merge(stores: Sequence[Path], db: Path) -> None:
    """Join stores from several machines into one.

    \b
      midship merge a.db b.db --db all.db

    The sources are left untouched. Of two results for a deal the stronger is kept, so the order
    does not matter, and merging again changes nothing.
    """
    for path in stores:
        if not path.exists():
            raise InputError(f"there is no store at {path}")
        if db.exists() and path.samefile(db):
            raise InputError(f"{path} is both a source and --db: give --db another file")
    contradicted: set[str] = set()
    # The sources are gathered apart, one at a time, so that a bad one leaves --db as it was.
    with scratch_store() as gathered:
        for path in stores:
            with open_store(path) as source:
                merging.check_whole(source)
                contradicted |= _admit(source, gathered, path)
                merging.copy_rows(source, gathered)
        with open_store(db, create=True) as target:
            contradicted |= _admit(gathered, target, db)
            changed = merging.copy_rows(gathered, target)
    click.echo(
        f"Merged {plural(len(stores), 'store')} into {click.format_filename(db)}: "
        f"{plural(changed, 'row')} added or replaced."
    )
    if contradicted:
        deals = listing(sorted(contradicted), 20)
        raise WrongProofError(f"{deals} was proved lost, but is won")


def _admit(source: Database, target: Database, blamed: Path) -> set[str]:
    """The steps that can refuse a merge. Return the deals that are both won and proved lost."""
    try:
        contradicted = set(merging.contradictions(source, target))
        target.write(merging.take_own_deals, source)
    except InputError as error:
        raise InputError(f"with {blamed}, {error}: nothing was merged") from None
    return contradicted
