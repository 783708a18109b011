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


def win_chances(database: Database, game: str) -> dict[int, float]:
    """Each graded deal's chance, by the newest player with the most plays, which come last."""
    return {
        seed: wins / setting.plays
        for setting in map(Setting._make, GRADES.settings(database))
        if setting.game == game
        for seed, wins in GRADES.rows(database, setting, ["wins"])
    }
