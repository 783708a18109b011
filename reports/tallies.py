"""One sample counted, in words and for the summary, whether its deals are numbered or own."""

import math
import os
from collections.abc import Iterator

import pandas as pd

from reports.dataset import LOST, OUTCOMES, UNDECIDED, Played, Shell, Solved
from reports.intervals import Estimate, winnability
from reports.sampling import Ranges, solver_versions
from reports.section import Download, Json, Note
from reports.sheets import seed_list
from reports.statistics import median_interval, rate
from reports.words import Percents, counted
from solver import Proof
from solver.game.deals import seed_to_json
from solver.search.solving import MAX_BUDGET
from solver.words import plural, series

_MOST_IN_SUMMARY, _MOST_IN_WORDS = 1000, 24
_NEARLY_ALL = 0.95


def _count_outcomes(rows: pd.DataFrame) -> tuple[int, ...]:
    return tuple(int((rows.outcome == outcome).sum()) for outcome in OUTCOMES)


class Verdicts:
    def __init__(self, solved: Solved) -> None:
        self.solved, self.game, rows = solved, solved.game, solved.rows
        self.counts = _count_outcomes(rows)
        self.deals, (self.won, self.lost, self.undecided) = len(rows), self.counts
        share = winnability(*_count_outcomes(solved.measured.rows))
        self.share = share.bare if solved.is_listed else share
        self.nearly_all = not solved.is_listed and share.low >= _NEARLY_ALL
        self.untried = int(((rows.outcome == UNDECIDED) & rows.proof_answer.isna()).sum())
        self.lost_by = {proof.value: int((rows.proof == proof).sum()) for proof in Proof}
        self._is_own = "id" in rows
        self._where = "your own deals of " * self._is_own + self.game.title
        self._file = f"undecided-{self.game.name.replace('=', '').replace(',', '-')}.txt"

    @property
    def claim(self) -> str:
        if self.solved.is_listed:
            return self.in_words()
        if self.nearly_all:
            return f"Nearly every deal of {self.game.title} can be won"
        if self.share.ends == (0, 1):
            return f"The data cannot tell how many deals of {self.game.title} can be won"
        ends = Percents(self.share.ends).interval(self.share)
        return f"Very likely, {ends} of the deals of {self.game.title} can be won"

    def in_words(self, unsolved: int = 0) -> str:
        states = ("won", "lost", "undecided", "not yet solved")
        counts = zip((*self.counts, unsolved), states, strict=True)
        deals = plural(self.deals + unsolved, "own deal" if self._is_own else "deal")
        parts = series([f"{counted(count)} {state}" for count, state in counts if count])
        deals = f"{'your ' * self._is_own}{deals} of {self.game.title}"
        is_all_won = 1 < self.won == self.deals + unsolved
        if self.solved.is_listed and not self._is_own:
            if is_all_won:
                return f"All {self.won:,} of these deals of {self.game.title} are won"
            deals = f"{'these' if self.deals > 1 else 'this'} {deals}"
        return f"All {deals} are won" if is_all_won else f"Of {deals}, {parts}"

    def doubts(self) -> Iterator[str]:
        """What `prove` has done so far, and how far the losses can be taken."""
        title = self.game.title
        if self.undecided:
            some = f"{self.untried:,} of " * (0 < self.untried < self.undecided)
            deals = f"{some}the {plural(self.undecided, 'undecided deal')} of {title}"
            yield f"The prove command has {'not yet ' * bool(self.untried)}tried {deals}."
        if helped := self.solved.rows.won_by_prove.sum():
            yield f"The prove command found {helped:,} of the {plural(self.won, 'win')} in {title}."
        if self.lost:
            portable = counted(sum(self.lost_by[each] for each in Proof if each.holds_in_pysolfc))
            lost = plural(self.lost, "lost deal")
            yield f"Of the {lost} of {title}, {portable} known to be lost in PySolFC too."

    def losses(self) -> Iterator[Note]:
        for proof in (proof for proof, count in self.lost_by.items() if count):
            how = "exhaustive search" if proof == Proof.EXHAUSTIVE else f"the {proof} formula"
            names = self._listed(self.solved.rows.proof == proof)
            yield Note(f"Proved lost in {self._where}, by {how}: {names}.")

    def how_to_settle(self, shell: Shell) -> Iterator[Note]:
        if self.undecided:
            names = self._listed(self.solved.rows.outcome == UNDECIDED)
            text = f"Undecided in {self._where}: {names}. To search on, or to try a SAT solver:"
            yield Note(text, self._commands(shell))

    @property
    def next_budget(self) -> int:
        """For the undecided deals."""
        rows = self.solved.rows
        tried = int(rows.budget[rows.outcome == UNDECIDED].max())
        return min(max(10 * tried, int(rows.budget.max())), MAX_BUDGET)

    @property
    def undecided_file(self) -> Download:
        return seed_list(self._file, self.solved.rows.seed[self.solved.rows.outcome == UNDECIDED])

    def as_json(self, shell: Shell) -> Json:
        rows = self.solved.rows
        retry, prove = self._commands(shell) if self.undecided else (None, None)
        return {
            "deals": self.deals,
            **dict(zip(OUTCOMES, self.counts, strict=True)),
            "interval": winnability(*self.counts).ends,
            "mean_positions": float(rows.positions.mean()),
            "median_positions": float(rows.positions.median()),
            "median_moves": float(rows.moves.median()) if self.won else None,
            "rules": self.game.rules.as_dict(),
            **Ranges.of(rows).as_json(),
            "budgets": sorted(map(int, rows.budget.unique())),
            "solver_versions": solver_versions([self.solved]),
            "lost_seeds": self._names(rows.outcome == LOST, _MOST_IN_SUMMARY),
            "undecided_seeds": self._names(rows.outcome == UNDECIDED, _MOST_IN_SUMMARY),
            "retry_command": retry,
            "won_by_prove": int(rows.won_by_prove.sum()),
            "lost_by": self.lost_by,
            "lost_proofs": rows.proof[rows.outcome == LOST].head(_MOST_IN_SUMMARY).tolist(),
            "prove_command": prove,
            "not_tried_by_prove": self.untried,
        }

    def _commands(self, shell: Shell) -> tuple[str, str]:
        game, listed = ("--game", self.game.name), os.path.join(shell.folder, self._file)
        deals = ("--boards", "FILE") if self._is_own else ("--seeds", listed)
        retry = shell.command("solve", *game, *deals, "--budget", self.next_budget)
        return retry, shell.command("prove", *game)

    def _names(self, chosen: "pd.Series[bool]", most: int) -> list[Json]:
        first = self.solved.rows["id" if self._is_own else "seed"][chosen].head(most)
        return list(first) if self._is_own else [seed_to_json(int(seed)) for seed in first]

    def _listed(self, chosen: "pd.Series[bool]") -> str:
        """An id is in quotes, with nothing in it that a terminal would act on."""
        names = list(map(repr if self._is_own else str, self._names(chosen, _MOST_IN_WORDS)))
        more = int(chosen.sum()) - len(names)
        noun = ("id" if self._is_own else "seed") + "s" * (len(names) > 1)
        return f"{noun} {series(names + [f'{more:,} more'] * (more > 0))}"


