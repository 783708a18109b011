"""`midship daily`."""

import datetime
import json
import logging
from collections.abc import Collection
from typing import IO

import click

from midship_cli import files, machine, options
from midship_cli.export.deals import check_entry
from midship_cli.export.reading import seed_from_json
from midship_cli.seeds.winnable import load_winnable, today
from midship_cli.table import narration
from midship_cli.table.drawing import Pen, draw
from midship_cli.table.setup import Setup
from solver import InputError, Move, Rules, deal, parse_line, solve
from solver.boards import position_to_json
from solver.game.deals import seed_to_json
from solver.search.solving import DEFAULT_BUDGET

log = logging.getLogger(__name__)

_MOST_DAYS = 10_000
_BUDGETS = (DEFAULT_BUDGET, 50_000_000)  # The shipped lists are made with the second.


@options.command()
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
    dates = map(datetime.date.fromordinal, range(first, first + (days or 1)))
    with files.scratch_text() as entries:  # A pipe can be read only once.
        deals = load_winnable(
            game, list_file, lambda entry: details and entries.write(json.dumps(entry) + "\n")
        )
        seeds, rules = {day: deals.on(day) for day in dates}, deals.rules
        lines = _lines(set(seeds.values()), rules, entries) if details else {}
    if len(seeds) > len(deals.seeds):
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


def _lines(seeds: Collection[int], rules: Rules, entries: IO[str]) -> dict[int, tuple[Move, ...]]:
    """The list's own lines where it has them, since the search alone may not find those."""
    lines = {}
    entries.seek(0)
    for entry in map(json.loads, entries):
        if (seed := seed_from_json(entry.get("seed"))) in seeds:
            with files.blaming(f"seed {seed} of the list"):
                check_entry(entry, deal(seed, rules))
            lines[seed] = parse_line(entry["solution"])
    for budget in _BUDGETS:
        if unsolved := [seed for seed in seeds if not lines.get(seed)]:
            machine.prepare_search(budget)
            lines |= {seed: solve(deal(seed, rules), budget).solution for seed in unsolved}
    if unsolved := [seed for seed in seeds if not lines[seed]]:
        raise InputError(
            f"no line was found for seed {min(unsolved)}: make the list with `export --details`"
        )
    return lines


def _as_json(day: datetime.date, seed: int, rules: Rules, line: tuple[Move, ...] | None) -> object:
    head = {"date": day.isoformat(), "game": rules.name, "seed": seed_to_json(seed)}
    solution = {"solution": list(map(str, line))} if line else {}
    return {**head, "position": position_to_json(deal(seed, rules)), **solution}


def _as_text(day: datetime.date, seed: int, rules: Rules, line: tuple[Move, ...] | None) -> str:
    position, pen = deal(seed, rules), Pen.for_stdout()
    parts = [
        f"The {rules.name} deal for {day} is seed {seed}. It is proved winnable.",
        draw(position, pen),
        narration.planned(position, line or (), pen),
        f"Play it: {Setup(position, seed).command('play')}",
    ]
    return "\n\n".join(filter(None, parts))
