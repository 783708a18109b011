"""Two games, or two ways of playing, on the seeds that both have. Each such claim is made here."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from reports import words
from reports.dataset import LOST, WON, Dataset, Game, Played, Player, Solved
from reports.intervals import Estimate
from reports.sampling import paired
from reports.section import Json
from reports.statistics import (
    PairedWins,
    correlation_of_medians,
    paired_ratio,
    paired_wins,
    ratio_of_medians,
)
from reports.tallies import Search
from solver import Rules
from solver.play import EXPERT
from solver.words import plural, series

PAIRED_METHOD = (
    "Wins are compared on the shuffles that both sides had, by McNemar's exact test at the 5% "
    "level, with no correction for the number of tests. Its p is how often luck alone would give "
    "so large a difference. The interval of a difference is Fay and Lumbard's, which leaves out 0 "
    "just when p is under 0.05."
)
SEARCH_METHOD = (
    "A typical deal takes the median number of positions, counting the deals that were not won. "
    "The interval of a ratio of medians is worked out from their own, by Zou and Donner's method."
)
_FEWEST_FOR_A_MEDIAN = 6  # With fewer, even the whole range is not a 95% interval.


class Finding(NamedTuple):
    easier: int | None  # The side, 0 or 1, that the data show to be so.
    clause: str
    change: str = ""  # In a few words, what happens from the first side to the second.


def is_one_problem(one: Rules, other: Rules) -> bool:
    """To the solver, which knows every card. With runs, a face-down card changes the moves."""
    return one.differences(other) == ["face_down"] and not one.runs


def one_problem(titles: Sequence[str]) -> str:
    return f"{series(titles)} are one problem to the solver, as only face-down cards differ"


def _cannot_tell(whether: str, deals: int, is_listed: bool) -> Finding:
    shuffles = plural(deals, "hand-picked " * is_listed + "shuffle") if deals else "no shuffles"
    shuffles = f"only {shuffles}" if is_listed else shuffles
    return Finding(None, f"with {shuffles} in common, the data cannot tell whether {whether}")


class PlayedPair:
    def __init__(self, one: Played, other: Played) -> None:
        self.sides, self.is_listed = paired(one, other)
        self.test = paired_wins(self.sides[0].rows.won == 1, self.sides[1].rows.won == 1)

    @property
    def finding(self) -> Finding:
        test, leader = self.test, None if self.is_listed else self.test.leader
        ahead, behind = self.sides[::-1] if leader else self.sides
        player, is_one_player = ahead.player.title, ahead.player == behind.player
        if leader is None:
            which = f"{player} wins {ahead.as_set_up} or {behind.as_set_up}"
            if not is_one_player:
                which = f"{player} or {behind.player.title} wins {ahead.as_set_up}"
            return _cannot_tell(f"{which} more often", test.deals, self.is_listed)
        shares = [wins / test.deals for wins in sorted(test.wins)]
        less, more = map(words.Percents(shares), shares)
        rival = f"of {behind.as_set_up}" if is_one_player else f"for {behind.player.title}"
        wins = f"{player} wins {more} of {ahead.as_set_up}, against {less} {rival}"
        gap = f"on the same {test.deals:,} shuffles, which is {words.lead(test)}"
        change = f"{player} wins {'more' if leader else 'less'} often"
        return Finding(leader, f"without peeking, {wins} {gap}", change)


class SolvedPair:
    def __init__(self, one: Solved, other: Solved) -> None:
        self.sides, self.is_listed = paired(one, other)
        self.deals, self.titles = len(self.sides[0].rows), (one.title, other.title)
        self.is_one_problem = is_one_problem(one.game.rules, other.game.rules)
        is_cut = any(len(each.measured.rows) > self.deals for each in (one, other))
        # A table has each game's median over all of its deals, which may then be another.
        self.on_which = f", on {plural(self.deals, 'shuffle')} that both had" * is_cut
        limits = [each.known_up_to for each in self.sides if each.given_up.any()]
        largest = max((each.known_up_to for each in self.sides if self.deals), default=0)
        self.budget = min(limits, default=largest)

    def wins_within(self, budget: int) -> PairedWins:
        return paired_wins(self.sides[0].won_within(budget), self.sides[1].won_within(budget))

    def ratio_as_json(self) -> Json:
        """The summary's own measure, which is a geometric mean over the shuffles won in both."""
        first, second = self.sides
        # Or the game that had the smaller budget would keep only its cheap wins, and look easier.
        both = first.won_within(self.budget) & second.won_within(self.budget)
        ratio = paired_ratio(first.rows.positions[both], second.rows.positions[both])
        return ratio and {"seeds": ratio.deals, "ratio": ratio.value, "interval": ratio.ends}

    @cached_property
    def medians(self) -> list[Search]:
        return list(map(Search, self.sides))

    @property
    def quicker(self) -> int:
        return int(self.medians[1].median.value < self.medians[0].median.value)

    @cached_property
    def ratio(self) -> Estimate | None:
        """The slower side's median over the quicker's, if the deals can give one."""
        if self.deals < _FEWEST_FOR_A_MEDIAN or self.is_listed or self.is_one_problem:
            return None
        slow, quick = self.medians[1 - self.quicker], self.medians[self.quicker]
        if None in quick.exact:
            return None
        positions = (each.rows.positions for each in self.sides)
        correlation = 0 if slow.median.at_least else correlation_of_medians(*positions)
        return ratio_of_medians(slow.bounds, quick.bounds, correlation)

    @property
    def winnability(self) -> Finding:
        """A game leads only if it still would with every undecided deal turning out against it."""
        for side, (ahead, behind) in enumerate((self.sides, self.sides[::-1])):
            test = paired_wins(ahead.rows.outcome == WON, behind.rows.outcome != LOST)
            if test.leader == 0 and not self.is_listed:
                claim = f"{ahead.title} is more often winnable than {behind.title}"
                gap = f"{words.lead(test)}, however the undecided deals turn out"
                change = f"{'more' if side else 'fewer'} deals can be won"
                return Finding(side, f"{claim}, with {gap}", change)
        return self._no_finding("more often winnable")

    @property
    def search(self) -> Finding:
        """By the medians. Where they cannot tell, the wins within the budget still may."""
        titles = self.titles
        if self.ratio and self.ratio.low > 1:
            side, (factor, ends) = self.quicker, words.times(self.ratio)
            slow = f"{self.medians[1 - side]} positions to solve in {titles[1 - side]}"
            gap = f"{factor} times the {self.medians[side]} of {titles[side]} (very likely {ends})"
            change = f"a typical deal takes {'less' if side else 'more'} search"
            return Finding(
                side, f"a typical deal takes {slow}, which is {gap}{self.on_which}", change
            )
        test = self.wins_within(self.budget)
        if (ahead := test.leader) is None or self.is_listed or self.is_one_problem:
            return self._no_finding("easier to solve")
        less, more = sorted(test.wins)
        wins = f"{more:,} deals of {titles[ahead]}, against {less:,} of {titles[1 - ahead]}"
        gap = f"on the same {self.deals:,} shuffles, which is {words.lead(test)}"
        change = f"the solver wins {'more' if ahead else 'fewer'} deals within its budget"
        clause = f"within {self.budget:,} positions the solver wins {wins} {gap}"
        return Finding(ahead, clause, change)

    def _no_finding(self, quality: str) -> Finding:
        if self.is_one_problem:
            return Finding(None, one_problem(self.titles))
        return _cannot_tell(f"{' or '.join(self.titles)} is {quality}", self.deals, self.is_listed)


