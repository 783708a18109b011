"""What `tips` played and what `why` compared: the `tip_games` and `why_runs` tables."""

import sqlite3
from typing import NamedTuple

from midship_cli.store.database import Database
from midship_cli.store.table import Table


class Tried(NamedTuple):
    seed: int
    wins: int  # Bit 0: with the usual habits. Bit n: with the nth tip taken up or dropped.


class WhyRun(NamedTuple):
    from_game: str
    to_game: str
    effort: int
    player_version: int


TIP_GAMES = Table("tip_games", ["game", "player_version"], Tried)


def save_why_run(connection: sqlite3.Connection, why_run: WhyRun) -> int:
    """Return how many rows were added."""
    sql = "INSERT OR IGNORE INTO why_runs VALUES (?, ?, ?, ?)"
    return connection.execute(sql, why_run).rowcount


def why_runs(database: Database) -> list[WhyRun]:
    return [WhyRun(*row) for row in database.query("SELECT * FROM why_runs ORDER BY 1, 2, 3, 4")]
