"""`midship simulate`."""

import logging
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
from midship_cli.batch.jobs import FairJob
from solver import InputError, Rules

log = logging.getLogger(__name__)


@click.command()
@click.option(
    "--face-down",
    type=options.FACE_DOWN,
    multiple=True,
    help="Face-down cards in each pile. Repeatable.  [default: the game's own]",
)
@options.effort
@deal_options
@batch_options
def simulate(
    face_down: Sequence[int],
    effort: int,
    count: int | None,
    start: int | None,
    seeds: str | None,
    games: Sequence[Rules],
    **given: Any,
) -> None:
    """Play many deals without peeking, and store the scores.

    \b
      midship simulate --count 1000
      midship simulate --game midshipman --face-down 0 --face-down 3

    Each deal is played once, with no undo. Stopping and resuming work as in `solve`.
    """
    chosen = BatchOptions(**given)
    wanted = [(rules, hidden) for rules in games for hidden in face_down or [rules.face_down]]
    jobs = [
        FairJob(rules, hidden, effort, chosen.engine)
        for rules, hidden in wanted
        if hidden < rules.depth
    ]
    unfit = [
        f"{rules.name} with {hidden} face down: its piles hide at most {rules.depth - 1}"
        for rules, hidden in wanted
        if hidden >= rules.depth
    ]
    if not jobs:
        raise InputError(f"cannot play {'; or '.join(unfit)}")
    for reason in unfit:
        log.warning("Skipping %s.", reason)
    run_batch(dict.fromkeys(jobs, choose_seeds(count, start, seeds, games)), chosen)
    click.echo(f"Next: midship report{options.db_suffix(chosen.db)}")
