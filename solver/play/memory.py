"""Keeping to the last line, since fresh searches can undo each other's first move for ever.

Between questions a `Memory` holds each game's line. If it has none, but the moves are given, the
line can be recalled by working out again what was advised along them.
"""

from collections import OrderedDict, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, takewhile
from typing import Any, Literal, NamedTuple, TypeAlias

from solver.game.cards import ALL_CARDS
from solver.game.moves import Move
from solver.game.packing import pack, pack_cards
from solver.game.position import Position, positions_along, refereed, without_loops
from solver.game.view import count_unknown
from solver.kernel.deadline import Deadline
from solver.play.listed import ListedWins, rejoin, rest_key
from solver.play.plans import Planner, scoring_part
from solver.search.solving import Outcome, Result, solve

MOST_GAMES = 10_000
_RECALL_POSITIONS = 200_000  # A tenth of a second, and some thirty ordinary searches.

# Whose line it is. They are kept apart, as the solver's would let the fair player peek.
Author: TypeAlias = Literal["solver", "fair", "scout"]
Win: TypeAlias = tuple[Position, Result]


class Line(NamedTuple):
    packed: bytes  # Three bytes a move, shared by every position along it.
    score: int = 0  # The cards home at its end.
    positions: int = 0  # What the search for it took.
    step: int = 0

    @property
    def moves(self) -> tuple[Move, ...]:
        rest = self.packed[3 * self.step :]
        return tuple(map(Move, rest[::3], rest[1::3], rest[2::3]))

    @property
    def merit(self) -> tuple[int, int]:
        """It rises with each advised move, which is why advice cannot circle."""
        return self.score, 3 * self.step - len(self.packed)


class Memory:
    """A game has one awaited line, so busy games cannot push out a game that is waiting."""

    def __init__(self) -> None:
        self._awaited = defaultdict[Author, OrderedDict[object, Line]](OrderedDict)
        self._answered = defaultdict[Author, OrderedDict[object, Line]](OrderedDict)
        self._last_win: Win | None = None
        self._awaited_at_rest = OrderedDict[object, tuple[Position, Line]]()  # Wins alone.
        self.listed = ListedWins()

    def win_from(self, position: Position) -> Result | None:
        if (moves := self.listed.win_from(position)) is not None:
            return Result(Outcome.WON, 0, ALL_CARDS, moves)
        line = self._line_at("solver", position)
        if line and line.score == ALL_CARDS:
            return Result(Outcome.WON, line.positions, ALL_CARDS, line.moves)
        if awaited := self._awaited_at_rest.get(rest_key(position)):  # An app may have played on.
            start, line = awaited
            if moves := rejoin(position, start, line.moves, len(line.moves)):
                return Result(Outcome.WON, line.positions, ALL_CARDS, moves)
        return None

    def latest_win(self, history: Sequence[Position]) -> Win | None:
        """In this game, or else the last of all: an app may skip several of its moves."""
        wins = ((each, win) for each in reversed(history) if (win := self.win_from(each)))
        return next(wins, self._last_win)

    def keep_line(self, position: Position, result: Result) -> Line:
        """The line to advise after a search: the last one, unless the search did better."""
        moves, score = result.solution, ALL_CARDS
        if result.outcome is Outcome.WON:
            self._last_win = position, result
        else:
            moves = scoring_part(without_loops(position, result.promising))
            score = refereed(position, moves).score
        known = self._line_at("solver", position)
        line = _better(known, Line(bytes(chain(*moves)), score, result.positions))
        undecided = result.outcome is Outcome.BUDGET_EXCEEDED
        if undecided and known and known.moves and self._retraces(position, moves):
            line = known
        advised = () if result.outcome is Outcome.LOST else line.moves
        self._note("solver", position, line, position.play(advised[0]) if advised else None)
        return line

    def keep_plan(
        self, author: Author, history: Sequence[Position], planner: Planner, deadline: Deadline
    ) -> tuple[Move, ...]:
        """The rest of the plan that led to the last position, or else a new one."""
        here = history[-1]
        known = self._line_at(author, here)
        line = known or Line(bytes(chain(*_recalled_plan(history, planner, deadline))))
        if plan := line.moves:
            self._note(author, here, line, here.play(plan[0]) if plan[1:] else None)
        return plan

    def _line_at(self, author: Author, position: Position) -> Line | None:
        key = _key(author, position)
        return self._awaited[author].get(key) or self._answered[author].get(key)

    def _note(self, author: Author, here: Position, line: Line, following: Position | None) -> None:
        """This line was advised here, and its first move leads to `following`."""
        self._awaited[author].pop(key := _key(author, here), None)
        _put(self._answered[author], key, line)
        if line.score == ALL_CARDS:
            self._awaited_at_rest.pop(rest_key(here), None)
        if following:
            rest = _better(self._line_at(author, following), line._replace(step=line.step + 1))
            _put(self._awaited[author], _key(author, following), rest)
            if rest.score == ALL_CARDS:
                _put(self._awaited_at_rest, rest_key(following), (following, rest))

    def _retraces(self, position: Position, moves: Sequence[Move]) -> bool:
        """Whether they go back through a position that was asked about."""
        along = positions_along(position, moves)
        nearby = takewhile(lambda each: each.settled == position.settled, along)
        return any(self._line_at("solver", each) for each in nearby)


