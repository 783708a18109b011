"""How much search does a deal take?"""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from reports import words
from reports.charts.curves import Curve, by_budget
from reports.charts.rows import spread, spread_key, spreads
from reports.dataset import UNDECIDED, WON, Dataset, Game, Solved
from reports.glance import FEW_GAMES
from reports.pairs import PAIRED_METHOD, SEARCH_METHOD, Lineup, SolvedPair
from reports.sampling import method_of, mixed_solvers
from reports.section import Answer, Chart, Json, Note, Section, Table
from reports.tallies import Search
from solver.words import listing, plural

_SMALLER_BUDGETS = (10_000, 100_000, 1_000_000)
_POINTS = 200
_STOPS = "A line stops at the least budget at which the search gave up on a deal."
_METHOD = (
    "The budget only stops the search, so one run gives the wins at every smaller budget. A deal "
    "that the prove command won is not won within any budget. Two games' wins are compared within "
    f"the least budget at which the search gave up on a deal of either. {SEARCH_METHOD} "
    f"{PAIRED_METHOD}"
)


class Costs:
    """Means count every deal up to one `cap`: the least budget at which any was given up."""

    def __init__(self, solved: Sequence[Solved]) -> None:
        couples = list(combinations(solved, 2))  # Those with the first game come first.
        compared = couples[: len(solved) - 1] if len(solved) > FEW_GAMES else couples
        self.pairs = [SolvedPair(*each) for each in compared]
        self.cap = min((each.known_up_to for each in solved if each.given_up.any()), default=None)
        means = (float(each.rows.positions.clip(upper=self.cap).mean()) for each in solved)
        self.games = list(zip(solved, map(Search, solved), means, strict=True))


def ask(dataset: Dataset) -> Answer:
    costs = Costs(dataset.solved)
    games: Json = {
        solved.game.name: {
            "mean_positions": mean,
            "median_positions": search.exact[0],
            "median_interval": search.exact[1:],
            "known_up_to": solved.known_up_to,
        }
        for solved, search, mean in costs.games
    }
    effort: Json = {"budget": costs.cap, "games": games}
    summary = {"comparisons": list(map(_json, costs.pairs)), "effort": effort}
    return Answer([_section(dataset, costs)] if dataset.solved else [], summary)


def _json(pair: SolvedPair) -> Json:
    games = [each.game.name for each in pair.sides]
    if not pair.deals:
        return {"games": games, "shared_seeds": 0}
    names: dict[int | None, str] = {0: games[0], 1: games[1]}
    budgets = [*(smaller for smaller in _SMALLER_BUDGETS if smaller < pair.budget), pair.budget]
    return {
        "games": games,
        "shared_seeds": pair.deals,
        "more_often_winnable": names.get(pair.winnability.easier),
        "wins_within_budget": [
            {
                "budget": budget,
                "won": test.wins,
                "won_only": test.only,
                "p_value": test.p_value,
                "leader": names.get(test.leader),
                "difference_interval": test.difference.ends,
            }
            for budget, test in zip(budgets, map(pair.wins_within, budgets), strict=True)
        ],
        "effort_ratio": pair.ratio_as_json(),
    }


def _section(dataset: Dataset, costs: Costs) -> Section:
    lineup = Lineup(dataset)
    pair, shown = lineup.solved_pair, [each.measured for each in lineup.solved]
    first, *other = pair.sides if pair and pair.deals else shown[:1]
    typical = "Of these deals, a typical one" if first.is_listed else "A typical deal"
    heading = f"{typical} takes {Search(first)} positions to solve in {first.title}"
    heading += "".join(f", and {Search(each)} in {each.title}" for each in other)
    heading += pair.on_which if pair and other else ""
    return Section(
        "search",
        "How hard is it to solve?",
        heading,
        [words.sentences([_comparison(pair)])] if pair else [],
        list(_charts(shown)),
        list(_tables(costs, lineup.shown)),
        method=method_of(dataset, shown, _METHOD),
        warnings=[*map(Note, _warnings(dataset.solved)), *mixed_solvers(dataset.solved)],
    )


def _comparison(pair: SolvedPair) -> str:
    """The heading has given the medians."""
    if not (pair.ratio and pair.ratio.low > 1):
        return pair.search.clause
    slow, quick = pair.titles[1 - pair.quicker], pair.titles[pair.quicker]
    factor, ends = words.times(pair.ratio)
    return f"{slow} takes {factor} times as many as {quick} (very likely {ends})"


