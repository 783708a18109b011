"""The casual player, who has habits in place of a search."""

import hashlib

from solver.errors import ReplayError
from solver.game.cards import ALL_CARDS
from solver.game.position import Position, refereed
from solver.game.rules import MAX_PILES
from solver.game.validate import check_fully_known
from solver.game.view import FairGame, view_of
from solver.kernel.board import cards_home, load, new_board
from solver.kernel.casual.dealer import LONGEST_TRAIL
from solver.kernel.casual.habits import Tips
from solver.kernel.engine import EngineName, load_dealer, using_engine
from solver.kernel.spelling import spell_out

CASUAL_VERSION = 1  # Raise it with any change to a habit, a tip or the noise.
USUAL = Tips()
TIP_NAMES = tuple(field.replace("_", "-") for field in Tips._fields)
# The usual habits, and then each tip taken up or dropped.
TIP_TRIALS = (USUAL, *(USUAL._replace(**{tip: not on}) for tip, on in USUAL._asdict().items()))
_NOISE_BYTES = 7


def play_casually(start: Position, tips: Tips = USUAL, engine: EngineName = "auto") -> FairGame:
    """Play one game without peeking. `Position` referees."""
    with using_engine(engine):
        games = CasualGames(start)
    games.play(tips)
    return games.replay_last()


class CasualGames:
    """Games of one deal. A replay takes several times as long as a game, so few are replayed."""

    def __init__(self, start: Position) -> None:
        check_fully_known(start)
        self._start, self._play_out = start, load_dealer()
        self._length, self._won_before = 0, False
        self._dealt, self._board = new_board(0), new_board(LONGEST_TRAIL)
        load(self._dealt, start)
        load(self._board, view_of(start))
        self._opening = bytes(self._board.cells), bytes(self._board.state)

    def play(self, tips: Tips = USUAL, noise: int = 0) -> int:
        """The score of one game. The deal's first win is replayed."""
        board = self._board
        board.cells.cast("B")[:], board.state.cast("B")[:] = self._opening
        self._length = self._play_out(self._dealt, board, tips, noise)
        score = cards_home(board)
        if score == ALL_CARDS and not self._won_before:
            self._won_before = self.replay_last().won
        return score

    def replay_last(self) -> FairGame:
        line = spell_out(self._start, self._board.trail[: self._length])
        end = refereed(self._start, line)
        if end.score != cards_home(self._board):
            raise ReplayError(f"the casual player miscounted: {end.score} cards are home")
        return FairGame(end.is_won, end.score, tuple(line))

    def varied_scores(self, plays: int) -> list[int]:
        """Of so many games, each with noise of its own, from a hash of `plays` and the deal."""
        _, piles, _, stock, waste, *_ = self._start
        rows = (*piles, *[()] * (MAX_PILES - len(piles)), waste, stock[::-1])
        cards = b"".join(bytes(row).ljust(ALL_CARDS, b"\0") for row in rows)  # Grades depend on it.
        digest = hashlib.shake_128(cards + str(plays).encode())
        noise = digest.digest(_NOISE_BYTES * plays)
        return [
            self.play(USUAL, int.from_bytes(noise[first : first + _NOISE_BYTES]) | 1)
            for first in range(0, len(noise), _NOISE_BYTES)
        ]
