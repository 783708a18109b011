"""The kinds of batch work. A job runs on a worker and is stored by the parent."""

import logging
import sqlite3
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Protocol

from midship_cli.store import fair_games, proof_tries, verdicts
from midship_cli.store.database import Database
from midship_cli.store.fair_games import Played, Setting
from midship_cli.store.line_codec import encode_line
from midship_cli.store.proof_tries import Try
from midship_cli.store.runs import RunKind
from midship_cli.store.verdicts import Verdict
from solver import Answer, InputError, Outcome, ReplayError, Rules, deal
from solver.kernel.engine import EngineName
from solver.play import fair
from solver.proof import proving, room
from solver.search import schedule, solving

log = logging.getLogger(__name__)

_CHUNK_SECONDS = 1.0  # A worker hands back what it has after this long.


class Job(Protocol):
    @property
    def outcomes(self) -> Sequence[str]: ...
    @property
    def label(self) -> str: ...
    @property
    def kind(self) -> RunKind | None:
        """How the store notes a run of it, if its choice of seeds can bias a rate."""

    @property
    def peak_bytes(self) -> int: ...
    def run(self, seed: int) -> Any: ...
    def outcome_of(self, result: Any) -> str: ...
    def save(self, connection: sqlite3.Connection, results: Sequence[Any]) -> Sequence[int]:
        """Store the results. Return the seeds that are now both won and proved lost."""

    def already_done(self, database: Database, seeds: Sequence[int]) -> dict[int, str]:
        """The outcome of each of these seeds that needs no more work."""


@dataclass(frozen=True)
class SolveJob:
    rules: Rules
    budget: int
    engine: EngineName
    outcomes: ClassVar = tuple(outcome.value for outcome in Outcome)

    @property
    def label(self) -> str:
        return self.rules.name

    @property
    def kind(self) -> RunKind:
        return RunKind("solve", self.rules.name, self.rules.face_down, self.budget)

    @property
    def peak_bytes(self) -> int:
        return schedule.peak_bytes(self.budget)

    def run(self, seed: int) -> Verdict:
        started = time.perf_counter()
        result = solving.solve(deal(seed, self.rules), self.budget, self.engine)
        log.info("%s %d: %s after %d positions", self.label, seed, result.outcome, result.positions)
        won = result.outcome is Outcome.WON
        return Verdict(
            seed=seed,
            outcome=result.outcome.value,
            positions=result.positions,
            budget=self.budget,
            moves=len(result.solution) if won else None,
            best_score=result.best_score,
            seconds=round(time.perf_counter() - started, 4),
            solver_version=solving.SOLVER_VERSION,
            line=encode_line(result.solution) if won else None,
            proof=result.proof and result.proof.value,
        )

    def outcome_of(self, result: Verdict) -> str:
        return result.outcome

    def save(self, connection: sqlite3.Connection, results: Sequence[Verdict]) -> Sequence[int]:
        return verdicts.save(connection, self.rules.name, results)

    def already_done(self, database: Database, seeds: Sequence[int]) -> dict[int, str]:
        rows = verdicts.settled(database, self.label, seeds, self.budget, solving.SOLVER_VERSION)
        return {int(seed): outcome for seed, outcome in rows}


@dataclass(frozen=True)
class FairJob:
    rules: Rules
    face_down: int
    effort: int
    engine: EngineName
    outcomes: ClassVar = ("won", "not_won")

    @property
    def label(self) -> str:
        return f"{self.rules.name}, {self.face_down} face down"

    @property
    def kind(self) -> RunKind:
        return RunKind("simulate", self.rules.name, self.face_down, self.effort)

    @property
    def peak_bytes(self) -> int:
        return fair.peak_bytes(self.effort)

    @property
    def _setting(self) -> Setting:
        return Setting(self.rules.name, self.face_down, self.effort, fair.PLAYER_VERSION)

    def run(self, seed: int) -> Played:
        start = deal(seed, self.rules)._replace(face_down=(self.face_down,) * self.rules.piles)
        game = fair.play_fairly(start, self.effort, self.engine)
        log.info("%s, seed %d: %d cards home", self.label, seed, game.score)
        return Played(seed, game.won, game.score)

    def outcome_of(self, result: Played) -> str:
        return "won" if result.won else "not_won"

    def save(self, connection: sqlite3.Connection, results: Sequence[Played]) -> Sequence[int]:
        fair_games.save(connection, self._setting, results)
        return ()

    def already_done(self, database: Database, seeds: Sequence[int]) -> dict[int, str]:
        games = fair_games.played(database, self._setting, seeds)
        return {game.seed: self.outcome_of(game) for game in games}


@dataclass(frozen=True)
class ProveJob:
    """For deals that are in the store already."""

    rules: Rules
    conflicts: int
    outcomes: ClassVar = ("won", "lost", Answer.SATISFIABLE.value, Answer.RAN_OUT.value)
    kind: ClassVar = None
    peak_bytes: ClassVar = proving.PEAK_BYTES

    @property
    def label(self) -> str:
        return self.rules.name

    def run(self, seed: int) -> Try:
        started = time.perf_counter()
        answer = proving.prove(deal(seed, self.rules), self.conflicts)
        seconds = round(time.perf_counter() - started, 2)
        log.info("%s %d: %s after %.1f s", self.label, seed, answer, seconds)
        return Try(seed, answer.value, room.FORMULA_VERSION, self.conflicts, seconds)

    def outcome_of(self, result: Try) -> str:
        return "lost" if result.answer == Answer.UNSATISFIABLE else result.answer

    def save(self, connection: sqlite3.Connection, results: Sequence[Try]) -> Sequence[int]:
        return proof_tries.save(connection, self.label, results)

    def already_done(self, database: Database, seeds: Sequence[int]) -> dict[int, str]:
        tried = proof_tries.settled(
            database, self.label, seeds, room.FORMULA_VERSION, self.conflicts
        )
        stored = verdicts.outcomes(database, self.label, seeds).items()
        return tried | {seed: each for seed, each in stored if each != Outcome.BUDGET_EXCEEDED}


class Chunk(NamedTuple):
    job: Job
    seeds: list[int]
    versions: tuple[int, ...]


class Done(NamedTuple):
    results: list[Any]  # For the first seeds of the chunk. The rest ran out of time.
    seconds: float


def versions() -> tuple[int, ...]:
    return solving.SOLVER_VERSION, fair.PLAYER_VERSION, room.FORMULA_VERSION


def check_versions(client: Sequence[int], worker: Sequence[int]) -> None:
    if tuple(client) != tuple(worker):
        raise InputError(
            f"a worker has {_in_words(worker)}, but this client has {_in_words(client)}: "
            "install the same midship everywhere"
        )


def _in_words(numbers: Sequence[int]) -> str:
    parts = zip(("solver", "player", "formula"), numbers, strict=False)
    return ", ".join(f"{part} version {number}" for part, number in parts)


def run_chunk(chunk: Chunk) -> Done:
    check_versions(chunk.versions, versions())
    started = time.monotonic()
    results = []
    for seed in chunk.seeds:
        try:
            results.append(chunk.job.run(seed))
        except ReplayError as error:
            raise ReplayError(f"{chunk.job.label}, seed {seed}: {error}") from error
        if time.monotonic() - started > _CHUNK_SECONDS:
            break
    return Done(results, time.monotonic() - started)
