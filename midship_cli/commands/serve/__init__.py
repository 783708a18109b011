"""`midship serve`."""

import json
import sys
from collections.abc import Sequence

import click

from midship_cli import options
from midship_cli.commands.serve.requests import Defaults, answer, lines_of
from midship_cli.formats.export import OWN, claimed_line, may_be_export, read_export
from midship_cli.store.deals import Deal
from midship_cli.system import machine
from midship_cli.system.reading import blaming, open_text
from solver import Adviser, InputError, Rules

_MOST_LINES = 50_000


@click.command()
@click.option("--game", type=options.GAME, help="The game of boards and seeds that name none.")
@click.option(
    "--list",
    "lists",
    metavar="FILE",
    multiple=True,
    help="An export with --details, whose lines answer without a search. Repeatable.",
)
@click.option(
    "--seconds", type=options.SECONDS, help="For requests that give none, and do not ask to prove."
)
@options.budget
@options.conflicts
@options.effort
@options.engine
def serve(
    game: Rules | None,
    lists: Sequence[str],
    seconds: float | None,
    budget: int,
    conflicts: int,
    effort: int,
) -> None:
    """Stay running, and answer an app's questions as JSON lines.

    \b
      echo '{"id": 1, "ask": "hint", "seed": 24, "moves": "1-f d"}' | midship serve
      midship serve --list easy.json --seconds 1

    "ask" is hint, fair, status or review. It uses standard input and output, and opens no port.
    """
    if "-" in lists:
        raise click.UsageError("--list needs a file, since the requests come on standard input")
    adviser, room = Adviser(budget, effort, conflicts=conflicts), _MOST_LINES
    for name in lists:
        room -= _add_wins(adviser, name, room)
    machine.prepare_search(budget)
    for line in lines_of(sys.stdin.buffer):
        sys.stdout.write(json.dumps(answer(adviser, line, Defaults(game, seconds))) + "\n")
        sys.stdout.flush()


def _add_wins(adviser: Adviser, name: str, room: int) -> int:
    """Return how many."""
    with open_text(name) as file:
        if not may_be_export(file):
            raise InputError("it is not an export: make one with `midship export --details`")
        with read_export(file) as export:
            entries = export.deals_with_cards()
            if len(export.names) > room:
                raise InputError(f"the lists may have at most {_MOST_LINES:,} deals in all")
            if export.rules is None:
                raise InputError('it names no "game"')
            export.check_consistent()
            for entry in entries:
                with blaming(Deal.named(export.name_of(entry), export.kind is OWN).name):
                    start = export.start_of(entry, export.rules)
                    adviser.add_win(start, claimed_line(entry, start))
            return len(export.names)
