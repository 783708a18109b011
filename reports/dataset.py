"""What a report is made from."""

from typing import NamedTuple

import pandas as pd

from solver import Rules

WON, LOST, UNDECIDED = OUTCOMES = ("won", "lost", "budget_exceeded")
PROOFS = ("exhaustive", "room", "lifting")
EXPERT = "expert"


class FairSample(NamedTuple):
    """Games played under one setting: `seed`, `won` and `score`, in order of seed."""

    game: str
    face_down: int
    effort: int
    player_version: int
    player: str
    games: pd.DataFrame


class Step(NamedTuple):
    """One game of a walk, on the seeds that every step has both solved and played."""

    rules: Rules
    results: pd.DataFrame
    fair: pd.DataFrame


class Dataset(NamedTuple):
    games: dict[str, Rules]
    # For each solved game, in order of seed: seed, outcome, positions, budget, moves, best_score,
    # seconds, solver_version, proof and won_by_prove.
    results: dict[str, pd.DataFrame]
    fair: list[FairSample]
    # command, game, face_down, player, player_version, effort, budget, listed, first_seed,
    # last_seed and finished.
    runs: pd.DataFrame
    # The same for own deals, with `id` in place of `seed`.
    own_results: dict[str, pd.DataFrame]
    own_fair: list[FairSample]
    own_counts: dict[str, int]  # Of the own deals that are stored, with results or without.
    tips: dict[str, pd.DataFrame]  # `seed`, and `wins` with a bit for each trial.
    walks: list[list[Step]]
