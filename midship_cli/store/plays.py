"""What the players did, for `simulate`, `grade`, `tips` and `why`. No deal is played twice."""

from typing import NamedTuple

from midship_cli.store.database import Database
from midship_cli.store.table import DealTable
from solver.play.grades import Showing


class FairSetting(NamedTuple):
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


class Graded(NamedTuple):
    seed: int
    wins: int  # Of the casual player's varied plays.
    mean_score: float | None


class Tried(NamedTuple):
    seed: int
    wins: int  # Bit 0: with the usual habits. Bit n: with the nth tip taken up or dropped.


class WhyRun(NamedTuple):
    from_game: str
    to_game: str
    effort: int
    player_version: int


FAIR_GAMES = DealTable("fair_games", FairSetting._fields, Played)
GRADES = DealTable("grades", ["game", "player_version", "plays"], Graded)
TIP_GAMES = DealTable("tip_games", ["game", "player_version"], Tried)


def fair_settings(database: Database) -> list[FairSetting]:
    return list(map(FairSetting._make, FAIR_GAMES.settings(database)))


def showings(database: Database, game: str) -> dict[int, Showing]:
    """Of each graded deal, by the newest player with the most plays, which come last."""
    return {
        seed: Showing(plays, wins / plays, score)
        for graded_game, version, plays in GRADES.settings(database)
        if graded_game == game
        for seed, wins, score in GRADES.rows(database, (game, version, plays), Graded._fields[1:])
    }


def save_why_run(database: Database, why_run: WhyRun) -> int:
    """Return how many rows were added."""
    sql = "INSERT OR IGNORE INTO why_runs VALUES (?, ?, ?, ?)"
    return database.execute(sql, why_run).rowcount


def why_runs(database: Database) -> list[WhyRun]:
    return [WhyRun(*row) for row in database.query("SELECT * FROM why_runs ORDER BY 1, 2, 3, 4")]
