"""Who wins without peeking, and how often?"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from reports import words
from reports.charts.rows import ZOOMED, Row, intervals, spread, spread_key, spreads
from reports.dataset import Dataset, Played
from reports.pairs import PAIRED_METHOD, Lineup, PlayedPair
from reports.sampling import method_of, warnings_of
from reports.section import Answer, Chart, Json, Section, Table
from reports.tallies import Wins
from solver.words import capitalised

_MOST_ALL_PAIRED, _MOST_IN_WORDS = 12, 4
_METHOD = (
    "A player sees the face-up cards and the waste, and plays each deal once, with no undo. So its "
    f"rate is a lower bound on the best play. A rate's interval is Wilson's. {PAIRED_METHOD}"
)


def ask(dataset: Dataset) -> Answer:
    wins = list(map(Wins, dataset.played))
    pairs = [PlayedPair(*each) for each in _worth_comparing(dataset.played)]
    summary = {"fair_play": [w.as_json() for w in wins], "fair_comparisons": [*map(_json, pairs)]}
    return Answer([_section(dataset, wins, pairs)] if wins else [], summary)


def _worth_comparing(samples: Sequence[Played]) -> Iterator[tuple[Played, Played]]:
    """Every pair of a few settings. With many, each against the one that it varies."""
    usual, pairs, met = [each for each in samples if each.is_as_dealt], [], set()
    for this in sorted(samples, key=lambda each: not each.is_as_dealt):
        peers = (each for each in usual if this.is_as_dealt or each.game == this.game)
        pairs.append((next((each for each in peers if each.player == this.player), this), this))
    # Each other player, against the first that played the same game.
    pairs += (
        (next(each for each in samples if each.as_set_up == this.as_set_up), this)
        for this in samples
    )
    if len(samples) <= _MOST_ALL_PAIRED:
        pairs += combinations(samples, 2)
    for one, other in pairs:
        if one is not other and frozenset((one, other)) not in met:
            met.add(frozenset((one, other)))
            yield one, other


def _json(pair: PlayedPair) -> Json:
    names, versions, efforts, _ = zip(*(each.player for each in pair.sides), strict=True)
    return {
        "games": [each.game.name for each in pair.sides],
        "face_down": [each.face_down for each in pair.sides],
        "effort": efforts[0],
        "player_version": versions[0],
        "shared_seeds": pair.test.deals,
        "won": pair.test.wins,
        "won_only": pair.test.only,
        "p_value": pair.test.p_value,
        "leader": pair.test.leader,
        "player": names,
        "efforts": efforts,
        "player_versions": versions,
        "difference_interval": pair.test.difference.ends,
    }


def _varies_one_thing(one: Played, other: Played) -> bool:
    return one.as_set_up == other.as_set_up or (one.game, one.player) == (other.game, other.player)


def _section(dataset: Dataset, wins: Sequence[Wins], pairs: Sequence[PlayedPair]) -> Section:
    lineup = Lineup(dataset)
    wins = [each for each in wins if each.played.game in lineup.shown]
    pairs = [pair for pair in pairs if {side.game for side in pair.sides} <= lineup.shown]
    told = [*lineup.played_pairs, *(p for p in pairs if _varies_one_thing(*p.sides))]
    heading, *answer = [pair.finding.clause for pair in told[:_MOST_IN_WORDS]] or [wins[0].claim]
    return Section(
        "fair",
        "How often is it won without peeking?",
        capitalised(heading),
        [words.sentences([clause]) for clause in answer],
        list(_charts(wins)),
        list(_tables(wins, pairs)),
        method=method_of(dataset, [each.played for each in wins], _METHOD),
        warnings=warnings_of(dataset, dataset.played),
    )


def _tables(wins: Sequence[Wins], pairs: Sequence[PlayedPair]) -> Iterator[Table]:
    percent = words.Percents(each.share.value for each in wins)
    ends, rates, differences = words.Percents.for_all(each.share for each in wins), [], []
    for each in wins:
        figures = percent(each.share.value), ends.interval(each.share), f"{each.mean_score:.1f}"
        rates.append((each.played.title, each.share.deals, *figures))
    yield Table("Wins", ["game", "deals", "won", "95% interval", "mean score"], rates)
    compared = (pair for pair in pairs if pair.test.deals and not pair.is_listed)
    for (one, other), test in ((pair.sides, pair.test) for pair in compared):
        # With many games, each is set against the first alone. The summary has more pairs.
        is_wanted = len(wins) <= _MOST_IN_WORDS or wins[0].played.game in (one.game, other.game)
        if _varies_one_thing(one, other) or (one.player == other.player and is_wanted):
            gain, p_value = words.bracketed(words.points(test)), words.p_value(test)
            differences.append((f"{one.title}, less {other.title}", test.deals, gain, p_value))
    header = ["wins", "shuffles", "points (95%)", "p"]
    yield Table("Differences on shared shuffles", header, differences)


def _charts(wins: Sequence[Wins]) -> Iterator[Chart]:
    percent = words.Percents(each.share.value for each in wins)
    rates, varied, scores, samples = [], [], [], [each.played for each in wins]
    for each, share in ((each.played, each.share) for each in wins):
        figure = f"{percent(share.value)} of {share.deals:,}"
        rates.append(Row(each.title, each.game.colour, figure, share))
        alike = (other for other in samples if other.player == each.player)
        if any(other.game == each.game and other.as_set_up != each.as_set_up for other in alike):
            varied.append(rates[-1])
        if share.value < 1:  # With the wins in, most medians would be 104.
            scores.append(spread(each.title, each.game.colour, each.rows.score[each.rows.won == 0]))
    axis = "Share of games won, with 95% interval"
    caption = "Each row counts every deal that it had. The best play wins at least as often."
    yield Chart("fair_rates", caption, intervals("Won without peeking", axis, rates, "whole"))
    if varied:
        drawing = intervals("What face-down cards cost", axis, varied, "zoomed")
        yield Chart("fair_variations", ZOOMED, drawing)
    if scores:
        drawing = spreads("Scores in games not won", "Cards home, of 104", scores, "score")
        yield Chart("fair_scores", spread_key(scores), drawing)
