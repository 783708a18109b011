"""`midship tips`."""

from typing import Any

import click

from midship_cli import options
from midship_cli.batch.command import BatchOptions, batch_options, run_batch
from midship_cli.batch.jobs import TipsJob
from midship_cli.batch.selection import Selection, seed_options
from midship_cli.store.database import open_store
from midship_cli.store.deals import DealGroup
from solver import GAMES, Rules

_DEFAULT_COUNT = 20_000  # Enough for intervals of a point either way.


@click.command()
@seed_options(_DEFAULT_COUNT)
@options.game
@options.as_json
@batch_options
def tips(game: Rules | None, as_json: bool, **given: Any) -> None:
    """Measure what five common strategy tips are worth.

    \b
      midship tips
      midship tips --game indian --json

    The casual player plays the same deals with each tip and without it.
    """
    selection, chosen = Selection.taken_from(given), BatchOptions(**given)
    rules = game or GAMES["midshipman"]
    seeds = selection.seed_set([rules], _DEFAULT_COUNT)
    run_batch({TipsJob(DealGroup(rules)): seeds}, chosen, quiet=True)

    from midship_cli.store.frames import load_tips
    from reports.assembly import only_answer
    from reports.questions.tips import ask

    with open_store(chosen.db) as database:
        dataset = load_tips(database, rules, seeds)
    click.echo(only_answer(ask(dataset), as_json))
