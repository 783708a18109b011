"""Measure `midship serve` through its pipes, as an app would see it.

`make bench` gives its times. `python -m benchmarks.serving` also follows its memory.
"""

import contextlib
import itertools
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import Any

import click
import psutil

from solver import Position, deal, parse_move
from solver.boards import position_to_json
from solver.words import text_table

_FRESH_HINTS, _FOLLOWED_GAMES = 300, 3
_SECONDS = (0.02, 0.1, 0.5, 2.0)
_UNDECIDED_SEEDS = (1, 3, 4)  # Of Forty Thieves.
_REQUESTS, _READINGS, _MOVES_A_GAME = 100_000, 5, 20


class Client:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process

    def hint(self, position: Position, **more: object) -> tuple[dict[str, Any], float]:
        """The answer, and the milliseconds that it took."""
        request = json.dumps({"ask": "hint", "board": position_to_json(position), **more})
        assert self._process.stdout
        started = time.perf_counter()
        print(request, file=self._process.stdin, flush=True)
        answer = self._process.stdout.readline()
        return json.loads(answer), 1000 * (time.perf_counter() - started)

    def follow(self, position: Position) -> Iterator[float]:
        while (answer := self.hint(position))[0]["move"]:
            yield answer[1]
            position = position.play(parse_move(answer[0]["move"]))

    def megabytes(self) -> float:
        return psutil.Process(self._process.pid).memory_info().rss / 2**20


@contextlib.contextmanager
def _warm_server() -> Iterator[Client]:
    command, pipe = [sys.executable, "-m", "midship_cli", "serve"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        client = Client(process)
        client.hint(deal(10**9, "forty-thieves"), seconds=0.01)
        yield client


def times() -> str:
    with _warm_server() as client:
        fresh = [client.hint(deal(seed))[1] for seed in range(1, _FRESH_HINTS + 1)]
        games = (deal(seed) for seed in range(1, _FOLLOWED_GAMES + 1))
        followed = [each for start in games for each in client.follow(start)]
        late = [
            client.hint(deal(seed, "forty-thieves"), seconds=limit, budget=10**7)[1] - 1000 * limit
            for seed, limit in itertools.product(_UNDECIDED_SEEDS, _SECONDS)
        ]
    measured = {"a fresh hint": fresh, "along its line": followed, "past `seconds`": late}
    rows = [
        [name, f"{statistics.median(ms):.2f}", f"{max(ms):.1f}"] for name, ms in measured.items()
    ]
    return text_table([["serve", "median ms", "longest ms"], *rows])


@click.command(help=__doc__)
def main() -> None:
    click.echo(times())
    with _warm_server() as client:
        games = (client.follow(deal(seed)) for seed in itertools.count(1))
        requests = (each for game in games for each in itertools.islice(game, _MOVES_A_GAME))
        for count, _ in enumerate(itertools.islice(requests, _REQUESTS), 1):
            if count % (_REQUESTS // _READINGS) == 0:
                click.echo(f"{client.megabytes():.0f} MB after {count:,} requests")


if __name__ == "__main__":
    main()
