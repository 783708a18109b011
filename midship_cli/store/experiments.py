"""What `tips` played and what `why` compared: the `tip_games` and `walks` tables."""

import sqlite3
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from midship_cli.store.database import Database, Row, among, seed_key

_TIP_GAMES = "SELECT seed, wins FROM tip_games WHERE game = ? AND player_version = ?"


class Tried(NamedTuple):
    seed: int
    wins: int  # Bit 0: with the usual habits. Bit n: with the nth tip taken up or dropped.


class WhyRun(NamedTuple):
    from_game: str
    to_game: str
    effort: int
    player_version: int


def save_tips(
    connection: sqlite3.Connection, game: str, version: int, deals: Sequence[Tried]
) -> None:
    connection.executemany(
        "INSERT OR IGNORE INTO tip_games VALUES (?, ?, ?, ?)",
        [(game, version, seed_key(seed), wins) for seed, wins in deals],
    )


def tried(database: Database, game: str, version: int, seeds: Sequence[int]) -> list[Tried]:
    condition, values = among(seeds)
    rows = database.query(f"{_TIP_GAMES} AND {condition}", [game, version, *values])
    return [Tried(int(seed), wins) for seed, wins in rows]


def tip_games(database: Database, version: int) -> list[str]:
    stored = database.distinct("tip_games", ["game", "player_version"])
    return [game for game, played_by in stored if played_by == version]


def tip_pages(database: Database, game: str, version: int) -> Iterator[list[Row]]:
    return database.pages(_TIP_GAMES, [game, version])


def save_why_run(connection: sqlite3.Connection, why_run: WhyRun) -> None:
    connection.execute("INSERT OR IGNORE INTO walks VALUES (?, ?, ?, ?)", why_run)


def why_runs(database: Database) -> list[WhyRun]:
    return [WhyRun(*row) for row in database.query("SELECT * FROM walks ORDER BY 1, 2, 3, 4")]
