"""Games played without peeking: the `fair_games` table. A deal is played once under a setting."""

from typing import NamedTuple

from midship_cli.store.database import Database
from midship_cli.store.table import Table


class Setting(NamedTuple):
    """Results that differ in any of these are never pooled."""

    game: str
    face_down: int
    effort: int
    player_version: int
    player: str


class Played(NamedTuple):
    seed: int
    won: bool
    score: int


FAIR_GAMES = Table("fair_games", Setting._fields, Played)


def settings(database: Database) -> list[Setting]:
    return [Setting(*row) for row in FAIR_GAMES.settings(database)]
