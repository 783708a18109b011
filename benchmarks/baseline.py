"""Run a git ref and the working tree by turns, and print ratios: `make bench BASELINE=REF`.

Each turn is a whole `midship` command with one worker, so start-up, replay and storing all count.
Taking turns makes a drift in the machine's speed fall on both sides.
"""

import contextlib
import io
import os
import sqlite3
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import click

from solver.words import text_table

_ROOT = Path(__file__).parent.parent
_TURNS = 2  # Each pays for start-up, so a few long turns are truer than many short ones.


class Workload(NamedTuple):
    command: str
    game: str
    deals: int


WORKLOADS = (
    Workload("solve", "midshipman", 10_000),
    Workload("solve", "indian", 10_000),
    Workload("solve", "midshipman-alternate", 60),
    Workload("solve", "forty-thieves", 10),
    Workload("simulate", "midshipman", 300),
)


def check_out(ref: str) -> Path:
    """Into build/, where it stays, so that its solver is compiled only once."""
    commit = _git("rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}").decode().strip()
    folder = _ROOT / "build" / f"baseline-{commit[:12]}"
    if not folder.exists():
        draft = folder.with_suffix(".draft")
        with tarfile.open(fileobj=io.BytesIO(_git("archive", commit))) as archive:
            archive.extractall(draft, filter="data")
        draft.rename(folder)
    return folder


def _git(*arguments: str) -> bytes:
    run = subprocess.run(["git", *arguments], cwd=_ROOT, capture_output=True, check=False)
    if run.returncode:
        raise click.ClickException(f"git {' '.join(arguments)}: {run.stderr.decode().strip()}")
    return run.stdout


def seconds_for(tree: Path, store: Path, work: Workload, first_seed: int, count: int) -> float:
    flags = f"--game {work.game} --start {first_seed} --count {count} --workers 1".split()
    command = [sys.executable, "-m", "midship_cli", work.command, *flags, "--db", str(store)]
    environment = os.environ | {"PYTHONPATH": str(tree)}
    started = time.perf_counter()
    subprocess.run(command, cwd=store.parent, env=environment, capture_output=True, check=True)
    return time.perf_counter() - started


def figures(store: Path, work: Workload, seconds: float) -> dict[str, float]:
    found = {"deals a second": work.deals / seconds}
    with contextlib.closing(sqlite3.connect(store)) as connection:
        if work.command == "simulate":
            return found | {
                "won": connection.execute("SELECT sum(won) FROM fair_games").fetchone()[0]
            }
        rows = connection.execute("SELECT positions, moves FROM results").fetchall()
    lines = [moves for _, moves in rows if moves]
    return found | {
        "won": len(lines),
        "mean positions": statistics.mean(positions for positions, _ in rows),
        "median moves": statistics.median(lines),
    }


def compare(trees: tuple[Path, Path], work: Workload, scratch: Path) -> list[list[str]]:
    stores = [scratch / f"{work.command}-{work.game}-{side}.db" for side in range(2)]
    seconds, count = [0.0, 0.0], work.deals // _TURNS
    for turn in range(_TURNS):
        for side in (turn % 2, 1 - turn % 2):
            seconds[side] += seconds_for(trees[side], stores[side], work, 1 + turn * count, count)
    then, now = (figures(stores[side], work, seconds[side]) for side in range(2))
    title = f"{work.command} {work.game} 1-{work.deals}"
    return [
        [
            f"{title}: {name}",
            f"{then[name]:,.2f}",
            f"{now[name]:,.2f}",
            f"{now[name] / then[name]:.3f}",
        ]
        for name in then
    ]


@click.command(help=__doc__)
@click.argument("ref")
def main(ref: str) -> None:
    trees = check_out(ref), _ROOT
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for side, tree in enumerate(trees):  # Compiling is not what is being timed.
            seconds_for(tree, scratch / f"warm-{side}.db", WORKLOADS[0], 1, 1)
        rows = [row for work in WORKLOADS for row in compare(trees, work, scratch)]
    click.echo(text_table([["", ref, "working tree", "ratio"], *rows]))


if __name__ == "__main__":
    main()
