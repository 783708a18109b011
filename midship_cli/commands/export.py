"""`midship export`."""

import logging
import sys
from pathlib import Path
from typing import IO

import click

from midship_cli import files, options
from midship_cli.export import choosing, losses, writing
from midship_cli.export.difficulty import DIFFICULTIES
from midship_cli.players import EXPERT
from midship_cli.store import grades, verdicts
from midship_cli.store.database import Database, open_store
from midship_cli.store.deal_groups import DealGroup
from solver import GAMES, Rules

log = logging.getLogger(__name__)


@options.command()
@options.game
@click.option("--own", is_flag=True, help="Your own deals, by id, in place of numbered ones.")
@click.option("--lost", is_flag=True, help="The deals proved lost instead, with cards and proofs.")
@click.option("--limit", type=options.Whole(1, 10**12), help="Exactly this many: the lowest seeds.")
@click.option(
    "--graded", is_flag=True, help="Only deals that `grade` has graded, with --details and chances."
)
@click.option(
    "--difficulty",
    type=click.Choice(DIFFICULTIES, case_sensitive=False),
    help="Only deals of this grade. Without --graded it is a proxy: the solver's positions.",
)
@click.option("--details", is_flag=True, help="Add each deal's cards and winning line.")
@click.option("--fair-won", is_flag=True, help="Only deals that the fair player won too.")
@click.option("--player", type=options.PLAYER, default=EXPERT, help="Whose fair games count.")
@click.option("--effort", type=options.EFFORT, help="Which simulation --fair-won goes by.")
@click.option("--face-down", type=options.FACE_DOWN, help="Likewise.  [default: the game's own]")
@click.option("-o", "--output", type=options.FILE, help="A file.  [default: standard output]")
@options.db
def export(
    game: Rules | None,
    own: bool,
    lost: bool,
    limit: int | None,
    graded: bool,
    difficulty: str | None,
    details: bool,
    fair_won: bool,
    player: str,
    effort: int | None,
    face_down: int | None,
    output: Path | None,
    db: Path,
) -> None:
    """Write the deals that are proved winnable, as JSON.

    \b
      midship export -o winnable.json
      midship export --game indian --difficulty easy --limit 500 --details
      midship export --own --graded -o levels.json
      midship export --game forty-thieves --lost -o lost.json
    """
    if lost and (own or graded or difficulty or fair_won or player != EXPERT):
        raise click.UsageError(
            "--lost lists numbered deals, and chooses only by --game and --limit"
        )
    details |= graded  # The format has no entry for a deal without its cards and line.
    if not fair_won and (effort or face_down is not None):
        raise click.UsageError("--effort and --face-down only choose the simulation for --fair-won")
    if player != EXPERT and not (fair_won or details):
        raise click.UsageError("--player chooses the fair games for --fair-won or --details")
    if str(output) == "-":
        output = None
    if output:
        files.refuse_to_overwrite(output, db)
    # The output is opened first, or /dev/fd/4 could name one of the store's own files.
    with (
        files.atomic_writer(output) if output else files.held_back(sys.stdout) as stream,
        open_store(db) as database,
    ):
        group = DealGroup(game or _usual_game(database, own), own)
        if lost:
            found = losses.choose(database, group, limit)
            head = writing.LOST.heading(group.rules)
            writing.write(stream, writing.LOST, head, list(found), found.values())
            count = len(found)
        else:
            fair = None
            if fair_won:
                fair = choosing.choose_setting(database, group, player, effort, face_down)
            chances = grades.win_chances(database, group.key) if graded else None
            wanted = choosing.Wanted(group, limit, difficulty, fair, chances)
            count = _write_wins(stream, database, wanted, player if details else None)
        has_better_grades = not (graded or lost) and grades.settings(database, group.key)
    if output and files.is_open_as(output, 2):  # A notice would spoil the JSON.
        return
    if has_better_grades:
        log.warning("The store has better grades, by win chance. Add --graded to use them.")
    if output:
        what = f"{group.label} {'deals' if own else 'seeds'}"
        click.echo(
            f"Wrote {count:,} {'lost' if lost else 'winnable'} {what} to {output}.", err=True
        )


def _write_wins(
    stream: IO[str], database: Database, wanted: choosing.Wanted, details_with: str | None
) -> int:
    """Return how many. Details, if wanted, come with the fair games of this player."""
    kind = writing.OWN if wanted.group.own else writing.NUMBERED
    names, versions = choosing.choose(database, wanted)
    head = choosing.header(kind, wanted, versions)
    entries = (
        choosing.details(database, wanted, list(names), details_with) if details_with else None
    )
    writing.write(stream, kind, head, list(names.values()), entries)
    return len(names)


def _usual_game(database: Database, own: bool) -> Rules:
    """Midshipman, unless all the own deals are of one other game."""
    games = [group.rules for group in verdicts.groups(database) if group.own] if own else []
    return games[0] if len(games) == 1 else GAMES["midshipman"]
