"""`midship serve`."""

import json
import sys
from collections.abc import Iterator
from typing import BinaryIO

import click

from midship_cli import options
from midship_cli.commands.serve.requests import MOST_BYTES, answer
from midship_cli.system import machine
from solver import Adviser, Rules


@click.command()
@click.option("--game", type=options.GAME, help="The game of boards and seeds that name none.")
@options.budget
@options.conflicts
@options.effort
@options.engine
def serve(game: Rules | None, budget: int, conflicts: int, effort: int) -> None:
    """Stay running, and answer an app's questions as JSON lines.

    \b
      echo '{"id": 1, "ask": "hint", "seed": 24, "moves": "1-f d"}' | midship serve

    "ask" is hint, fair, status or review. It uses standard input and output, and opens no port.
    """
    machine.prepare_search(budget)
    adviser = Adviser(budget, effort, conflicts=conflicts)
    for line in _requests(sys.stdin.buffer):
        sys.stdout.write(json.dumps(answer(adviser, line, game)) + "\n")
        sys.stdout.flush()


def _requests(stream: BinaryIO) -> Iterator[bytes]:
    """Of a line that is too long, only enough to tell is kept."""
    while line := stream.readline(MOST_BYTES + 1):
        rest = line
        while len(rest) > MOST_BYTES and not rest.endswith(b"\n"):
            rest = stream.readline(MOST_BYTES + 1)
        if line.strip() or len(line) > MOST_BYTES:
            yield line
