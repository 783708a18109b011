"""`midship solve`."""

from collections.abc import Sequence
from typing import Any

import click

from midship_cli import options
from midship_cli.batch.command import (
    BatchOptions,
    batch_options,
    choose_seeds,
    deal_options,
    run_batch,
)
from midship_cli.batch.jobs import SolveJob
from solver import Outcome, Rules
from solver.search.solving import MAX_BUDGET


@click.command()
@options.budget
@deal_options
@batch_options
def solve(
    budget: int,
    count: int | None,
    start: int | None,
    seeds: str | None,
    games: Sequence[Rules],
    **given: Any,
) -> None:
    """Solve many deals, knowing every card, and store the verdicts.

    \b
      midship solve --count 10000
      midship solve --game maria --seeds mine.txt --budget 10000000

    Ctrl-C keeps what is done, and the same command carries on. A larger budget retries only the
    deals that ran out.
    """
    chosen = BatchOptions(**given)
    jobs = [SolveJob(rules, budget, chosen.engine) for rules in games]
    progress = run_batch(dict.fromkeys(jobs, choose_seeds(count, start, seeds, games)), chosen)
    undecided = sum(tally[Outcome.BUDGET_EXCEEDED] for tally in progress.tallies.values())
    if undecided and budget < MAX_BUDGET:
        larger = min(10 * budget, MAX_BUDGET)
        click.echo(f"To retry the {undecided:,} undecided, run this again with --budget {larger}.")
    if undecided:
        click.echo(f"To try to prove them lost: midship prove{options.db_suffix(chosen.db)}")
    click.echo(f"Next: midship report{options.db_suffix(chosen.db)}")
