"""Measure how the store scales: `python -m benchmarks.store_scale 200000 2000000`.

The store is filled with copies of a few real results under other seeds, and thrown away.
"""

import functools
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

from midship_cli.batch.jobs import SolveJob
from midship_cli.store.database import open_store
from midship_cli.store.deals import Deal, DealGroup
from solver import GAMES
from solver.search.solving import DEFAULT_BUDGET
from solver.words import text_table

_REAL_RESULTS = 200
_ROWS_A_WRITE = 5000


def fill(store: Path, deals: int) -> float:
    """Return the rows written a second."""
    jobs = [SolveJob(DealGroup(GAMES[game]), DEFAULT_BUDGET) for game in ("midshipman", "indian")]
    real = {job: [job.run(Deal(seed)) for seed in range(1, _REAL_RESULTS + 1)] for job in jobs}
    writing = 0.0
    with open_store(store, create=True) as database:
        for first in range(1, deals + 1, _ROWS_A_WRITE):
            block = range(first, min(first + _ROWS_A_WRITE, deals + 1))
            for job in jobs:
                rows = [real[job][seed % _REAL_RESULTS]._replace(seed=seed) for seed in block]
                started = time.perf_counter()
                database.write(functools.partial(job.save, results=rows))
                writing += time.perf_counter() - started
    return len(jobs) * deals / writing


def cost(folder: str, *arguments: str) -> str:
    started = time.perf_counter()
    command = [sys.executable, "-m", "midship_cli", *arguments]
    process = subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise click.ClickException(f"midship {arguments[0]} failed")
    return f"{time.perf_counter() - started:.1f} s, {usage.ru_maxrss / 2**10:.0f} MB"


@click.command(help=__doc__)
@click.argument("sizes", nargs=-1, type=click.IntRange(2), required=True)
def main(sizes: tuple[int, ...]) -> None:
    table = [["rows", "bytes a row", "writes/s", "resume", "report", "export"]]
    for rows in sizes:
        with tempfile.TemporaryDirectory() as folder:
            store = Path(folder, "midship.db")
            rate = fill(store, rows // 2)
            table.append(
                [
                    f"{rows:,}",
                    f"{store.stat().st_size / rows:.0f}",
                    f"{rate:,.0f}",
                    cost(folder, "solve", "--count", str(rows // 2 + 1)),
                    cost(folder, "report"),
                    cost(folder, "export"),
                ]
            )
    click.echo(text_table(table))


if __name__ == "__main__":
    main()
