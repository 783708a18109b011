"""`midship solve`."""

from typing import Any

import click

from midship_cli import options
from midship_cli.batch.command import BatchOptions, batch_options, run_batch
from midship_cli.batch.jobs import SolveJob
from solver import Outcome
from solver.search.solving import MAX_BUDGET


@click.command()
@options.budget
@batch_options
def solve(budget: int, **given: Any) -> None:
    """Solve many deals, knowing every card, and store the verdicts.

    \b
      midship solve --count 10000
      midship solve --game maria --seeds mine.txt --budget 10000000

    Ctrl-C keeps what is done, and the same command carries on. A larger budget retries only the
    deals that ran out.
    """
    chosen = BatchOptions(**given)
    progress = run_batch([SolveJob(rules, budget, chosen.engine) for rules in chosen.games], chosen)
    undecided = sum(tally[Outcome.BUDGET_EXCEEDED] for tally in progress.tallies.values())
    if undecided and budget < MAX_BUDGET:
        larger = min(10 * budget, MAX_BUDGET)
        click.echo(f"To retry the {undecided:,} undecided, run this again with --budget {larger}.")
    click.echo(f"Next: midship report{options.db_suffix(chosen.db)}")
