"""`midship daily`."""

import datetime
import json
import logging

import click

from midship_cli import options
from midship_cli.tabletop.drawing import Pen, draw
from midship_cli.tabletop.record import Record
from midship_cli.tabletop.setup import Setup
from midship_cli.tabletop.steps import rows, steps_of
from midship_cli.tabletop.winnable import draw_winnable, today
from solver import InputError, Move, Rules, deal
from solver.boards import position_to_json
from solver.game.deals import seed_to_json

log = logging.getLogger(__name__)

_MOST_DAYS = 10_000


@click.command()
@click.option(
    "--date", type=options.DATE, metavar="YYYY-MM-DD", help="The day.  [default: today in UTC]"
)
@click.option("--days", type=options.Whole(1, _MOST_DAYS), help="So many days, from --date on.")
@click.option("--details", is_flag=True, help="Add each deal's winning line.")
@options.game
@options.seed_list
@options.as_json
def daily(
    date: datetime.datetime | None,
    days: int | None,
    details: bool,
    game: Rules | None,
    list_file: str | None,
    as_json: bool,
) -> None:
    """Show the day's deal: proved winnable, and the same for everyone.

    \b
      midship daily
      midship daily --date 2027-01-01 --days 365 --details --json
    """
    first = (date.date() if date else today()).toordinal()
    if first + (days or 1) - 1 > datetime.date.max.toordinal():
        raise InputError(f"--days runs past the last date, {datetime.date.max}")
    dates = list(map(datetime.date.fromordinal, range(first, first + (days or 1))))
    rules, drawn, lines = draw_winnable(game, list_file, dates, details)
    seeds = dict(zip(dates, drawn, strict=True))
    if len(set(drawn)) < len(drawn):
        log.warning("The list is shorter than that, so its deals come round again.")
    if as_json:
        rows = [
            json.dumps(_as_json(day, seed, rules, lines.get(seed))) for day, seed in seeds.items()
        ]
        click.echo("[\n  " + ",\n  ".join(rows) + "\n]" if days else rows[0])
    elif days and not details:
        click.echo("\n".join(f"{day}  {rules.name}  {seed}" for day, seed in seeds.items()))
    else:
        texts = (_as_text(day, seed, rules, lines.get(seed)) for day, seed in seeds.items())
        click.echo("\n\n".join(texts))


def _as_json(day: datetime.date, seed: int, rules: Rules, line: tuple[Move, ...] | None) -> object:
    head = {"date": day.isoformat(), "game": rules.name, "seed": seed_to_json(seed)}
    solution = {"solution": list(map(str, line))} if line else {}
    return {**head, "position": position_to_json(deal(seed, rules)), **solution}


def _as_text(day: datetime.date, seed: int, rules: Rules, line: tuple[Move, ...] | None) -> str:
    position, pen = deal(seed, rules), Pen.for_stdout()
    parts = [
        f"The {rules.name} deal for {day} is seed {seed}. It is proved winnable.",
        draw(position, pen),
        rows(steps_of(position, line or ()), pen),
        f"Play it: {Setup(Record(position), seed).command('play')}",
    ]
    return "\n\n".join(filter(None, parts))
