"""What an `Adviser` answers. `as_json` gives what `hint --json` and `serve` print."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from solver.game.moves import Move
from solver.proof.proving import Proof
from solver.proof.sat import Answer
from solver.search.solving import Outcome


@dataclass(frozen=True)
class Review:
    last_winnable_move: int | None  # 0 is the start. None if no win was found at all.
    better_move: Move | None  # It wins, in place of the next move. None if no move followed.
    proved: bool = False  # The position after that next move is proved lost. Or the start is.

    def as_json(self) -> dict[str, Any]:
        return {
            "last_winnable_move": self.last_winnable_move,
            "better_move": _name(self.better_move),
            "proved": self.proved,
        }


@dataclass(frozen=True)
class Hint:
    game: str
    outcome: Outcome
    plan: tuple[Move, ...]  # Unproved unless the outcome is `won`. It ends in a lasting move.
    positions: int
    best_score: int
    best_line: tuple[Move, ...]  # It brings `best_score` cards home.
    proof: Proof | None = None
    formula: Answer | None = None  # What a formula that proved nothing said.
    review: Review | None = None  # If moves were given, and no win is found after them.
    out_of_time: bool = False
    unknown: bool = False  # Some cards are, and so the plan runs until it turns one up.

    @property
    def move(self) -> Move | None:
        return next(iter(self.plan), None)

    @property
    def line(self) -> tuple[Move, ...]:
        """What there is to follow: the win, the best line, or with unknown cards the plan."""
        return self.plan if self.unknown else self.best_line

    @property
    def solution(self) -> tuple[Move, ...]:
        return self.best_line if self.outcome is Outcome.WON else ()

    def as_json(self) -> dict[str, Any]:
        fields: dict[str, Any] = {
            "outcome": self.outcome.value,
            "move": _name(self.move),
            "solution": _names(self.solution),
            "positions": self.positions,
        }
        if self.review:
            fields["last_winnable_move"] = self.review.last_winnable_move
            fields["better_move"] = _name(self.review.better_move)
        fields["game"] = self.game
        if self.outcome is not Outcome.WON:
            fields |= {"best_score": self.best_score, "best_line": _names(self.best_line)}
        if self.unknown:
            fields |= {"plan": [], "unknown": True}
        sometimes = {"proof": self.proof, "formula": self.formula, "out_of_time": self.out_of_time}
        fields |= {key: value for key, value in sometimes.items() if value}
        return fields | ({"plan": _names(self.plan)} if self.plan else {})


@dataclass(frozen=True)
class FairHint:
    game: str
    plan: tuple[Move, ...]  # Up to the next new card. Empty if the player would give up.
    out_of_time: bool = False

    @property
    def move(self) -> Move | None:
        return next(iter(self.plan), None)

    def as_json(self) -> dict[str, Any]:
        move, plan = _name(self.move), _names(self.plan)
        late = {"out_of_time": True} if self.out_of_time else {}
        return {"fair": True, "move": move, "plan": plan, "game": self.game, **late}


@dataclass(frozen=True)
class Status:
    legal_moves: tuple[Move, ...]
    quick_moves: Mapping[str, Move]  # By source, "1" or "w", for those whose card can move.
    auto_complete: tuple[Move, ...] | None
    stuck: bool
    score: int

    def as_json(self) -> dict[str, Any]:
        return {
            "legal_moves": _names(self.legal_moves),
            "quick_moves": {source: str(move) for source, move in self.quick_moves.items()},
            "auto_complete": self.auto_complete and _names(self.auto_complete),
            "stuck": self.stuck,
            "score": self.score,
        }


def _name(move: Move | None) -> str | None:
    return move and str(move)


def _names(moves: Iterable[Move]) -> list[str]:
    return list(map(str, moves))
