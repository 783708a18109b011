"""`make census`: solve a million deals of each game, and look up those not won in docs/census.

If it is stopped, the same command carries on. The files' lines are replayed and their losses are
proved again. A win in its store was replayed when it was found.
"""

import contextlib
import subprocess
import sys
from collections import Counter
from pathlib import Path

import click

from midship_cli.formats.export import LOST, NUMBERED
from midship_cli.formats.seed_lists import read_seed_list
from midship_cli.store import verdicts
from midship_cli.store.database import open_store
from reports.intervals import winnability
from solver import InputError, Outcome
from solver.search.solving import DEFAULT_BUDGET, SOLVER_VERSION
from solver.words import listing

_ROOT = Path(__file__).parent.parent
FILES = _ROOT / "docs" / "census"
GAMES = ("midshipman", "indian")
ENDINGS = {
    Outcome.WON: "won.json",
    Outcome.LOST: "lost.json",
    Outcome.BUDGET_EXCEEDED: "undecided.txt",
}
_KINDS = {Outcome.WON: NUMBERED, Outcome.LOST: LOST}  # `verify` goes by the kind, not by the name.
_HEADING = """\
| Game | Won by `solve` | Won in all | Lost | Undecided | Winnable (95%) |
| :-- | --: | --: | --: | --: | --: |"""


def listed_outcomes(game: str, folder: Path) -> dict[int, Outcome]:
    outcomes: dict[int, Outcome] = {}
    for outcome, ending in ENDINGS.items():
        path = folder / f"{game}-{ending}"
        if not (path.exists() and path.read_text().strip()):
            continue
        listed = None
        with contextlib.suppress(InputError):
            listed = read_seed_list(str(path), [_KINDS[outcome]] if outcome in _KINDS else [])
        if not listed or (listed.rules and listed.rules.name) != (_KINDS.get(outcome) and game):
            raise click.ClickException(f"{path} does not hold what its name says")
        if twice := outcomes.keys() & set(listed.seeds):
            raise click.ClickException(f"{path} repeats seed {min(twice)} of another file")
        outcomes |= dict.fromkeys(listed.seeds, outcome)
    return outcomes


def row(game: str, count: int, db: Path, folder: Path) -> str:
    listed = listed_outcomes(game, folder)
    with open_store(db) as database:
        wins = verdicts.having(database, game, Outcome.WON, "positions")
        won = {seed for seed, positions in wins if positions <= DEFAULT_BUDGET}
    hard = [seed for seed in range(1, count + 1) if seed not in won]
    if missing := [seed for seed in hard if seed not in listed]:
        raise click.ClickException(f"{game}: no file has {listing(missing, 20)}")
    if wrong := [seed for seed, each in listed.items() if each != Outcome.WON and seed in won]:
        raise click.ClickException(f"{game}: the files deny the wins of {listing(wrong, 20)}")
    solved, rest = count - len(hard), Counter(listed[seed] for seed in hard)
    counts = solved + rest[Outcome.WON], rest[Outcome.LOST], rest[Outcome.BUDGET_EXCEEDED]
    interval = " to ".join(f"{100 * end:.7g}%" for end in winnability(*counts).ends)
    return f"| {game} | {' | '.join(f'{each:,}' for each in (solved, *counts))} | {interval} |"


def _midship(*arguments: object) -> None:
    command = [sys.executable, "-m", "midship_cli", *map(str, arguments)]
    if code := subprocess.run(command, stdout=sys.stderr, check=False).returncode:
        sys.exit(code)


@click.command(help=__doc__)
@click.option("--count", type=click.IntRange(1), default=1_000_000, help="Of each game.")
@click.option("--db", type=Path, default=_ROOT / "build" / f"census-{SOLVER_VERSION}.db")
@click.option("--files", type=Path, default=FILES, help="The folder of the hard deals.")
def main(count: int, db: Path, files: Path) -> None:
    db.parent.mkdir(parents=True, exist_ok=True)
    _midship("solve", *(f"--game={game}" for game in GAMES), "--count", count, "--db", db)
    rows = [row(game, count, db, files) for game in GAMES]
    for path in sorted(files.glob("*.json")):
        _midship("verify", path)
    click.echo("\n".join([_HEADING, *rows]))


if __name__ == "__main__":
    main()
