"""How many of the casual player's varied plays won each deal: the `grades` table."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from midship_cli.store.database import Database, among, seed_key

_UNDER_SETTING = "game = ? AND player_version = ? AND plays = ?"


class Setting(NamedTuple):
    game: str
    player_version: int
    plays: int


class Graded(NamedTuple):
    seed: int
    wins: int


def save(connection: sqlite3.Connection, setting: Setting, grades: Sequence[Graded]) -> None:
    connection.executemany(
        "INSERT OR IGNORE INTO grades VALUES (?, ?, ?, ?, ?)",
        [(*setting, seed_key(seed), wins) for seed, wins in grades],
    )


def graded(database: Database, setting: Setting, seeds: Sequence[int]) -> list[Graded]:
    condition, values = among(seeds)
    select = f"SELECT seed, wins FROM grades WHERE {_UNDER_SETTING} AND {condition}"
    return [Graded(int(seed), wins) for seed, wins in database.query(select, [*setting, *values])]


def settings(database: Database, game: str) -> list[Setting]:
    """From the weakest to the best: the newest player with the most plays."""
    return [Setting(*row) for row in database.distinct("grades", Setting._fields) if row[0] == game]


def win_chances(database: Database, game: str) -> dict[int, float]:
    """Each graded deal's chance, under the best setting that it has."""
    return {
        int(seed): wins / setting.plays
        for setting in settings(database, game)
        for page in database.pages(f"SELECT seed, wins FROM grades WHERE {_UNDER_SETTING}", setting)
        for seed, wins in page
    }
