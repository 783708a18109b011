"""`midship play`."""

import contextlib
import importlib
import io
import sys
from collections.abc import Iterator
from typing import Any

import click

from midship_cli import options
from midship_cli.tabletop.drawing import Pen
from midship_cli.tabletop.following import Follower
from midship_cli.tabletop.game import Game
from midship_cli.tabletop.setup import set_up, setup_options
from midship_cli.tabletop.winnable import draw_winnable, today
from solver.play.fair import DEFAULT_EFFORT


@click.command()
@setup_options
@click.option("--winnable", is_flag=True, help="A random deal that is proved winnable.")
@click.option("--daily", is_flag=True, help="Today's deal.")
@options.seed_list
@click.option("--follow", is_flag=True, help="Be led step by step, and type only new cards.")
@click.option("--fair", is_flag=True, help="Hints go only by the cards that are in sight.")
@click.option(
    "--auto-complete/--no-auto-complete", default=True, help="Finish a game that is over."
)
@options.effort
def play(
    winnable: bool,
    daily: bool,
    list_file: str | None,
    follow: bool,
    fair: bool,
    auto_complete: bool,
    effort: int,
    **given: Any,
) -> None:
    """Play a deal in the terminal.

    \b
      midship play 24
      midship play --board board.txt --follow
      midship play --daily
      midship play --winnable --game indian

    Type ? in the game for its commands. On leaving, it prints the command that resumes.
    """
    if sum(map(bool, (given["seed"], given["board"], winnable, daily))) != 1:
        raise click.UsageError("give one of SEED, --board FILE, --winnable and --daily")
    if given["board"] == "-":
        raise click.UsageError("play reads its moves from standard input, so --board needs a file")
    if winnable or daily:
        rules, (seed,), _ = draw_winnable(given["game"], list_file, [today()] * daily)
        given |= {"seed": seed, "game": rules}
    elif list_file:
        raise click.UsageError("--list goes with --winnable or --daily")

    setup, pen = set_up(**given, fair=fair, can_ask=True), Pen.for_stdout()
    adviser = setup.adviser(effort, fair)
    game = (
        Follower(setup, adviser, pen, fair)
        if follow
        else Game(setup, adviser, pen, fair, auto_complete)
    )
    try:
        game.run(_typed_lines())
    finally:
        if not (position := setup.record.position).is_won:
            resume = game.how_to_resume(fair=fair, effort=effort != DEFAULT_EFFORT and effort)
            click.echo(f"\nScore {position.score}. {resume}")


def _typed_lines() -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):  # Windows has none, but its console edits lines.
            importlib.import_module("readline")  # Gives `input` line editing and a history.
    while True:
        try:
            line = input("> ").removeprefix("\ufeff")
        except EOFError:
            return
        if not sys.stdin.isatty():
            click.echo(line)  # So that a piped game reads like a typed one.
        yield line
