"""Print a position's evaluation term by term: `python -m benchmarks.explain 24 --moves "1-f d"`."""

from typing import Any

import click

from benchmarks.explanation import explain
from midship_cli.tabletop.setup import position_options, set_up
from solver import InputError
from solver.game.validate import check_fully_known
from solver.game.view import view_of
from solver.play.fair import PROFILES
from solver.search.profiles import load_profile
from solver.words import text_table


@click.command(help=__doc__)
@position_options
@click.option("--profile", help="A file of solver/search/weights.  [default: the build rule's]")
@click.option("--fair", is_flag=True, help="The fair player's evaluation.")
def main(profile: str | None, fair: bool, **given: Any) -> None:
    try:
        position = set_up(**given, fair=fair).record.position
        if not fair:
            check_fully_known(position)
        chosen = load_profile(profile or position.rules.build)
    except (InputError, OSError) as error:
        raise click.ClickException(str(error)) from None
    if fair:
        position, chosen = view_of(position), PROFILES[position.rules.build]
    total, parts = explain(position, chosen)
    rows = [[f"{name} ({detail})", f"{value:,.0f}"] for name, detail, value in parts]
    click.echo(text_table([*rows, ["evaluation", f"{total:,}"]]))


if __name__ == "__main__":
    main()
