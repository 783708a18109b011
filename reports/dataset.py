"""What a report is made from."""

from collections.abc import Mapping
from typing import NamedTuple

import pandas as pd

WON, LOST, UNDECIDED = OUTCOMES = ("won", "lost", "budget_exceeded")
PROOFS = ("exhaustive", "room")


class Game(NamedTuple):
    name: str
    order: int  # Its place in the whole family, which fixes its colour.
    rules: Mapping[str, int | str]
    rules_in_words: str


class FairSample(NamedTuple):
    """Games played under one setting: `seed`, `won` and `score`, in order of seed."""

    game: str
    face_down: int
    effort: int
    player_version: int
    games: pd.DataFrame


class Dataset(NamedTuple):
    games: dict[str, Game]
    # For each solved game, in order of seed: seed, outcome, positions, budget, moves, best_score,
    # seconds, solver_version and proof.
    results: dict[str, pd.DataFrame]
    fair: list[FairSample]
    # command, game, face_down, work, listed, first_seed, last_seed and finished.
    runs: pd.DataFrame
