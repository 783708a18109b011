"""`midship prove`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from midship_cli import options
from midship_cli.batch.command import BatchOptions, batch_options, run_batch
from midship_cli.batch.jobs import ProveJob, SolveJob
from midship_cli.formats.export import LOST, NUMBERED
from midship_cli.formats.seed_lists import read_seed_list
from midship_cli.formats.seed_sets import SeedSet
from midship_cli.store import verdicts
from midship_cli.store.database import Database, command_on, in_blocks, open_store
from midship_cli.store.deals import DealGroup
from solver import GAMES, Answer, Outcome, Rules
from solver.kernel.deadline import Deadline
from solver.proof import sat
from solver.proof.proving import MAX_CONFLICTS


@click.command()
@options.games("every game in the store")
@click.option(
    "--seeds", metavar="FILE", multiple=True, help="Only these, solved first if new. Repeatable."
)
@options.conflicts
@options.budget
@options.minutes
@batch_options
def prove(
    games: Sequence[Rules],
    seeds: Sequence[str],
    conflicts: int,
    budget: int,
    end: Deadline,
    **given: Any,
) -> None:
    """Prove undecided deals lost, or win them, with a SAT solver.

    \b
      midship solve --game forty-thieves --count 50
      midship prove --minutes 10

    A deal takes from seconds to a few minutes. Ctrl-C keeps what is done, and the same command
    carries on. A larger --conflicts retries only the deals that ran out. With --budget, the
    search first retries the deals that have had less.
    """
    chosen = BatchOptions(**given)
    sat.check_installed()
    deals = {} if seeds else _undecided(chosen.db, games)
    for listed in [read_seed_list(name, (NUMBERED, LOST)) for name in seeds]:
        named = games or ([listed.rules] if listed.rules else _stored_games(chosen.db))
        for group in map(DealGroup, named):
            deals[group] = SeedSet.union([deals.get(group, SeedSet([])), listed.seeds])
    if seeds and not _solve_new_deals(deals, budget, chosen, end):
        return
    if not deals:
        click.echo("No deal is undecided, so there is nothing to prove.")
        return
    searches_on = options.was_given("budget") and not seeds
    work = {
        SolveJob(group, budget, conflicts) if searches_on else ProveJob(group, conflicts): each
        for group, each in deals.items()
    }
    progress = run_batch(work, chosen, end=end)
    # A stopped run has not counted every deal, and its next step is the same command.
    tallies = [] if progress.out_of_time else list(progress.tallies.values())
    if satisfiable := sum(tally[Answer.SATISFIABLE] for tally in tallies):
        click.echo(
            f"What is satisfiable ({satisfiable:,}) stays undecided: only more search can tell."
        )
    if (ran_out := sum(tally[Answer.RAN_OUT] for tally in tallies)) and conflicts < MAX_CONFLICTS:
        larger = min(5 * conflicts, MAX_CONFLICTS)
        click.echo(f"To retry the {ran_out:,} that ran out, add --conflicts {larger}.")
    if undecided := sum(tally[Outcome.BUDGET_EXCEEDED] for tally in tallies):
        click.echo(f"A larger --budget or --conflicts may settle the {undecided:,} undecided.")
    click.echo(f"Next: {command_on(chosen.db, 'report')}")


def _undecided(db: Path, games: Sequence[Rules]) -> dict[DealGroup, SeedSet]:
    """Own deals too."""
    with open_store(db) as database:
        deals = {
            group: SeedSet.of(verdicts.seeds_of(database, group.key, Outcome.BUDGET_EXCEEDED))
            for group in verdicts.groups_of(database, games)
        }
    return {group: seeds for group, seeds in deals.items() if seeds.count}


def _stored_games(db: Path) -> list[Rules]:
    """Midshipman if there are none, as for any list that names no game."""
    with open_store(db, create=True) as database:
        numbered = [rules for rules, own in verdicts.groups(database) if not own]
    return numbered or [GAMES["midshipman"]]


def _solve_new_deals(
    deals: dict[DealGroup, SeedSet], budget: int, chosen: BatchOptions, end: Deadline
) -> bool:
    """False if the time ran out."""
    with open_store(chosen.db, create=True) as database:
        new = {group: _missing(database, group, seeds) for group, seeds in deals.items()}
    work = {SolveJob(s, budget): seeds for s, seeds in new.items() if seeds.count}
    if work:
        if run_batch(work, chosen, end=end).out_of_time:
            return False
        click.echo()
    return True


def _missing(database: Database, group: DealGroup, seeds: SeedSet) -> SeedSet:
    return SeedSet.of(
        seed
        for block in in_blocks(seeds)  # Or a long list that is stored would fill the memory.
        for seed in set(block) - verdicts.outcomes(database, group.key, block).keys()
    )
