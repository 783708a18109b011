"""Two games, or two ways of playing, on the seeds that both have. Each such claim is made here."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reports import words
from reports.dataset import LOST, WON, Dataset, Game, Played, Player, Solved
from reports.intervals import Estimate
from reports.sampling import on_shared_seeds
from reports.section import Json
from reports.statistics import PairedWins, paired_ratio, paired_wins
from reports.tallies import Search
from solver.play import EXPERT
from solver.words import plural

PAIRED_METHOD = (
    "Wins are compared on the shuffles that both sides had, by McNemar's exact test at the 5% "
    "level, with no correction for the number of tests. Its p is how often luck alone would give "
    "so large a difference. The interval of a difference is Fay and Lumbard's, which leaves out 0 "
    "just when p is under 0.05."
)


class Finding(NamedTuple):
    easier: int | None  # The side, 0 or 1, that the data show to be so.
    clause: str


def _cannot_tell(whether: str, deals: int) -> Finding:
    shuffles = plural(deals, "shuffle") if deals else "no shuffles"
    return Finding(None, f"with {shuffles} in common, the data cannot tell whether {whether}")


class PlayedPair:
    def __init__(self, one: Played, other: Played) -> None:
        self.sides = first, second = on_shared_seeds(one, other)
        self.test = paired_wins(first.rows.won == 1, second.rows.won == 1)

    @property
    def finding(self) -> Finding:
        test, leader = self.test, self.test.leader
        ahead, behind = self.sides[::-1] if leader else self.sides
        player, is_one_player = ahead.player.title, ahead.player == behind.player
        if leader is None:
            which = f"{player} wins {ahead.as_set_up} or {behind.as_set_up}"
            if not is_one_player:
                which = f"{player} or {behind.player.title} wins {ahead.as_set_up}"
            return _cannot_tell(f"{which} more often", test.deals)
        shares = [wins / test.deals for wins in sorted(test.wins)]
        less, more = map(words.Percents(shares), shares)
        rival = f"of {behind.as_set_up}" if is_one_player else f"for {behind.player.title}"
        wins = f"{player} wins {more} of {ahead.as_set_up}, against {less} {rival}"
        return Finding(leader, f"without peeking, {wins} on the same {test.deals:,} shuffles")


class SolvedPair:
    def __init__(self, one: Solved, other: Solved) -> None:
        self.sides = first, second = on_shared_seeds(one, other)
        self.deals, self.titles = len(first.rows), (first.title, second.title)
        limits = [each.known_up_to for each in self.sides if each.given_up.any()]
        largest = max((each.known_up_to for each in self.sides if self.deals), default=0)
        self.budget = min(limits, default=largest)
        # Or the game that had the smaller budget would keep only its cheap wins, and look easier.
        both = first.won_within(self.budget) & second.won_within(self.budget)
        self.ratio = paired_ratio(first.rows.positions[both], second.rows.positions[both])

    def wins_within(self, budget: int) -> PairedWins:
        return paired_wins(self.sides[0].won_within(budget), self.sides[1].won_within(budget))

    def ratio_as_json(self) -> Json:
        ratio = self.ratio
        return ratio and {"seeds": ratio.deals, "ratio": ratio.value, "interval": ratio.ends}

    @property
    def winnability(self) -> Finding:
        """A game leads only if it still would with every undecided deal turning out against it."""
        for side, (ahead, behind) in enumerate((self.sides, self.sides[::-1])):
            if paired_wins(ahead.rows.outcome == WON, behind.rows.outcome != LOST).leader == 0:
                claim = f"{ahead.title} is more often winnable than {behind.title}"
                return Finding(side, f"{claim}, however the undecided deals turn out")
        return _cannot_tell(f"{' or '.join(self.titles)} is more often winnable", self.deals)

    @property
    def search(self) -> list[Finding]:
        """By wins within the budget, and then by the positions that the shared wins took."""
        whether = f"{' or '.join(self.titles)} is easier to solve"
        return list(self._clear_findings()) or [_cannot_tell(whether, self.deals)]

    def _clear_findings(self) -> Iterator[Finding]:
        test, titles = self.wins_within(self.budget), self.titles
        if (side := test.leader) is not None:
            less, more = sorted(test.wins)
            wins = f"{more:,} deals of {titles[side]}, against {less:,} of {titles[1 - side]}"
            within = f"within {self.budget:,} positions the solver wins {wins}"
            yield Finding(side, f"{within} on the same {self.deals:,} shuffles")
        if self.ratio and not self.ratio.low <= 1 <= self.ratio.high:
            value, low, high, deals, _ = self.ratio
            side, inverse = int(value > 1), Estimate(1 / value, 1 / high, 1 / low, deals)
            factor, ends = words.times(self.ratio if side else inverse)
            takes = f"{titles[1 - side]} takes {factor} times as many positions as {titles[side]}"
            yield Finding(side, f"on shuffles won in both, {takes} (very likely {ends})")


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
        self.played_pairs = sorted(pairs, key=lambda pair: pair.test.leader is None)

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
