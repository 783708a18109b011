"""Measure the solver, the prover, the players and `serve` on a fixed workload: `make bench`.

Run it on an idle machine. The signature changes only when the search does.
"""

import multiprocessing
import resource
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click

from benchmarks import serving, solvitaire
from solver import (
    Outcome,
    Position,
    Result,
    deal,
    play_casually,
    play_fairly,
    settle,
    solve,
    win_chance,
)
from solver.game.view import FairGame
from solver.kernel.engine import load_engine
from solver.search.solving import solve_exhaustively
from solver.words import text_table

SOLVER_WORKLOAD = {
    "midshipman": 2000,
    "indian": 2000,
    "midshipman-alternate": 100,
    "forty-thieves": 30,
}
PROVER_WORKLOAD = {"forty-thieves": (1, 3, 4, 5, 6, 9, 11, 15, 16, 17)}  # The first ten undecided.
PLAYED_GAMES = ("midshipman", "indian")
PLAYERS: dict[str, tuple[Callable[[Position], FairGame], int]] = {
    "expert": (play_fairly, 100),
    "casual": (play_casually, 2000),
}
GRADED_DEALS = 50
BASELINE_WORKLOAD = {"maria": 40, "streets": 10, "forty-thieves": 10}


def measure_solver(game: str, deals: int) -> list[str]:
    load_engine()
    started = time.process_time()
    results = [solve(deal(seed, game)) for seed in range(1, deals + 1)]
    seconds = time.process_time() - started
    positions = [result.positions for result in results]
    lines = [len(result.solution) for result in results if result.outcome is Outcome.WON]
    return [
        game,
        f"{len(lines)}/{deals}",
        f"{statistics.mean(positions):,.0f}",
        f"{statistics.median(positions):,.0f}",
        f"{statistics.median(lines):.0f}",
        f"{sum(positions) / seconds:,.0f}",
        f"{deals / seconds:.1f}",
        peak_megabytes(),
        str(sum(positions)),
    ]


def measure_player(name: str, game: str) -> list[str]:
    play, deals = PLAYERS[name]
    play(deal(1, game))  # Loads what it needs.
    started = time.process_time()
    games = [play(deal(seed, game)) for seed in range(1, deals + 1)]
    seconds = time.process_time() - started
    won, moves = sum(each.won for each in games), sum(len(each.line) for each in games)
    return [f"{name}, {game}", f"{won}/{deals}", f"{deals / seconds:.1f}", str(moves)]


def measure_grading(game: str) -> list[str]:
    started = time.process_time()
    chances = [win_chance(deal(seed, game)) for seed in range(1, GRADED_DEALS + 1)]
    seconds = time.process_time() - started
    return [game, f"{statistics.mean(chances):.3f}", f"{GRADED_DEALS / seconds:.1f}"]


def measure_prover(game: str, seeds: tuple[int, ...]) -> list[str]:
    seconds: dict[Outcome, list[float]] = {outcome: [] for outcome in Outcome}
    solve(deal(seeds[0], game), 1)  # Load the compiled search first.
    for seed in seeds:
        started = time.process_time()
        seconds[settle(deal(seed, game)).outcome].append(time.process_time() - started)
    return [
        game,
        *(str(len(each)) for each in seconds.values()),
        f"{statistics.median(seconds[Outcome.LOST]):.1f}",
        f"{max(each for times in seconds.values() for each in times):.0f}",
        peak_megabytes(),
    ]


def peak_megabytes() -> str:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return f"{peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f}"


def wins_and_seconds(
    search: Callable[[Position], Result], starts: list[Position]
) -> tuple[int, float]:
    started = time.process_time()
    wins = sum(search(start).outcome is Outcome.WON for start in starts)
    return wins, time.process_time() - started


def compare(game: str, deals: int) -> list[str]:
    starts = [deal(seed, game) for seed in range(1, deals + 1)]
    ours = wins_and_seconds(solve, starts)
    theirs = wins_and_seconds(solve_exhaustively, starts)
    row = [game]
    for wins, seconds in (ours, theirs):
        row += [f"{wins}/{deals}", f"{seconds:.1f}", f"{wins / seconds:.3f}"]
    ratio = f"{ours[0] / ours[1] / (theirs[0] / theirs[1]):,.0f}" if theirs[0] else "-"
    return [*row, ratio]


@click.command(help=__doc__)
@click.option(
    "--solvitaire",
    "binary",
    type=solvitaire.BINARY,
    help="A Solvitaire binary to compare with.",
)
def main(binary: Path | None) -> None:
    load_engine()
    # A fresh process for each game, one at a time, so that its peak memory is its own.
    with ProcessPoolExecutor(
        1, multiprocessing.get_context("spawn"), max_tasks_per_child=1
    ) as pool:
        rows = list(pool.map(measure_solver, SOLVER_WORKLOAD, SOLVER_WORKLOAD.values()))
        proofs = list(pool.map(measure_prover, PROVER_WORKLOAD, PROVER_WORKLOAD.values()))
    header = [
        "solver",
        "won",
        "mean",
        "median",
        "moves",
        "positions/s",
        "deals/s",
        "peak MB",
        "signature",
    ]
    click.echo(text_table([header, *rows]) + "\n")

    header = ["prover", "won", "lost", "undecided", "median proof s", "longest s", "peak MB"]
    click.echo(text_table([header, *proofs]) + "\n")

    rows = [measure_player(name, game) for name in PLAYERS for game in PLAYED_GAMES]
    click.echo(text_table([["fair player", "won", "games/s", "signature"], *rows]) + "\n")

    rows = list(map(measure_grading, PLAYED_GAMES))
    click.echo(text_table([["grading", "mean chance", "deals/s"], *rows]) + "\n")

    click.echo(serving.times() + "\n")

    if binary:
        solvitaire.print_comparison(binary)
        return
    click.echo("The baseline is our plain exhaustive search.")
    rows = [compare(game, deals) for game, deals in BASELINE_WORKLOAD.items()]
    sides = ["won", "CPU s", "wins/s", "baseline won", "CPU s", "wins/s"]
    click.echo(text_table([["game", *sides, "ratio"], *rows]))


if __name__ == "__main__":
    main()
