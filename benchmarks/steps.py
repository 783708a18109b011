"""How many moves and steps the solver's lines and the expert's games have."""

from statistics import median

import click

from midship_cli.tabletop.steps import steps_of
from solver import deal, play_fairly, solve


@click.command(help=__doc__)
@click.option("--start", default=1)
@click.option("--count", default=200)
@click.option("--game", default="midshipman")
def main(start: int, count: int, game: str) -> None:
    deals = [deal(seed, game) for seed in range(start, start + count)]
    solved = [(each, line) for each in deals if (line := solve(each).solution)]
    played = [(each, fair.line) for each in deals if (fair := play_fairly(each)).won]
    for name, wins in (("The solver", solved), ("The expert", played)):
        if wins:
            moves = median(len(line) for _, line in wins)
            steps = median(len(steps_of(*win)) for win in wins)
            click.echo(
                f"{name} won {len(wins)}, in a median of {moves:g} moves and {steps:g} steps."
            )


if __name__ == "__main__":
    main()
