"""Answers for an app: hints that never circle, the state of the table, and reviews."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import TypeAlias

from solver.errors import InputError
from solver.game.cards import ALL_CARDS
from solver.game.moves import FOUNDATION, Move, is_lasting
from solver.game.packing import pack_cards
from solver.game.position import Position, positions_along, refereed, without_loops
from solver.game.validate import checked_history
from solver.game.view import has_unknown_cards, view_of
from solver.kernel.deadline import NEVER, Deadline
from solver.kernel.engine import EngineName, load_engine, using_engine
from solver.play import aids, fair
from solver.play.advice import FairHint, Hint, Review, Status
from solver.play.hints import Guide
from solver.play.memory import Key, Line, Memory, better
from solver.play.plans import first_plan, remembered_plan, to_an_unknown_card, up_to_the_last
from solver.play.scouting import Scout
from solver.proof.proving import DEFAULT_CONFLICTS, Proof
from solver.search import schedule
from solver.search.settling import settle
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
        self._lines, self._fair_plans, self._scouted_plans = Memory(), Memory(), Memory()
        self._last_win: tuple[Position, Result] | None = None
        self.before_proving: Callable[[], object] = lambda: None  # To warn of the wait.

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
            if prove and hint.outcome is Outcome.BUDGET_EXCEEDED:
                return self._settled(history[-1], hint)
        return hint

    def _searched(
        self, history: Sequence[Position], budget: int | None, seconds: float | None, recall: bool
    ) -> Hint:
        here = history[-1]
        known = self._lines.recall(_key(here))
        if known and known.score == ALL_CARDS:
            return self._follow(here, known, _as_win(known))

        guide = self._guide(history, budget, seconds)
        deadline = guide.deadline
        if history[1:]:
            guide.deadline = deadline.sooner(_BEFORE_LOOKING_BACK)
        recalling = recall and seconds is None
        result = guide.advise_after(history) if recalling else guide.advise(here)
        out_of_time, guide.deadline, review = guide.deadline.has_passed, deadline, None
        if result.outcome is not Outcome.WON and history[1:]:
            review = _review_of(guide.last_winnable(history))
            result = guide.advise(here)  # Looking back may have found a line through here.
        line = _line_of(here, result)
        if known and known.moves and result.outcome is Outcome.BUDGET_EXCEEDED:
            line = known if self._retraces(here, line) else line
        hint = self._follow(here, better(known, line), result)
        if hint.outcome is Outcome.WON:
            return hint
        undecided = hint.outcome is Outcome.BUDGET_EXCEEDED
        return replace(hint, review=review, out_of_time=out_of_time and undecided)

    def _settled(self, here: Position, hint: Hint) -> Hint:
        self.before_proving()
        hint = hint.after_settling(settle(here, self._conflicts))
        if hint.outcome is not Outcome.WON:
            return hint
        line = Line.of(hint.solution, ALL_CARDS, hint.positions)
        return self._follow(here, line, _as_win(line))

    def _scouted(self, history: Sequence[Position], seconds: float | None) -> Hint:
        here, game = history[-1], history[-1].rules.name
        if aids.is_stuck_whatever_is_unknown(here):
            return Hint(game, Outcome.LOST, (), 0, here.score, (), Proof.EXHAUSTIVE, unknown=True)
        deadline = _deadline(here, seconds)
        scout = Scout(self._effort, deadline)
        plan = remembered_plan(self._scouted_plans, history, scout.plan, deadline)
        best = tuple(up_to_the_last(list(plan), _goes_home))
        score = refereed(here, best).score
        hint = Hint(game, Outcome.BUDGET_EXCEEDED, plan, scout.positions, score, best, unknown=True)
        return replace(hint, out_of_time=deadline.has_passed)

    def fair(
        self, position: Position, moves: Moves = (), *, seconds: float | None = None
    ) -> FairHint:
        """Without peeking, so the position may have unknown cards."""
        history = [view_of(each).masked() for each in checked_history(position, moves)]

        def step(seen: Position) -> list[Move]:
            return fair.plan(view_of(seen), self._effort, deadline=deadline)

        with using_engine(self._engine):
            deadline = _deadline(position, seconds)
            planner = partial(to_an_unknown_card, step=step, deadline=deadline)
            plan = remembered_plan(self._fair_plans, history, planner, deadline)
        return FairHint(position.rules.name, plan, deadline.has_passed)

    def status(self, position: Position, moves: Moves = (), *, fair: bool = False) -> Status:
        """`stuck` uses the hidden cards, unless `fair` is set or some of them are unknown."""
        here = checked_history(position, moves)[-1]
        here = view_of(here).masked() if fair else here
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
            guide = self._guide(history, budget, seconds)
            while True:
                found = guide.last_winnable(history)
                doubtful = found[0] + 1 if found else 0
                if found:
                    self._follow(history[found[0]], _line_of(history[found[0]], found[1]), found[1])
                if doubtful == len(history):
                    return Review(doubtful - 1, None)
                outcome = guide.advise(history[doubtful]).outcome
                if prove and outcome is Outcome.BUDGET_EXCEEDED:
                    self.before_proving()
                    outcome = guide.settle(history[doubtful], self._conflicts).outcome
                if outcome is not Outcome.WON:
                    return replace(_review_of(found), proved=outcome is Outcome.LOST)

    def _guide(
        self, history: Sequence[Position], budget: int | None, seconds: float | None
    ) -> Guide:
        """One that starts from the latest win that is known in this game."""
        guide = Guide(self._budget if budget is None else budget)
        guide.deadline = _deadline(history[0], seconds)
        for position in reversed(history):
            known = self._lines.recall(_key(position))
            if known and known.score == ALL_CARDS:
                guide.adopt(position, _as_win(known))
                return guide
        # An app may have made several moves of the last line before it asks again.
        if self._last_win and _may_lead_to(self._last_win[0], history[-1]):
            guide.adopt(*self._last_win)
        return guide

    def _follow(self, position: Position, line: Line, result: Result) -> Hint:
        """Advise this line, and await the position after its first move."""
        moves, game, outcome = line.moves, position.rules.name, result.outcome
        plan = () if outcome is Outcome.LOST else first_plan(moves)
        if outcome is Outcome.WON:
            self._last_win = position, replace(result, solution=moves)
        self._lines.note(_key(position), line, _key(position.play(plan[0])) if plan else None)
        if not plan and outcome is Outcome.BUDGET_EXCEEDED:
            plan = tuple(filter(is_lasting, position.legal_moves()))[:1]
        return Hint(game, outcome, plan, result.positions, line.score, moves, result.proof)

    def _retraces(self, position: Position, line: Line) -> bool:
        """Whether it goes back through a position that was asked about."""
        nearby = takewhile(
            lambda each: each.settled == position.settled, positions_along(position, line.moves)
        )
        return any(self._lines.recall(_key(each)) for each in nearby)


def _key(position: Position) -> Key:
    return position.rules, pack_cards(position)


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


def _may_lead_to(earlier: Position, later: Position) -> bool:
    if earlier.rules != later.rules:
        return False
    if earlier.redeals_used != later.redeals_used:
        return earlier.redeals_used < later.redeals_used
    turned = len(earlier.stock) - len(later.stock)
    return turned >= 0 and earlier.stock[turned:] == later.stock


def _as_win(line: Line) -> Result:
    return Result(Outcome.WON, line.positions, ALL_CARDS, line.moves)


def _line_of(position: Position, result: Result) -> Line:
    if result.outcome is Outcome.WON:
        return Line.of(result.solution, ALL_CARDS, result.positions)
    moves = up_to_the_last(without_loops(position, result.promising), _goes_home)
    return Line.of(moves, refereed(position, moves).score, result.positions)


def _goes_home(move: Move) -> bool:
    return move.target == FOUNDATION


def _review_of(found: tuple[int, Result] | None) -> Review:
    if found is None:
        return Review(None, None)
    number, win = found
    return Review(number, next(iter(win.solution), None))
