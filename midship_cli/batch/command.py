"""What the batch commands share: their options, and a run from start to summary."""

import contextlib
import logging
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from midship_cli import options
from midship_cli.batch.driver import Batch, Pool
from midship_cli.batch.jobs import Job
from midship_cli.batch.progress import Progress
from midship_cli.formats.seed_sets import SeedSet
from midship_cli.store.database import Database, open_store
from midship_cli.system import files, interrupts, logs, machine
from solver import InputError
from solver.kernel.deadline import NEVER, Deadline
from solver.words import listing, plural

log = logging.getLogger(__name__)

batch_options = options.combined(
    click.option(
        "--workers", type=options.Whole(1, 1024), help="Worker processes.  [default: one a core]"
    ),
    click.option(
        "--scheduler", metavar="ADDRESS", help="Run on this Dask cluster: tcp://HOST:8786."
    ),
    options.engine,
    options.db,
    click.option(
        "-v", "--verbose", count=True, show_default=False, help="Log each deal; -vv more."
    ),
    click.option("--log-file", type=options.FILE, help="Append the log to this file."),
)


@dataclass(frozen=True)
class BatchOptions:
    workers: int | None
    scheduler: str | None
    db: Path
    verbose: int
    log_file: Path | None


def run_batch(
    work: Mapping[Any, SeedSet],
    chosen: BatchOptions,
    quiet: bool = False,
    end: Deadline = NEVER,
    tabulate: Callable[[Database], str] | None = None,
) -> Progress:
    """Run each job on its seeds, and print the summary. Refusals come before any work.

    With `quiet`, standard output is left to the command. `tabulate` replaces the usual table.
    """
    if chosen.log_file:
        files.refuse_to_overwrite(chosen.log_file, chosen.db)
    progress = Progress(work, end)
    started = time.monotonic()
    pool = _make_pool(work, chosen, end)
    with (
        logs.detailed(chosen.verbose, chosen.log_file),
        open_store(chosen.db, create=True) as database,
        contextlib.closing(pool),
    ):
        batch = Batch(database, work, progress, end)
        try:
            with contextlib.closing(progress):
                if batch.begin():
                    if not chosen.scheduler:
                        _prepare(work)
                    batch.run(pool)
        except KeyboardInterrupt:
            kept = plural(progress.new.total(), "new result")
            log.warning("Stopped with %s kept. The same command carries on.", kept)
            raise
        batch.finish()
        if not quiet:
            click.echo(f"{tabulate(database) if tabulate else progress.table()}\n")

    new = progress.new.total()
    click.echo(
        f"{new:,} new in {time.monotonic() - started:.1f} s"
        + (f", and {progress.done - new:,} already stored." if progress.done > new else "."),
        err=quiet,
    )
    if progress.out_of_time:
        games = listing(progress.stalled, 5)
        longer = games and f", but it may need more --minutes to finish a deal of {games}"
        click.echo(f"The time is up. The same command carries on{longer}.", err=quiet)
    if batch.skipped:
        deals = ", ".join(f"{job.label} {deal.short_name}" for job, deal in batch.skipped[:20])
        raise InputError(f"{len(batch.skipped)} skipped for killing their workers: {deals}")
    return progress


def _prepare(jobs: Iterable[Job]) -> None:
    """Here first, or each worker would compile for itself."""
    with interrupts.fatal():  # The compiler is deaf to Ctrl-C.
        for job in jobs:
            job.prepare()


def _make_pool(work: Mapping[Job, SeedSet], chosen: BatchOptions, end: Deadline) -> Pool:
    peak_bytes = max(job.peak_bytes for job in work)
    if chosen.scheduler:
        if chosen.workers:
            raise click.UsageError("--workers is for this machine: a cluster brings its own")
        from midship_cli.batch.cluster import ClusterPool

        return ClusterPool(chosen.scheduler, peak_bytes, is_timed=end is not NEVER)
    from midship_cli.batch.local import LocalPool

    wanted = min(chosen.workers or machine.usable_cores(), sum(s.count for s in work.values()))
    return LocalPool(machine.workers_that_fit(wanted, peak_bytes))
