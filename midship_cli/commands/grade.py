"""`midship grade`."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import click

from midship_cli import options
from midship_cli.batch.command import BatchOptions, batch_options, run_batch
from midship_cli.batch.jobs import GradeJob
from midship_cli.batch.selection import Selection, boards_option, seed_options
from midship_cli.formats.seed_sets import SeedSet
from midship_cli.store.database import Database, command_on, in_blocks, open_store
from midship_cli.store.plays import GRADES
from solver import InputError, Rules
from solver.game.deals import seed_to_json
from solver.play.grades import DEFAULT_PLAYS, MAX_PLAYS


@click.command()
@seed_options()
@boards_option
@options.game
@click.option(
    "--plays", type=options.Whole(1, MAX_PLAYS), default=DEFAULT_PLAYS, help="Games for each deal."
)
@options.as_json
@batch_options
def grade(game: Rules | None, plays: int, as_json: bool, **given: Any) -> None:
    """Grade deals by how well a middling player does on them.

    \b
      midship grade --count 500
      midship grade --boards deals.jsonl --json

    The casual player plays each deal many times without peeking, varying its choices.
    """
    given["games"] = [game] if game else []
    selection, chosen = Selection.taken_from(given, played_at=()), BatchOptions(**given)
    asked: Mapping[Any, Iterable[int]]
    if not selection.boards:
        asked = groups = selection.groups(chosen.db, usual=["midshipman"])
    else:
        asked = selection.own_numbers(chosen.db)
        groups = {group: SeedSet.of(numbers) for group, numbers in asked.items()}
    work = {GradeJob(group, plays, as_json): seeds for group, seeds in groups.items()}
    if as_json and len(work) > 1:
        games = " and ".join(group.rules.name for group in groups)
        raise InputError(f"--json lists one game, and the deals are of {games}: grade each apart")
    run_batch(work, chosen, quiet=as_json)
    job = next(iter(work))
    if as_json:
        _print_json(chosen.db, job, asked[job.group])
    else:
        own, name = job.group.own, job.group.rules.name
        export = command_on(chosen.db, "export", graded=True, own=own, game=name)
        click.echo(f"Once they are solved too: {export}")


def _print_json(db: Path, job: GradeJob, seeds: Iterable[int]) -> None:
    """A deal a line, as they may be too many to hold."""
    with open_store(db) as database:
        sys.stdout.write(f'{{"game": {json.dumps(job.group.rules.name)}, "deals": [')
        for index, entry in enumerate(_entries(database, job, iter(seeds))):
            sys.stdout.write(f"{',' * (index > 0)}\n  {json.dumps(entry)}")
        sys.stdout.write("\n]}\n")


def _entries(database: Database, job: GradeJob, seeds: Iterator[int]) -> Iterator[dict[str, Any]]:
    for block in in_blocks(seeds):
        grades = GRADES.find(database, job.setting, block)
        deals = job.group.deals(database, block)
        for seed in block:
            yield {
                "seed": None if job.group.own else seed_to_json(seed),
                "id": deals[seed].id,
                "plays": job.plays,
                "win_chance": grades[seed].wins / job.plays,
                "difficulty": job.outcome_of(grades[seed]),
                "mean_score": grades[seed].mean_score,
            }
