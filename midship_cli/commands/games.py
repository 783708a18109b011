"""`midship games`."""

import json
import textwrap

import click

from midship_cli import options
from solver import GAMES
from solver.game.naming import DISPUTED_NAMES, OTHER_NAMES
from solver.words import text_table


@click.command()
@options.as_json
def games(as_json: bool) -> None:
    """List the games and their rules."""
    if as_json:
        click.echo(json.dumps({name: rules.as_dict() for name, rules in GAMES.items()}, indent=2))
        return
    rows = [
        [
            name,
            *map(str, (rules.piles, rules.depth, rules.face_down, rules.stock_size, rules.build)),
        ]
        for name, rules in GAMES.items()
    ]
    table = text_table([["game", "piles", "depth", "face down", "stock", "build"], *rows])
    extras = (", ".join(map(rules.rule_in_words, rules.extras)) for rules in GAMES.values())
    for line, more in zip(table.splitlines(), ["with", *extras], strict=True):
        click.echo(f"{line}  {more}".rstrip())
    click.echo("\nOther names:")
    for name, others in OTHER_NAMES.items():
        click.echo(f"  {name}: {', '.join(others)}")
    for note in DISPUTED_NAMES:
        click.echo(f"\n{textwrap.fill(note, 80, break_on_hyphens=False)}")
    click.echo("\nHouse rules work wherever a name does: --game piles=8,depth=4,build=other-suit")
    click.echo("So does a name with changes: --game midshipman,runs=yes,redeals=1,aces=home")
