"""`midship games`."""

import json

import click

from midship_cli import options
from solver import GAMES
from solver.words import text_table


@options.command()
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
    click.echo(text_table([["game", "piles", "depth", "face down", "stock", "build"], *rows]))
    click.echo("\nHouse rules work wherever a name does: --game piles=8,depth=4,build=other-suit")
