"""Give a Solvitaire binary and our search the same deals, and the same time for each.

Both limits are by the clock, so run it on an idle machine.
"""

import json
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

import click

from midship_cli.store.verdicts import contradict
from solver import Outcome, Position, Rules, deal, solve
from solver.boards import position_to_solvitaire
from solver.game.rules import Build
from solver.kernel.deadline import MAX_SECONDS, Deadline
from solver.search.solving import MAX_BUDGET
from solver.words import text_table

COMPARED = ("maria", "forty-thieves", "josephine")
DEALS = 20
SECONDS = 5.0
BINARY = click.Path(exists=True, dir_okay=False, executable=True, resolve_path=True, path_type=Path)

_BUILDS = {Build.SAME_SUIT: "same-suit", Build.ALTERNATE_COLOUR: "red-black"}
_OUTCOMES = {
    "solved": Outcome.WON,
    "unsolvable": Outcome.LOST,
    "timed-out": Outcome.BUDGET_EXCEEDED,
    "memory-limit-reached": Outcome.BUDGET_EXCEEDED,
}


class Try(NamedTuple):
    outcome: Outcome
    seconds: float


def rules_file(rules: Rules) -> dict[str, Any]:
    """For a game with one pass, every card face up and the Aces dealt."""
    return {
        "tableau piles": {
            "count": rules.piles,
            "build policy": _BUILDS[rules.build],
            "move built group": "yes" if rules.runs else "no",
        },
        "stock": {"size": rules.stock_size, "redeal": False},
        "two decks": True,
    }


def ours(start: Position, seconds: float) -> Try:
    started = time.perf_counter()
    outcome = solve(start, MAX_BUDGET, deadline=Deadline.after(seconds)).outcome
    return Try(outcome, time.perf_counter() - started)


def theirs(binary: Path, start: Position, seconds: float) -> Try:
    """Its streamliners find wins sooner but can miss them, so a loss is searched again without."""
    quick = _run(binary, start, seconds, "both")
    if quick.outcome is not Outcome.LOST:
        return quick
    full = _run(binary, start, seconds - quick.seconds, "none")
    return Try(full.outcome, quick.seconds + full.seconds)


def _run(binary: Path, start: Position, seconds: float, streamliners: str) -> Try:
    """The time is its own figure for the search, without starting up or freeing memory."""
    flags = f"--classify --timeout {max(1, round(1000 * seconds))} --streamliners {streamliners}"
    command = [str(binary), "--custom-rules", "rules.json", *flags.split(), "deal.json"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rules.json").write_text(json.dumps(rules_file(start.rules)))
        Path(folder, "deal.json").write_text(json.dumps(position_to_solvitaire(start)))
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    match run.stdout.strip().split(", "):
        case [_, verdict, milliseconds, *_] if verdict in _OUTCOMES and not run.returncode:
            return Try(_OUTCOMES[verdict], int(milliseconds) / 1000)
    raise click.ClickException(f"Solvitaire gave no verdict: {run.stdout}{run.stderr}")


def compare(binary: Path, game: str, deals: int, seconds: float) -> list[list[str]]:
    solve(deal(1, game))  # Loads what it needs.
    pairs = []
    for seed in range(1, deals + 1):
        start = deal(seed, game)
        our, their = ours(start, seconds), theirs(binary, start, seconds)
        if contradict(our.outcome, their.outcome):
            raise click.ClickException(
                f"{game} {seed} is {our.outcome} for midship, but {their.outcome} for Solvitaire"
            )
        pairs.append((our, their))
    return list(map(_row, ("midship", "Solvitaire"), zip(*pairs, strict=True)))


def _row(solver: str, tries: tuple[Try, ...]) -> list[str]:
    counts = [sum(each.outcome is outcome for each in tries) for outcome in Outcome]
    decided = [each for each in tries if each.outcome is not Outcome.BUDGET_EXCEEDED]
    times = (sum(each.seconds for each in some) for some in (tries, decided))
    return [solver, *map(str, counts), *(f"{each:.2f}" for each in times)]


def print_comparison(binary: Path, deals: int = DEALS, seconds: float = SECONDS) -> None:
    for game in COMPARED:
        title = f"{game}, seeds 1-{deals}, {seconds:g} s each"
        header = [title, "won", "lost", "undecided", "seconds in all", "on those decided"]
        click.echo(text_table([header, *compare(binary, game, deals, seconds)]) + "\n")


@click.command(help=__doc__)
@click.argument("binary", type=BINARY)
@click.option("--deals", type=click.IntRange(1), default=DEALS, help="Of each game.")
@click.option(
    "--seconds", type=click.FloatRange(0.01, MAX_SECONDS), default=SECONDS, help="For each deal."
)
def main(binary: Path, deals: int, seconds: float) -> None:
    print_comparison(binary, deals, seconds)


if __name__ == "__main__":
    main()
