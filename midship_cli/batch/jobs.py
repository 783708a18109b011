"""The kinds of batch work. A job runs on a worker and is stored by the parent."""

import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from midship_cli.players.naming import Player
from midship_cli.store import plays, proof_tries, verdicts
from midship_cli.store.database import Database, Row
from midship_cli.store.deals import Deal, DealGroup
from midship_cli.store.line_codec import encode_line
from midship_cli.store.plays import FAIR_GAMES, GRADES, TIP_GAMES, Graded, Played, Tried
from midship_cli.store.proof_tries import Finding, ProofTry
from midship_cli.store.runs import RunKind
from midship_cli.store.table import DealTable
from midship_cli.store.verdicts import Verdict
from midship_cli.system.reading import blaming
from solver import Answer, InputError, Outcome, grade_of, settle
from solver.game.cards import ALL_CARDS
from solver.game.deals import as_batches_play
from solver.kernel.engine import load_dealer, load_engine
from solver.play import CASUAL, EXPERT, fair
from solver.play.casual import CASUAL_VERSION, TIP_TRIALS, CasualGames
from solver.play.grades import DIFFICULTIES, can_grade, play_for_grade
from solver.proof import proving, room
from solver.search import schedule, solving

log = logging.getLogger(__name__)

_PLAYED_AGAIN = 12  # At most, of a user's stored games, spread from the best to the worst.


@dataclass(frozen=True)
class Job(ABC):
    group: DealGroup
    outcomes: ClassVar[Sequence[str]]
    is_proof: ClassVar[bool] = False

    @property
    def label(self) -> str:
        return self.group.label

    @property
    def kind(self) -> RunKind | None:
        """How the store notes a run of it, if its choice of seeds can bias a rate."""
        return None

    @property
    def peak_bytes(self) -> int:
        return 0

    @property
    def proving(self) -> "ProveJob | None":
        """The job that puts its undecided deals to the formulas, which may be itself."""
        return None

    @property
    def limits(self) -> Row:
        """Its budget and conflicts, under which the store notes a deal that was cut off."""
        return 0, 0

    def outcome_after_proof(self, outcome: str) -> str:
        """One of `proving`'s outcomes as one of its own."""
        return outcome if outcome in self.outcomes else Outcome.BUDGET_EXCEEDED.value

    def prepare(self) -> None:
        """Load the compiled code that it needs."""
        load_engine()

    def check_stored(self, database: Database) -> None:  # noqa: B027
        """Raise InputError if new results could not be pooled with the stored ones."""

    @abstractmethod
    def run(self, deal: Deal) -> Any: ...

    @abstractmethod
    def outcome_of(self, result: Any) -> str: ...

    @abstractmethod
    def save(self, database: Database, results: Sequence[Any]) -> Sequence[int] | None:
        """Store the results. Return any seeds that are now both won and proved lost."""

    @abstractmethod
    def already_done(self, database: Database, seeds: Sequence[int]) -> Mapping[int, str | None]:
        """The stored outcome of each of these seeds, or None if a retry may better it."""


