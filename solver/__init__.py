"""Deal, solve and replay Midshipman and its relatives. docs/api.md has examples."""

from solver.errors import IllegalMoveError, InputError, MalformedMoveError, ReplayError
from solver.game.deals import deal
from solver.game.moves import Move, parse_line, parse_move
from solver.game.position import Position, replay
from solver.game.rules import GAMES, Build, Rules, parse_game
from solver.kernel.exhaustive import Reductions
from solver.play.fair import play_fairly
from solver.proof.kinds import Proof
from solver.proof.proving import prove
from solver.proof.sat import Answer
from solver.search.solving import Outcome, Result, solve

__all__ = [
    "GAMES",
    "Answer",
    "Build",
    "IllegalMoveError",
    "InputError",
    "MalformedMoveError",
    "Move",
    "Outcome",
    "Position",
    "Proof",
    "Reductions",
    "ReplayError",
    "Result",
    "Rules",
    "deal",
    "parse_game",
    "parse_line",
    "parse_move",
    "play_fairly",
    "prove",
    "replay",
    "solve",
]
