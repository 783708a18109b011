"""`midship why`."""

from typing import Any

import click

from midship_cli import options
from midship_cli.batch.command import BatchOptions, batch_options, run_batch
from midship_cli.batch.jobs import FairJob, SolveJob
from midship_cli.batch.selection import Selection, seed_options
from midship_cli.players.naming import find_player
from midship_cli.store import plays
from midship_cli.store.database import open_store
from midship_cli.store.deals import DealGroup
from midship_cli.store.plays import WhyRun
from solver import InputError, Rules
from solver.game.naming import steps_between
from solver.play import EXPERT


@click.command()
@click.option("--from", "first", type=options.GAME, default="midshipman", help="The first game.")
@click.option("--to", "last", type=options.GAME, default="indian", help="The last game.")
@seed_options()
@options.budget
@options.effort
@options.as_json
@batch_options
def why(first: Rules, last: Rules, budget: int, effort: int, as_json: bool, **given: Any) -> None:
    """Find which rules make one game harder than another.

    \b
      midship why
      midship why --from midshipman --to forty-thieves --count 200

    It changes one rule at a time, and solves and plays the same shuffles at every step.
    """
    selection, chosen = Selection.taken_from(given), BatchOptions(**given)
    if first == last:
        raise InputError(f"--from and --to are both {first.name}: give two different games")
    games = steps_between(first, last)
    seeds, player = selection.seed_set(games), find_player(EXPERT, effort)
    solving = [SolveJob(DealGroup(rules), budget) for rules in games]
    playing = [FairJob(DealGroup(rules), rules.face_down, player) for rules in games]
    run_batch(dict.fromkeys(solving, seeds), chosen, quiet=True)
    run_batch(dict.fromkeys(playing, seeds), chosen, quiet=True)

    from midship_cli.store.frames import load_route
    from reports.assembly import only_answer
    from reports.questions.why import ask

    why_run = WhyRun(first.name, last.name, effort, player.version)
    with open_store(chosen.db, create=True) as database:
        database.write(plays.save_why_run, why_run)
        dataset = load_route(database, why_run, seeds)
    click.echo(only_answer(ask(dataset), as_json))
