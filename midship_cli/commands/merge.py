"""`midship merge`."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from midship_cli import options
from midship_cli.store.database import Database, open_store, scratch_store
from midship_cli.store.merging import Merge, copy_own_deals
from midship_cli.store.own_deals import IdClashError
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
    with contextlib.ExitStack() as opened:
        sources = [opened.enter_context(open_store(path)) for path in stores]
        gathered = opened.enter_context(scratch_store())
        for source in sources:
            source.check_health()
            with _blaming_a_clash_on(source):
                copy_own_deals(source, gathered)
        target = opened.enter_context(open_store(db, create=True))
        with _blaming_a_clash_on(target):
            copy_own_deals(gathered, target)
        joined = Merge(target)
        for source in sources:
            joined.take(source)
    click.echo(
        f"Merged {plural(len(stores), 'store')} into {click.format_filename(db)}: "
        f"{plural(joined.changed, 'row')} added or replaced."
    )
    if joined.contradicted:
        deals = listing(sorted(joined.contradicted), 20)
        raise WrongProofError(f"{deals} was proved lost, but is won")


@contextlib.contextmanager
def _blaming_a_clash_on(store: Database) -> Iterator[None]:
    try:
        yield
    except IdClashError as clash:
        raise InputError(f"with {store.path}, {clash}: nothing was merged") from None