class Searcher:
    """For one question about one game. It searches no position that is on the win that it has."""

    def __init__(self, budget: int, deadline: Deadline, win: Win | None = None) -> None:
        self.budget, self.deadline = budget, deadline
        self.on_line: dict[Position, int] = {}  # The moves of the win that lead to each.
        self.failures: dict[tuple[Position, int], Result] = {}  # By position and budget.
        if win:
            self.adopt(*win)

    def adopt(self, position: Position, win: Result) -> None:
        self._win, self.on_line = win, _steps_to(position, win.solution)

    def search(self, position: Position, budget: int | None = None) -> Result:
        budget = self.budget if budget is None else budget
        if position not in self.on_line:
            failed = self.failures.get((position, budget))
            result = failed or solve(position, budget, deadline=self.deadline)
            if result.outcome is not Outcome.WON:
                self.failures[position, budget] = result
                return result
            self.adopt(position, result)
        return replace(self._win, solution=self._win.solution[self.on_line[position] :])

    def recall(self, history: Sequence[Position]) -> None:
        """Take up the line that it would have advised before the last position.

        Recalling is cut short when it gets slow, but starts afresh after the last move that
        cannot be taken back, because only the moves since then can circle.
        """
        allowance, settled = _RECALL_POSITIONS, history[-1].settled
        recent = next(step for step, each in enumerate(history) if each.settled == settled)
        for step, position in enumerate(history[:-1]):
            if step == recent:
                allowance = _RECALL_POSITIONS
            if allowance > 0 and position not in self.on_line:
                budget = self.budget if step in (0, recent) else min(allowance, self.budget)
                allowance -= self.search(position, budget).positions


def _recalled_plan(history: Sequence[Position], planner: Planner, deadline: Deadline) -> list[Move]:
    """A plan for the last position that keeps to those made since the last new card.

    A known stock makes that a long time, so it recalls only the first of those plans, and the
    ones since the last turn. No others could circle.
    """
    *earlier, last = history
    recent = [each for each in earlier if count_unknown(each) == count_unknown(last)]
    recalled = [
        each for step, each in enumerate(recent) if step == 0 or _turn_of(each) == _turn_of(last)
    ]
    on_plan: dict[Position, int] = {}
    for position in (*recalled, last):
        if position not in on_plan and (position == last or not deadline.has_passed):
            plan = planner(position)
            on_plan = _steps_to(position, plan[:-1])
    return plan[on_plan[last] :]


def _steps_to(start: Position, line: Sequence[Move]) -> dict[Position, int]:
    """If the line meets a position twice, the later visit counts, so the moves left only shrink."""
    return {each: step for step, each in enumerate([start, *positions_along(start, line)])}


def _turn_of(position: Position) -> tuple[int, int]:
    return len(position.stock), position.redeals_used


def _key(author: Author, position: Position) -> object:
    return position.rules, pack_cards(position) if author == "solver" else pack(position)


def _better(known: Line | None, new: Line) -> Line:
    return known if known and known.merit >= new.merit else new


def _put(lines: OrderedDict[object, Any], key: object, line: object) -> None:
    lines[key] = line
    lines.move_to_end(key)
    if len(lines) > MOST_GAMES:
        lines.popitem(last=False)