class Lineup:
    """The games that a reader came for, and the two of them that every heading is about."""

    def __init__(self, dataset: Dataset) -> None:
        steps = {s.game: len(s.rows) for route in dataset.routes for s, _ in route[1:-1]}
        ends = {route[end][0].game for route in dataset.routes for end in (0, -1)}
        samples = (*dataset.solved, *dataset.played)
        # A game that was dealt only as a step of `why` is left to that question.
        self.shown = ends | {s.game for s in samples if len(s.rows) > steps.get(s.game, 0)}
        usual = [each for each in dataset.played if each.is_as_dealt]
        measured = {each.game for each in (*dataset.solved, *usual)} & self.shown
        self.games = [game for game in dataset.games if game in measured]
        self.solved = [each for each in dataset.solved if each.game in measured]
        self.played = by_one_player(usual, self.games)
        self.pair = self._choose_pair() if self.games[1:] else []
        solved = [each for each in self.solved if each.game in self.pair]
        self.solved_pair = SolvedPair(*solved) if solved[1:] else None
        pairs = (PlayedPair(*both) for both in _each_players(usual, self.pair) if both[1:])
        self.played_pairs = sorted(pairs, key=lambda p: p.is_listed or p.test.leader is None)

    def _choose_pair(self) -> list[Game]:
        """Midshipman and Indian, or else the first game and the one that is least like it."""
        sizes = {each.game: Search(each).median.value for each in self.solved}
        if len(sizes) < 2:
            sizes = {each.game: 1 + each.rows.won.mean() for each in self.played}
        if len(sizes) < 2 or [game.name for game in self.games[:2]] == ["midshipman", "indian"]:
            return self.games[:2]
        (first, size), *others = sizes.items()
        return [first, max(others, key=lambda other: max(other[1] / size, size / other[1]))[0]]


def by_one_player(played: Sequence[Played], games: Sequence[Game]) -> list[Played]:
    """The games of whoever played most of them: the newest expert, if that is a tie."""

    def merit(samples: list[Played]) -> tuple[int, ...]:
        name, version, *_ = samples[0].player
        return len(samples), (name == EXPERT) * version, sum(len(each.rows) for each in samples)

    return max(_each_players(played, games), key=merit, default=[])


def _each_players(played: Sequence[Played], games: Sequence[Game]) -> list[list[Played]]:
    samples: defaultdict[Player, list[Played]] = defaultdict(list)
    for each in (p for game in games for p in played if p.game == game and p.is_as_dealt):
        samples[each.player].append(each)
    return list(samples.values())
