"""Deal, solve and replay Midshipman and its relatives. docs/api.md has examples."""

from inspect import ismodule as _ismodule

from solver.kernel import cache  # First, to hash the sources before they are read.

# isort: split
from solver.errors import IllegalMoveError, InputError, MalformedMoveError, ReplayError
from solver.game.cards import UNKNOWN, card_name, rank_of, suit_of
from solver.game.deals import deal
from solver.game.moves import DRAW, FOUNDATION, WASTE, Move, parse_line, parse_move
from solver.game.naming import parse_game
from solver.game.position import Position, replay
from solver.game.rules import GAMES, Aces, Build, Rules
from solver.kernel.exhaustive import Reductions
from solver.play.advice import FairHint, Hint, Review, Status
from solver.play.adviser import Adviser
from solver.play.casual import play_casually
from solver.play.fair import play_fairly
from solver.play.grades import grade_of, mean_score, win_chance
from solver.play.strategies import play_strategy
from solver.proof.proving import Proof, prove
from solver.proof.sat import Answer
from solver.search.settling import Settlement, settle
from solver.search.solving import Outcome, Result, solve

__all__ = [name for name, value in globals().items() if name[0] != "_" and not _ismodule(value)]
