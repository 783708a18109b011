"""What the batch commands share: their options, and a run from start to summary."""

import contextlib
import logging
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from midship_cli import files, logs, machine, options
from midship_cli.batch.jobs import Job
from midship_cli.seeds.lists import read_seed_list
from midship_cli.seeds.sets import MAX_COUNT, SeedSet
from midship_cli.store.database import open_store
from solver import InputError, Rules
from solver.game.deals import MAX_SEED
from solver.kernel.engine import EngineName

if TYPE_CHECKING:
    from midship_cli.batch.cluster import ClusterPool
    from midship_cli.batch.local import LocalPool
    from midship_cli.batch.progress import Progress

log = logging.getLogger(__name__)

_DEFAULT_COUNT = 1000

deal_options = options.combined(
    click.option(
        "--count",
        type=options.Whole(1, MAX_COUNT),
        help=f"Deals of each game.  [default: {_DEFAULT_COUNT}]",
    ),
    click.option("--start", type=options.SEED, help="The first seed.  [default: 1]"),
    click.option(
        "--seeds", metavar="FILE", help="A list of seeds in place of a range; - is stdin."
    ),
    click.option(
        "--game",
        "games",
        type=options.GAME,
        multiple=True,
        default=["midshipman", "indian"],
        help="A game's name or house rules. Repeatable.",
    ),
)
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
    engine: EngineName
    db: Path
    verbose: int
    log_file: Path | None


def run_batch(work: Mapping[Job, SeedSet], chosen: BatchOptions) -> "Progress":
    """Run each job on its seeds, and print the summary table. Refusals come before any work."""
    from midship_cli.batch.driver import Batch
    from midship_cli.batch.progress import Progress

    if chosen.log_file:
        files.refuse_to_overwrite(chosen.log_file, chosen.db)
        files.check_writable(chosen.log_file)
    progress = Progress(work)
    started = time.monotonic()
    pool = _make_pool(work, chosen)
    with (
        open_store(chosen.db, create=True) as database,
        logs.detailed(chosen.verbose, chosen.log_file),
        contextlib.closing(pool),
    ):
        batch = Batch(database, work, progress)
        try:
            with contextlib.closing(progress):
                if batch.begin():
                    if not chosen.scheduler:
                        machine.prepare_search(chosen.engine)  # Or each worker would compile.
                    batch.run(pool)
        except KeyboardInterrupt:
            log.warning(
                "Stopped with %s new results kept. The same command carries on.",
                f"{progress.new:,}",
            )
            raise
        batch.finish()

    click.echo(progress.table())
    stored = progress.done - progress.new
    click.echo(
        f"\n{progress.new:,} new in {time.monotonic() - started:.1f} s"
        + (f", and {stored:,} already stored." if stored else ".")
    )
    if batch.skipped:
        deals = ", ".join(f"{job.label} {seed}" for job, seed in batch.skipped[:20])
        raise InputError(f"{len(batch.skipped)} skipped for killing their workers: {deals}")
    return progress


def choose_seeds(
    count: int | None, start: int | None, listed: str | None, games: Sequence[Rules]
) -> SeedSet:
    if listed is None:
        start = start or 1
        stop = start + (count or _DEFAULT_COUNT)
        if stop - 1 > MAX_SEED:
            raise InputError("--start and --count run past the last seed, 10^20")
        return SeedSet([range(start, stop)])
    if count or start:
        raise click.UsageError(
            "--seeds takes the place of --start and --count: give one or the other"
        )
    seeds, rules, *_ = read_seed_list(listed)
    if rules and rules not in games:
        log.warning(
            "That list is of %s deals. Add --game %s to play them so.", rules.name, rules.name
        )
    return seeds


def _make_pool(work: Mapping[Job, SeedSet], chosen: BatchOptions) -> "LocalPool | ClusterPool":
    peak_bytes = max(job.peak_bytes for job in work)
    if chosen.scheduler:
        if chosen.workers:
            raise click.UsageError("--workers is for this machine: a cluster brings its own")
        from midship_cli.batch.cluster import ClusterPool

        return ClusterPool(chosen.scheduler, peak_bytes)
    from midship_cli.batch.local import LocalPool

    wanted = min(
        chosen.workers or machine.usable_cores(), sum(seeds.count for seeds in work.values())
    )
    return LocalPool(machine.workers_that_fit(wanted, peak_bytes), chosen.engine)
