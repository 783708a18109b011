"""Run a git ref and the working tree by turns, and print ratios: `make bench BASELINE=REF`.

Each turn is a whole `midship` command, so start-up, replay and storing all count.
Taking turns makes a drift in the machine's speed fall on both sides. Run it on an idle machine.
"""

import contextlib
import io
import json
import os
import sqlite3
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeAlias

import click

from solver import Position, deal
from solver.boards import position_to_json, position_to_text
from solver.words import plural, text_table

_ROOT = Path(__file__).parent.parent
_TURNS = 2  # Each pays for start-up, so a few long turns are truer than many short ones.
_SECONDS = "seconds"
_CORES = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []
# No command stops once it has read its deals, but these two options are refused only then.
_READ = """
import os, sys
from midship_cli.main import exit_code
exit_code(["solve", "--boards", sys.argv[1], "--db", sys.argv[2], "--workers=1", "--scheduler=-"])
sys.exit(not os.path.exists(sys.argv[2]))
"""

Figures: TypeAlias = dict[str, float]


class Cost(NamedTuple):
    seconds: float
    megabytes: int  # The peak of its largest process.


class Side(NamedTuple):
    tree: Path
    folder: Path  # Its commands run here, and keep their stores here.

    def python(self, *arguments: str, cores: int = 1, **environment: str) -> Cost:
        environment |= {"PYTHONPATH": str(self.tree), "PYTHONDONTWRITEBYTECODE": ""}
        if sys.platform == "linux":  # Elsewhere a command and its one worker may each have a core.
            os.sched_setaffinity(0, _CORES[:cores])
        started = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, *arguments],
            cwd=self.folder,
            env=os.environ | environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        ) as run:
            complaints = "".join(run.stderr or ()).strip()
            _, status, usage = os.wait4(run.pid, 0)
        if status:
            raise click.ClickException(f"a command failed in {self.tree}: {complaints}")
        unit = 2**20 if sys.platform == "darwin" else 2**10
        return Cost(time.perf_counter() - started, usage.ru_maxrss // unit)

    def midship(self, command: str, cores: int = 1, **environment: str) -> Cost:
        return self.python("-m", "midship_cli", *command.split(), cores=cores, **environment)

    def query(self, sql: str) -> list[tuple[int, ...]]:
        with contextlib.closing(sqlite3.connect(self.folder / "batch.db")) as connection:
            return connection.execute(sql).fetchall()


def by_turns(
    sides: list[Side], turns: int, run: Callable[[Side, int], Cost]
) -> dict[Side, list[Cost]]:
    """What each side's turns took. The sides take turns to go first."""
    costs: dict[Side, list[Cost]] = {side: [] for side in sides}
    for turn in range(turns):
        for side in reversed(sides) if turn % 2 else sides:
            costs[side].append(run(side, turn))
    return costs


def median_seconds(costs: list[Cost]) -> float:
    return statistics.median(each.seconds for each in costs)


class Batch(NamedTuple):
    """Seeds from 1 on, which nothing is tuned on, at the default budget or effort.

    Its time is the median of its runs. One that is too long to repeat takes its turns in parts.
    """

    command: str
    games: str
    size: int
    runs: int = 1
    workers: int = 2

    @property
    def title(self) -> str:
        runs = f", median of {self.runs}" * (self.runs > 1)
        return (
            f"{self.command} {self.games} 1-{self.size:,}, {plural(self.workers, 'worker')}{runs}"
        )

    def measure(self, sides: list[Side]) -> Iterator[Figures]:
        parts = min(_TURNS, self.size) if self.runs == 1 else 1
        games = " ".join(f"--game {game}" for game in self.games.split())

        def run(side: Side, turn: int) -> Cost:
            done, stop = (self.size * (turn % parts + each) // parts for each in (0, 1))
            if not done:
                (side.folder / "batch.db").unlink(missing_ok=True)
            seeds = f"--start {done + 1} --count {stop - done} --workers {self.workers}"
            return side.midship(f"{self.command} {games} {seeds} --db batch.db", self.workers)

        figures = self._solved if self.command == "solve" else self._played
        for side, costs in by_turns(sides, parts * self.runs, run).items():
            seconds = parts * median_seconds(costs)
            peak = max(each.megabytes for each in costs)
            yield {_SECONDS: seconds, **figures(side, seconds), "peak MB": peak}

    def _solved(self, side: Side, seconds: float) -> Figures:
        rows = side.query("SELECT positions, moves FROM results")
        lines = [moves for _, moves in rows if moves]
        ((undecided,),) = side.query("SELECT sum(outcome = 'budget_exceeded') FROM results")
        return {
            "wins a second": len(lines) / seconds,
            "won": len(lines),
            "undecided": undecided,
            "mean positions": statistics.fmean(positions for positions, _ in rows),
            "median line": statistics.median(lines or [0]),
        }

    def _played(self, side: Side, seconds: float) -> Figures:
        ((won,),) = side.query("SELECT sum(won) FROM fair_games")
        return {"games a second": self.size / seconds, "won": won, "% won": 100 * won / self.size}


class Wait(NamedTuple):
    """One short command, `size` times. Each time it has a new store."""

    command: str
    size: int
    empty_cache: bool = False

    @property
    def title(self) -> str:
        cache = "empty" if self.empty_cache else "warm"
        return f"{self.command}, {cache} cache, median of {self.size}"

    def measure(self, sides: list[Side]) -> Iterator[Figures]:
        for costs in by_turns(sides, self.size, self._run).values():
            yield {
                _SECONDS: median_seconds(costs),
                "peak MB": max(each.megabytes for each in costs),
            }

    def _run(self, side: Side, turn: int) -> Cost:
        (folder := side.folder / str(turn)).mkdir()
        cache = {"MIDSHIP_CACHE": str(folder / "cache")} if self.empty_cache else {}
        return side._replace(folder=folder).midship(self.command, 1, **cache)


class Reading(NamedTuple):
    """Taking a file of own deals into a new store."""

    form: str
    size: int

    @property
    def title(self) -> str:
        return f"reading {self.size:,} own deals as {self.form}"

    def measure(self, sides: list[Side]) -> Iterator[Figures]:
        path = sides[0].folder / "deals"
        with path.open("w") as file:
            file.writelines(self._written(seed, deal(seed)) for seed in range(1, self.size + 1))

        def run(side: Side, turn: int) -> Cost:
            return side.python("-c", _READ, str(path), f"{turn}.db")

        for costs in by_turns(sides, _TURNS, run).values():
            yield {_SECONDS: median_seconds(costs)}

    def _written(self, seed: int, position: Position) -> str:
        if self.form == "text":
            return f"id: level-{seed}\n{position_to_text(position)}\n\n"
        return json.dumps({"id": f"level-{seed}"} | position_to_json(position)) + "\n"


Workload: TypeAlias = Batch | Wait | Reading

WORKLOADS: dict[str, Workload] = {
    "main-job": Batch("solve", "midshipman indian", 10_000, runs=5),
    "midshipman": Batch("solve", "midshipman", 100_000),
    "midshipman-alternate": Batch("solve", "midshipman-alternate", 500, runs=3),
    "forty-thieves": Batch("solve", "forty-thieves", 500),
    "first-solve": Wait("solve --count 100", 3, empty_cache=True),
    "one-solve": Wait("solve --count 1", 10),
    "hint": Wait("hint 24", 10),
    "read-json": Reading("JSON", 100_000),
    "read-text": Reading("text", 100_000),
    "expert": Batch("simulate", "midshipman", 2_000, workers=1),
    "expert-alternate": Batch("simulate", "midshipman-alternate", 2_000, workers=1),
}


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


def compare(trees: list[Path], work: Workload) -> list[list[str]]:
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        then, now = work.measure(list(map(Side, trees, (Path(one), Path(other)))))
    return [row_of(name, then[name], now[name]) for name in then]


def row_of(name: str, then: float, now: float) -> list[str]:
    values = [f"{each:,}" if isinstance(each, int) else f"{each:,.2f}" for each in (then, now)]
    if name == _SECONDS:
        return [name, *values, f"{then / now:.2f} times as fast"]
    return [name, *values, f"{now / then:.3f}" if then else "-"]


def warm_up(tree: Path) -> None:
    """Compile all that the workloads need. A hard deal calls on every search."""
    with tempfile.TemporaryDirectory() as folder:
        side = Side(tree, Path(folder))
        for command in ("solve --game forty-thieves --count 1", "simulate --count 1", "hint 24"):
            side.midship(command)


@click.command(help=__doc__, epilog=f"The workloads are {', '.join(WORKLOADS)}.")
@click.argument("ref")
@click.argument("names", metavar="[WORKLOAD]...", nargs=-1, type=click.Choice(list(WORKLOADS)))
@click.option("--most", type=click.IntRange(1), help="No more deals, or repeats, in a workload.")
def main(ref: str, names: tuple[str, ...], most: int | None) -> None:
    trees = [check_out(ref), _ROOT]
    for tree in trees:
        warm_up(tree)
    for name in names or WORKLOADS:
        work = WORKLOADS[name]
        work = work._replace(size=min(work.size, most or work.size))
        rows = compare(trees, work)
        click.echo(text_table([[work.title, ref, "working tree", "ratio"], *rows]) + "\n")


if __name__ == "__main__":
    main()
