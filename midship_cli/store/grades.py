"""How many of the casual player's varied plays won each deal: the `grades` table."""

from typing import NamedTuple

from midship_cli.store.database import Database
from midship_cli.store.table import Table


class Setting(NamedTuple):
    game: str
    player_version: int
    plays: int


class Graded(NamedTuple):
    seed: int
    wins: int


GRADES = Table("grades", Setting._fields, Graded)


def settings(database: Database, game: str) -> list[Setting]:
    """From the weakest to the best: the newest player with the most plays."""
    return [Setting(*row) for row in GRADES.settings(database) if row[0] == game]


def win_chances(database: Database, game: str) -> dict[int, float]:
    """Each graded deal's chance, under the best setting that it has."""
    return {
        seed: wins / setting.plays
        for setting in settings(database, game)
        for seed, wins in GRADES.rows(database, setting, ["wins"])
    }
