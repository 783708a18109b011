"""`midship daily`."""

import datetime
import json

import click

from midship_cli import options
from midship_cli.seeds.winnable import load_winnable, today
from midship_cli.table.drawing import Pen, draw
from midship_cli.table.setup import Setup
from solver import Rules, deal
from solver.boards import position_to_json
from solver.game.deals import seed_to_json


@options.command()
@click.option(
    "--date", type=options.DATE, metavar="YYYY-MM-DD", help="The day.  [default: today in UTC]"
)
@options.game
@options.seed_list
@options.as_json
def daily(
    date: datetime.datetime | None, game: Rules | None, list_file: str | None, as_json: bool
) -> None:
    """Show the day's deal: proved winnable, and the same for everyone.

    \b
      midship daily
      midship daily --game indian --date 2027-01-31 --json
    """
    day = date.date() if date else today()
    deals = load_winnable(game, list_file)
    seed = deals.on(day)
    position = deal(seed, deals.rules)
    if as_json:
        head = {"date": day.isoformat(), "game": deals.rules.name, "seed": seed_to_json(seed)}
        click.echo(json.dumps(head | {"position": position_to_json(position)}))
        return
    click.echo(f"The {deals.rules.name} deal for {day} is seed {seed}. It is proved winnable.\n")
    click.echo(draw(position, Pen.for_stdout()))
    click.echo(f"\nPlay it: {Setup(position, seed).command('play')}")
