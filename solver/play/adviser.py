"""Answers for an app: hints that never circle, what can be done now, and reviews."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from solver.errors import InputError
from solver.game.cards import ALL_CARDS
from solver.game.moves import Move, is_lasting
from solver.game.position import Position, moves_of, refereed
from solver.game.validate import check_fully_known, checked_history
from solver.game.view import has_unknown_cards, view_of
from solver.kernel.deadline import NEVER, Deadline
from solver.kernel.engine import EngineName, load_engine, using_engine
from solver.play import aids, fair
from solver.play.advice import FairHint, Hint, Review, Status
from solver.play.hindsight import look_back
from solver.play.memory import Memory, Searcher
from solver.play.plans import first_plan, scoring_part, to_an_unknown_card
from solver.play.scouting import Scout
from solver.proof.proving import DEFAULT_CONFLICTS, Proof
from solver.search import schedule
from solver.search.settling import Settlement, settle
from solver.search.solving import DEFAULT_BUDGET, Outcome, Result

Moves: TypeAlias = str | Iterable[Move]

_BEFORE_LOOKING_BACK = 0.7  # The share of a hint's time that goes to the position itself.


class Adviser:
    """It remembers its lines, so one adviser can be asked about many games, a board at a time.

    Each question takes a position, and any moves made since. Ask from one thread at a time.
    """

    def __init__(
        self,
        budget: int = DEFAULT_BUDGET,
        effort: int = fair.DEFAULT_EFFORT,
        engine: EngineName = "auto",
        conflicts: int = DEFAULT_CONFLICTS,
    ) -> None:
        self._budget, self._effort, self._engine = budget, effort, engine
        self._conflicts = conflicts
        self._memory = Memory()
        self.before_proving: Callable[[], object] = lambda: None  # To warn of the wait.

    def add_win(self, position: Position, line: Moves) -> None:
        """Replay a winning line, and keep it for good. No position along it is searched."""
        check_fully_known(position)
        self._memory.listed.add(position, moves_of(line))

    def hint(
        self,
        position: Position,
        moves: Moves = (),
        *,
        budget: int | None = None,
        seconds: float | None = None,
        recall: bool = False,
        prove: bool = False,
    ) -> Hint:
        """With every card that the position gives. If some are unknown, there is no solution.

        With `recall`, it first works out what it would have advised along the moves. That lets a
        new adviser keep to the line of an earlier one.
        """
        history = checked_history(position, moves)
        if prove:
            _check_provable(position, seconds)
        with using_engine(self._engine):
            if has_unknown_cards(position):
                return self._scouted(history, seconds)
            hint = self._searched(history, budget, seconds, recall)
            if not prove or hint.outcome is not Outcome.BUDGET_EXCEEDED:
                return hint
            found = self._settle(history[-1])
        if found.solution is not None:
            return self._advise(history[-1], _win_in(found, hint.positions))
        if found.proof:
            return replace(hint, outcome=Outcome.LOST, plan=(), proof=found.proof)
        return replace(hint, formula=found.answer)

    def _searched(
        self, history: Sequence[Position], budget: int | None, seconds: float | None, recall: bool
    ) -> Hint:
        here = history[-1]
        if win := self._memory.win_from(here):
            return self._advise(here, win)

        searcher = self._searcher(history, budget, seconds)
        deadline = searcher.deadline
        if history[1:]:
            searcher.deadline = deadline.sooner(_BEFORE_LOOKING_BACK)
        if recall and seconds is None:
            searcher.recall(history)
        result = searcher.search(here)
        out_of_time, searcher.deadline, review = searcher.deadline.has_passed, deadline, None
        if result.outcome is not Outcome.WON and history[1:]:
            review = look_back(searcher, history)
            result = searcher.search(here)  # Looking back may have found a line through here.
        hint = self._advise(here, result)
        if hint.outcome is Outcome.WON:
            return hint
        undecided = hint.outcome is Outcome.BUDGET_EXCEEDED
        return replace(hint, review=review, out_of_time=out_of_time and undecided)

    def _scouted(self, history: Sequence[Position], seconds: float | None) -> Hint:
        here, game = history[-1], history[-1].rules.name
        if aids.is_stuck_whatever_is_unknown(here):
            return Hint(game, Outcome.LOST, (), 0, here.score, (), Proof.EXHAUSTIVE, unknown=True)
        deadline = _deadline(here, seconds)
        scout = Scout(self._effort, deadline)
        plan = self._memory.keep_plan("scout", history, scout.plan, deadline)
        best = scoring_part(list(plan))
        score = refereed(here, best).score
        hint = Hint(game, Outcome.BUDGET_EXCEEDED, plan, scout.positions, score, best, unknown=True)
        return replace(hint, out_of_time=deadline.has_passed)

    def fair(
        self, position: Position, moves: Moves = (), *, seconds: float | None = None
    ) -> FairHint:
        """Without peeking, so the position may have unknown cards."""
        history = [view_of(each) for each in checked_history(position, moves)]
        with using_engine(self._engine):
            deadline = _deadline(position, seconds)
            step = partial(fair.plan, effort=self._effort, deadline=deadline)
            planner = partial(to_an_unknown_card, step=step, deadline=deadline)
            plan = self._memory.keep_plan("fair", history, planner, deadline)
        return FairHint(position.rules.name, plan, deadline.has_passed)

    def status(self, position: Position, moves: Moves = (), *, fair: bool = False) -> Status:
        """`stuck` uses the hidden cards, unless `fair` is set or some of them are unknown."""
        here = checked_history(position, moves)[-1]
        here = view_of(here) if fair else here
        with using_engine(self._engine):
            stuck = aids.is_stuck(here)
        by_source = {str(move).partition("-")[0]: move for move in aids.quick_moves(here)}
        rest = tuple(aids.auto_completion(here)) or None
        return Status(tuple(here.legal_moves()), by_source, rest, stuck, here.score)

    def review(
        self,
        position: Position,
        moves: Moves,
        *,
        budget: int | None = None,
        seconds: float | None = None,
        prove: bool = False,
    ) -> Review:
        """The last move after which it can show a win, knowing every card."""
        history = checked_history(position, moves)
        if has_unknown_cards(position):
            raise InputError("a review needs every card, and this board has unknown ones")
        if prove:
            _check_provable(position, seconds)
        with using_engine(self._engine):
            searcher = self._searcher(history, budget, seconds)
            while True:
                review = look_back(searcher, history)
                if (last := review.last_winnable_move) is not None:
                    self._memory.keep_line(history[last], searcher.search(history[last]))
                if last == len(history) - 1:
                    return Review(last, None)
                doubtful = history[0 if last is None else last + 1]
                outcome = searcher.search(doubtful).outcome
                if prove and outcome is Outcome.BUDGET_EXCEEDED:
                    found = self._settle(doubtful)
                    if (outcome := found.outcome) is Outcome.WON:
                        searcher.adopt(doubtful, _win_in(found))
                if outcome is not Outcome.WON:
                    return replace(review, proved=outcome is Outcome.LOST)

    def _searcher(
        self, history: Sequence[Position], budget: int | None, seconds: float | None
    ) -> Searcher:
        budget = self._budget if budget is None else budget
        return Searcher(budget, _deadline(history[0], seconds), self._memory.latest_win(history))

    def _settle(self, position: Position) -> Settlement:
        self.before_proving()
        return settle(position, self._conflicts)

    def _advise(self, position: Position, result: Result) -> Hint:
        line, game = self._memory.keep_line(position, result), position.rules.name
        moves, outcome = result.solution or line.moves, result.outcome
        plan = () if outcome is Outcome.LOST else first_plan(moves)
        if not plan and outcome is Outcome.BUDGET_EXCEEDED:
            plan = tuple(filter(is_lasting, position.legal_moves()))[:1]
        return Hint(game, outcome, plan, result.positions, line.score, moves, result.proof)


def _deadline(position: Position, seconds: float | None) -> Deadline:
    """The clock starts once the compiled code and the weights have been read."""
    if seconds is None:
        return NEVER
    load_engine()
    schedule.load_profiles(position.rules.build)
    _ = fair.PROFILES[position.rules.build].mix
    return Deadline.after(seconds)


def _check_provable(position: Position, seconds: float | None) -> None:
    if has_unknown_cards(position):
        raise InputError("proving needs every card, and this board has unknown ones")
    if seconds is not None:
        raise InputError("a proof is limited by conflicts, so it cannot be given seconds")


def _win_in(found: Settlement, searched: int = 0) -> Result:
    return Result(Outcome.WON, searched + found.positions, ALL_CARDS, found.solution or ())
