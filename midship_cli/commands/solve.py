"""`midship solve`."""

from typing import Any

import click

from midship_cli import options
from midship_cli.batch.command import BatchOptions, batch_options, run_batch
from midship_cli.batch.jobs import SolveJob
from midship_cli.batch.selection import Selection, deal_options
from midship_cli.store.database import command_on
from solver import Outcome
from solver.search.solving import MAX_BUDGET


@click.command()
@options.budget
@deal_options
@batch_options
def solve(budget: int, **given: Any) -> None:
    """Solve many deals, knowing every card, and store the verdicts.

    \b
      midship solve --count 10000
      midship solve --game maria --seeds mine.txt --budget 10000000
      midship solve --game midshipman,piles=8-10
      midship solve --boards deals.jsonl

    Ctrl-C keeps what is done, and the same command carries on. A larger budget retries only the
    deals that ran out.
    """
    selection, chosen = Selection.taken_from(given), BatchOptions(**given)
    groups = selection.groups(chosen.db).items()
    progress = run_batch({SolveJob(s, budget): seeds for s, seeds in groups}, chosen)
    undecided = sum(tally[Outcome.BUDGET_EXCEEDED] for tally in progress.tallies.values())
    if undecided and budget < MAX_BUDGET:
        larger = min(10 * budget, MAX_BUDGET)
        click.echo(f"To retry the {undecided:,} undecided, run this again with --budget {larger}.")
    if undecided:
        click.echo(f"To try them with a SAT solver: {command_on(chosen.db, 'prove')}")
    click.echo(f"Next: {command_on(chosen.db, 'report')}")