def _tables(costs: Costs, shown: set[Game]) -> Iterator[Table]:
    rows, wins, ratios = [], [], []
    for solved, search, _ in (each for each in costs.games if each[0].game in shown):
        lengths = solved.measured.rows.moves
        moves = f"{lengths.median():,.0f}" if lengths.count() else "-"
        rows.append((solved.title, search.median.deals, str(search), moves))
    for pair in (p for p in costs.pairs if p.deals and all(s.game in shown for s in p.sides)):
        if pair.ratio:
            order = 1 - pair.quicker, pair.quicker
            games = ", over ".join(pair.titles[side] for side in order)
            medians = " / ".join(str(pair.medians[side]) for side in order)
            ratios.append((games, pair.deals, medians, words.bracketed(words.times(pair.ratio))))
        if not (pair.is_listed or pair.is_one_problem):
            test = pair.wins_within(pair.budget)
            figures = words.bracketed(words.points(test)), words.p_value(test)
            wins.append((", less ".join(pair.titles), pair.budget, pair.deals, *figures))
    yield Table("A typical deal", ["game", "deals", "positions", "moves to win"], rows)
    header = ["games", "shuffles", "positions", "times (95%)"]
    yield Table("Typical deals, on the shuffles that both had", header, ratios)
    yield Table("Wins within a budget", ["wins", "budget", "shuffles", "points (95%)", "p"], wins)


def _charts(solved: Sequence[Solved]) -> Iterator[Chart]:
    curves, costs, lengths = [], [], []
    first = max(1, min(each.rows.positions.min() for each in solved)) / 1.5
    for each in solved:
        (_, _, title, colour), rows = each.game, each.rows
        # What the search alone would have needed for a win by `prove` is not known.
        searched = rows.positions[(rows.outcome == WON) & ~rows.won_by_prove]
        budgets = np.geomspace(first, each.known_up_to, _POINTS)
        won = np.sort(searched).searchsorted(budgets, side="right") / len(rows)
        curves.append(Curve(f"{title}, {plural(len(rows), 'deal')}", colour, budgets, won))
        figure = f"median {Search(each)} in {plural(len(rows), 'deal')}"
        costs.append(spread(title, colour, rows.positions)._replace(figure=figure))
        lengths += [spread(title, colour, rows.moves.dropna())] if rows.moves.count() else []
    drawing = spreads("Search for each deal", "Positions searched (log scale)", costs, "log")
    caption = "Where the search gave up, a deal stands at the positions that it had had."
    yield Chart("effort", f"{spread_key(costs)} {caption}", drawing)
    drawing = by_budget("Share won within a budget", curves)
    yield Chart("won_by_budget", f"Higher is easier. {_STOPS}", drawing)
    left = [curve._replace(shares=1 - curve.shares) for curve in curves]
    least = min(0.07, 0.5 / max(len(each.rows) for each in solved))
    caption = f"Lower is easier. {_STOPS} One that drops off the bottom has won every deal."
    yield Chart("not_won_by_budget", caption, by_budget("Share not won (log scale)", left, least))
    if lengths:
        drawing = spreads("Length of the wins", "Moves, with turns of the stock", lengths, "plain")
        yield Chart("line_lengths", spread_key(lengths), drawing)


def _warnings(solved: Sequence[Solved]) -> Iterator[str]:
    largest, cut_short = max(int(each.rows.budget.max()) for each in solved), []
    for each in solved:
        least, rows = each.known_up_to, each.rows
        if least < rows.budget.max():
            budgets = listing([f"{budget:,}" for budget in sorted(rows.budget.unique())], 6)
            deals, ending = "undecided deals", " until they are retried"
            if (rows.budget[rows.won_by_prove] == least).any():
                deals, ending = "deals", ", since the prove command then won some of them"
            yield (
                f"{each.title} has mixed budgets ({budgets}): some {deals} had less search than "
                "others, so the share won is that of no single budget. Its budget curve stops at "
                f"{least:,}{ending}. The interval still holds."
            )
        elif least < largest and (rows.outcome == UNDECIDED).any():
            cut_short.append(f"{each.title} ({least:,})")
    if cut_short:
        yield (
            f"The games had different budgets: up to {largest:,}, but less for "
            f"{listing(cut_short, 6)}. Their shares won cannot be compared, so each pair is "
            "compared within the smaller budget."
        )
