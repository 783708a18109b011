"""`midship solve`."""

from collections.abc import Mapping
from typing import Any

import click

from midship_cli import options
from midship_cli.batch.command import BatchOptions, batch_options, run_batch
from midship_cli.batch.jobs import SolveJob
from midship_cli.batch.selection import Selection, deal_options
from midship_cli.formats.seed_sets import SeedSet
from midship_cli.store import verdicts
from midship_cli.store.database import Database, command_on
from midship_cli.store.deals import DealGroup
from reports.intervals import winnability
from reports.words import Percents
from solver import Outcome
from solver.kernel.deadline import Deadline
from solver.proof import sat
from solver.search.solving import MAX_BUDGET
from solver.words import text_table


@click.command()
@options.budget
@click.option("--prove", is_flag=True, help="Take what the search leaves on to the SAT solver.")
@options.conflicts
@options.minutes
@deal_options
@batch_options
def solve(budget: int, prove: bool, conflicts: int, end: Deadline, **given: Any) -> None:
    """Solve many deals, knowing every card, and store the verdicts.

    \b
      midship solve --count 10000
      midship solve --game all --count 1000 --prove --minutes 60
      midship solve --game maria --seeds mine.txt --budget 10000000
      midship solve --game midshipman,piles=8-10
      midship solve --boards deals.jsonl

    Ctrl-C keeps the deals up to the first unfinished one, and the same command carries on. A larger
    budget retries only the deals that ran out.
    """
    if prove:
        sat.check_installed()
    elif options.was_given("conflicts"):
        raise click.UsageError("--conflicts limits a proof: add --prove")
    selection, chosen = Selection.taken_from(given), BatchOptions(**given)
    groups = selection.groups(chosen.db)
    work = {SolveJob(g, budget, conflicts if prove else None): s for g, s in groups.items()}
    progress = run_batch(work, chosen, end=end, tabulate=lambda store: _table(store, groups))
    undecided = sum(tally[Outcome.BUDGET_EXCEEDED] for tally in progress.tallies.values())
    if undecided and not progress.out_of_time:
        if budget < MAX_BUDGET:
            more = f"--budget {min(10 * budget, MAX_BUDGET)}"
            click.echo(f"To retry the {undecided:,} undecided, run this again with {more}.")
        if not prove:
            click.echo(f"To try them with a SAT solver: {command_on(chosen.db, 'prove')}")
    if progress.done:
        click.echo(f"Next: {command_on(chosen.db, 'report')}")


def _table(database: Database, groups: Mapping[DealGroup, SeedSet]) -> str:
    """From the store, which also has the deals that a stopped run did not get to retry."""
    tallies = {group: verdicts.tally(database, group.key, each) for group, each in groups.items()}
    shares = {
        group: winnability(*(tally[outcome] for outcome in Outcome))
        for group, tally in tallies.items()
        if tally and not groups[group].listed  # Listed deals are no sample of their game.
    }
    percent = Percents.for_all(shares.values())
    rows = [["game", "deals", "won", "lost", "undecided", "winnable (95%)" if shares else ""]]
    for group, tally in tallies.items():
        counts = (f"{count:,}" for count in (tally.total(), *(tally[each] for each in Outcome)))
        interval = percent.interval(shares[group]) if group in shares else ""
        rows.append([group.label, *counts, interval])
    return text_table(rows)
