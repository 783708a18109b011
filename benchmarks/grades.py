"""The cuts of the grades, and how they share out the winnable deals.

It reads a store in which the same seeds were solved and graded. Tuning seeds give the cuts for
solver/play/grades.py. The others give the shares, and the expert's wins if it was simulated.
"""

from collections import defaultdict
from pathlib import Path

import click

from benchmarks.files import FIRST_TUNING_SEED
from midship_cli.store import plays, verdicts
from midship_cli.store.database import Database, open_store
from midship_cli.store.deals import DealGroup
from midship_cli.store.plays import FAIR_GAMES
from solver import Outcome, grade_of
from solver.play import EXPERT
from solver.play.grades import DIFFICULTIES, cuts_from
from solver.words import text_table


def _row(database: Database, group: DealGroup) -> list[str]:
    showings = plays.showings(database, group.key)
    won = [seed for seed in verdicts.seeds_of(database, group.key, Outcome.WON) if seed in showings]
    tuning, seeds_by_grade = [], defaultdict(list)
    for seed in won:
        _, chance, score = showings[seed]
        if seed < FIRST_TUNING_SEED:
            seeds_by_grade[grade_of(chance, group.rules, score)].append(seed)
        elif score is not None:
            tuning.append((chance, score))
    settings = (
        s for s in plays.fair_settings(database) if (s.game, s.player) == (group.key, EXPERT)
    )
    setting = next(settings, None)
    row = [group.label, str(len(tuning)), " ".join(map(str, cuts_from(tuning) if tuning else ()))]
    row.append(str(len(won) - len(tuning)))
    for seeds in (seeds_by_grade[grade] for grade in DIFFICULTIES):
        games = FAIR_GAMES.find(database, setting, seeds).values() if setting else []
        expert = f" ({sum(game.won for game in games)} of {len(games)})" if games else ""
        row.append(f"{len(seeds) / max(1, len(won) - len(tuning)):.0%}{expert}")
    return row


@click.command(help=__doc__)
@click.argument("store", type=Path)
def main(store: Path) -> None:
    header = ["game", "tuning wins", "their cuts", "other wins", *DIFFICULTIES]
    with open_store(store) as database:
        rows = [_row(database, group) for group in verdicts.groups(database)]
    click.echo(text_table([header, *rows]))


if __name__ == "__main__":
    main()
