"""Deal, solve and replay Midshipman and its relatives. docs/api.md has examples."""

from solver.deals import deal
from solver.errors import IllegalMoveError, InputError, MalformedMoveError, ReplayError
from solver.fair import play_fairly
from solver.kernel.exhaustive import Reductions
from solver.moves import Move, parse_line, parse_move
from solver.position import Position, replay
from solver.rules import GAMES, Build, Rules, parse_game
from solver.search import Outcome, Result, solve

__all__ = [
    "GAMES",
    "Build",
    "IllegalMoveError",
    "InputError",
    "MalformedMoveError",
    "Move",
    "Outcome",
    "Position",
    "Reductions",
    "ReplayError",
    "Result",
    "Rules",
    "deal",
    "parse_game",
    "parse_line",
    "parse_move",
    "play_fairly",
    "replay",
    "solve",
]