class Search:
    """The positions of a typical deal. `exact` has None for a figure that the budget has cut."""

    def __init__(self, solved: Solved) -> None:
        solved = solved.measured
        rows, positions = solved.rows, solved.rows.positions
        # The search gave up on a deal that a formula then proved lost, too.
        budgets = rows.budget[solved.given_up | rows.proof.isin([Proof.ROOM, Proof.LIFTING])]
        limit = float(budgets.min()) if len(budgets) else float("inf")
        # An even count's median can be half an undecided deal's budget, and so look exact.
        self.exact = [
            quantile if positions[positions >= quantile].min() < limit else None
            for quantile in (float(positions.median()), *median_interval(positions))
        ]
        median, low, high = (limit if each is None else each for each in self.exact)
        self.median = Estimate(median, low, high, len(positions), at_least=self.exact[0] is None)

    @property
    def bounds(self) -> Estimate:
        """For a ratio: nothing is 0, and a high end that the budget cut has no limit."""
        value, low, high = (max(1, each) for each in self.median[:3])
        high = math.inf if self.exact[2] is None else high
        return self.median._replace(value=value, low=low, high=high)

    def __str__(self) -> str:
        return f"{'over ' * self.median.at_least}{self.median.value:,.0f}"


class Wins:
    def __init__(self, played: Played) -> None:
        self.played, self.deals = played, len(played.rows)
        share = rate(played.measured.rows.won)
        self.share = share.bare if played.is_listed else share
        self.won, self.mean_score = int(played.rows.won.sum()), float(played.rows.score.mean())

    @property
    def claim(self) -> str:
        played, share, percent = self.played, self.share, Percents.for_all([self.share])
        if played.is_listed:
            deals = f"{self.won:,} of these {plural(self.deals, 'deal')} of {played.as_set_up}"
            return f"Without peeking, {played.player.title} wins {deals}"
        ends = percent.interval(share)
        return (
            f"Without peeking, {played.player.title} wins {percent(share.value)} of "
            f"{plural(share.deals, 'game')} of {played.as_set_up} (very likely {ends})"
        )

    def as_json(self) -> Json:
        played = self.played
        return {
            "game": played.game.name,
            "face_down": played.face_down,
            "deals": self.deals,
            "won": self.won,
            "interval": rate(played.rows.won).ends,
            "mean_score": self.mean_score,
            "effort": played.player.effort,
            "player_version": played.player.version,
            "rules": played.game.rules.as_dict(),
            **Ranges.of(played.rows).as_json(),
            "player": played.player.name,
        }