@dataclass(frozen=True)
class SolveJob(Job):
    budget: int
    conflicts: int | None = None  # For the proofs of what the search leaves, if they are wanted.
    outcomes = tuple(outcome.value for outcome in Outcome)

    @property
    def kind(self) -> RunKind:
        return RunKind("solve", self.group.key, self.group.rules.face_down, budget=self.budget)

    @property
    def peak_bytes(self) -> int:
        return max(schedule.peak_bytes(self.budget), self.proving.peak_bytes if self.proving else 0)

    @property
    def proving(self) -> "ProveJob | None":
        return ProveJob(self.group, self.conflicts) if self.conflicts else None

    @property
    def limits(self) -> Row:
        return self.budget, 0

    def run(self, deal: Deal) -> Verdict:
        started = time.perf_counter()
        result = solving.solve(deal.position(self.group.rules), self.budget)
        name = f"{self.label} {deal.short_name}"
        log.info("%s: %s after %d positions", name, result.outcome, result.positions)
        won = result.outcome is Outcome.WON
        return Verdict(
            seed=deal.seed,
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

    def save(self, database: Database, results: Sequence[Verdict]) -> Sequence[int]:
        return verdicts.save(database, self.group.key, results)

    def already_done(self, database: Database, seeds: Sequence[int]) -> dict[int, str | None]:
        version = solving.SOLVER_VERSION
        return verdicts.settled(database, self.group.key, seeds, self.budget, version)


@dataclass(frozen=True)
class ProveJob(Job):
    """For deals that are in the store already."""

    conflicts: int
    outcomes = ("won", "lost", Answer.SATISFIABLE.value, Answer.RAN_OUT.value)
    is_proof = True

    @property
    def peak_bytes(self) -> int:
        return proving.PEAK_BYTES

    @property
    def proving(self) -> "ProveJob":
        return self

    @property
    def limits(self) -> Row:
        return 0, self.conflicts

    def run(self, deal: Deal) -> Finding:
        started = time.perf_counter()
        found = settle(deal.position(self.group.rules), self.conflicts)
        seconds = round(time.perf_counter() - started, 2)
        tried = ProofTry(
            deal.seed, found.answer.value, room.FORMULA_VERSION, self.conflicts, seconds
        )
        result = Finding(tried, found.proof and found.proof.value, found.solution, found.positions)
        outcome = f"lost by the {found.proof} formula" if found.proof else self.outcome_of(result)
        log.info("%s %s: %s after %.1f s", self.label, deal.short_name, outcome, seconds)
        return result

    def outcome_of(self, result: Finding) -> str:
        if result.solution is not None:
            return "won"
        return "lost" if result.tried.answer == Answer.UNSATISFIABLE else result.tried.answer

    def save(self, database: Database, results: Sequence[Finding]) -> Sequence[int]:
        return proof_tries.save(database, self.group.key, results)

    def already_done(self, database: Database, seeds: Sequence[int]) -> dict[int, str]:
        game = self.group.key
        tried = proof_tries.settled(database, game, seeds, room.FORMULA_VERSION, self.conflicts)
        stored = verdicts.outcomes(database, game, seeds).items()
        return tried | {seed: each for seed, each in stored if each != Outcome.BUDGET_EXCEEDED}


@dataclass(frozen=True)
class PlayJob(Job):
    """A deal is played once under a setting, and never retried."""

    table: ClassVar[DealTable[Any]]

    @property
    @abstractmethod
    def setting(self) -> Row: ...

    def prepare(self) -> None:
        load_dealer()

    def save(self, database: Database, results: Sequence[Any]) -> None:
        self.table.save(database, self.setting, results)

    def already_done(self, database: Database, seeds: Sequence[int]) -> dict[int, str]:
        stored = self.table.find(database, self.setting, seeds)
        return {seed: self.outcome_of(each) for seed, each in stored.items() if self.will_do(each)}

    def will_do(self, stored: Any) -> bool:
        return True


@dataclass(frozen=True)
class FairJob(PlayJob):
    face_down: int
    player: Player
    outcomes = ("won", "not_won")
    table = FAIR_GAMES

    @property
    def label(self) -> str:
        player = f", {self.player.name}" * (self.player.name != EXPERT)
        return f"{self.group.label}, {self.face_down} face down{player}"

    @property
    def kind(self) -> RunKind:
        name, version, effort, _ = self.player
        return RunKind("simulate", self.group.key, self.face_down, name, version, effort)

    @property
    def peak_bytes(self) -> int:
        return fair.peak_bytes(self.player.effort, self.group.rules)

    @property
    def setting(self) -> plays.FairSetting:
        name, version, effort, _ = self.player
        return plays.FairSetting(self.group.key, self.face_down, effort, version, name)

    def prepare(self) -> None:
        self.player.prepare()

    def check_stored(self, database: Database) -> None:
        """A function's version is a hash of its source, which misses any data that it reads."""
        pages = FAIR_GAMES.record_pages(database, self.setting) if self.player.source else iter(())
        ranked = sorted(next(pages, []), key=lambda game: -game.score)
        for then in sorted(ranked[:: len(ranked) // _PLAYED_AGAIN + 1]):
            deal = self.group.deals(database, [then.seed])[then.seed]
            with blaming(f"{self.label}, {deal.name}"):
                if (score := self.run(deal).score) != then.score:
                    raise InputError(
                        f"it now scores {score}, but its stored game scored {then.score}. If its "
                        "data has changed, edit its source too (a comment will do) to make it a "
                        "new version, or use another --db"
                    )

    def run(self, deal: Deal) -> Played:
        start = as_batches_play(deal.position(self.group.rules), self.face_down)
        game = self.player.play(start)
        log.info("%s, %s: %d cards home", self.label, deal.name, game.score)
        return Played(deal.seed, game.won, game.score)

    def outcome_of(self, result: Played) -> str:
        return "won" if result.won else "not_won"


@dataclass(frozen=True)
class GradeJob(PlayJob):
    plays: int
    wants_scores: bool = False  # Even where the grade does not go by them.
    outcomes = DIFFICULTIES
    table = GRADES

    @property
    def setting(self) -> Row:
        return self.group.key, CASUAL_VERSION, self.plays

    def run(self, deal: Deal) -> Graded:
        chance, score = play_for_grade(deal.position(self.group.rules), self.plays)
        wins = round(chance * self.plays)
        log.info("%s, %s: %d of %d plays won", self.label, deal.name, wins, self.plays)
        return Graded(deal.seed, wins, score)

    def outcome_of(self, result: Graded) -> str:
        return grade_of(result.wins / self.plays, self.group.rules, result.mean_score)

    def will_do(self, stored: Graded) -> bool:
        if self.wants_scores:
            return stored.mean_score is not None
        return can_grade(self.group.rules, stored.mean_score)


@dataclass(frozen=True)
class TipsJob(PlayJob):
    outcomes = ("played",)
    table = TIP_GAMES

    @property
    def setting(self) -> Row:
        return self.group.key, CASUAL_VERSION

    @property
    def kind(self) -> RunKind:
        return RunKind("tips", self.group.key, self.group.rules.face_down, CASUAL, CASUAL_VERSION)

    def run(self, deal: Deal) -> Tried:
        games = CasualGames(deal.position(self.group.rules))
        scores = list(map(games.play, TIP_TRIALS))
        log.info("%s, %s: scores of %s", self.label, deal.name, scores)
        return Tried(deal.seed, sum((each == ALL_CARDS) << bit for bit, each in enumerate(scores)))

    def outcome_of(self, result: Tried) -> str:
        return "played"
