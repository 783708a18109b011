"""How often following `hint` wins, when the stock is known and the face-down cards are not."""

import time

import click

from solver import UNKNOWN, Adviser, Position, deal, replay


def wins_by_hints(position: Position) -> bool:
    adviser = Adviser()
    while not position.is_won:
        piles = zip(position.piles, position.face_down, strict=True)
        typed = tuple((UNKNOWN,) * hidden + pile[hidden:] for pile, hidden in piles)
        hint = adviser.hint(position._replace(piles=typed))
        if not (line := hint.solution or hint.plan):
            return False
        position = replay(position, line)
    return True


@click.command(help=__doc__)
@click.option("--start", default=1)
@click.option("--count", default=1000)
@click.option("--game", default="midshipman")
def main(start: int, count: int, game: str) -> None:
    began = time.process_time()
    lost = [seed for seed in range(start, start + count) if not wins_by_hints(deal(seed, game))]
    seconds = (time.process_time() - began) / count
    click.echo(
        f"Won {count - len(lost):,} of {count:,}, at {seconds:.2f} s a game. Not won: {lost}"
    )


if __name__ == "__main__":
    main()
