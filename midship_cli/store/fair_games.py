"""Games played without peeking: the `fair_games` table. A deal is played once under a setting."""

import sqlite3
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from midship_cli.store.database import Database, Row, among, seed_key

_UNDER_SETTING = "game = ? AND face_down = ? AND effort = ? AND player_version = ? AND player = ?"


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


def save(connection: sqlite3.Connection, setting: Setting, games: Sequence[Played]) -> None:
    connection.executemany(
        f"""INSERT OR IGNORE INTO fair_games ({", ".join(Setting._fields + Played._fields)})
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
        [(*setting, seed_key(seed), won, score) for seed, won, score in games],
    )


def played(database: Database, setting: Setting, seeds: Sequence[int]) -> list[Played]:
    condition, values = among(seeds)
    rows = database.query(
        f"SELECT seed, won, score FROM fair_games WHERE {_UNDER_SETTING} AND {condition}",
        [*setting, *values],
    )
    return [Played(int(seed), bool(won), score) for seed, won, score in rows]


def settings(database: Database) -> list[Setting]:
    return [Setting(*row) for row in database.distinct("fair_games", Setting._fields)]


def pages(database: Database, setting: Setting) -> Iterator[list[Row]]:
    """Rows of the seed, whether it was won, and the score."""
    return database.pages(
        f"SELECT seed, won, score FROM fair_games WHERE {_UNDER_SETTING}", setting
    )
