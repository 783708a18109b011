"""Which rule makes the difference, on the way from one game to another?"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import pandas as pd

from reports import sheets, words
from reports.charts.rows import ZOOMED, Row, intervals
from reports.dataset import Dataset, Played, Solved
from reports.pairs import PAIRED_METHOD, PlayedPair, SolvedPair
from reports.sampling import Ranges, mixed_solvers, solver_versions
from reports.section import Answer, Chart, Json, Method, Section, Table
from reports.series import Series, chart_of
from reports.tallies import Search, Wins

_ORDER_MATTERS = (
    "Every step has the same shuffles. Each is measured on top of those before it, so the shares "
    "depend on the order of the steps."
)
_COLUMNS = ["from", "to", "step", "game", "seed", "effort", "player_version", "won", "score"]
_COLUMNS += ["outcome", "positions", "budget"]


class Change:
    def __init__(self, before: tuple[Solved, Played], after: tuple[Solved, Played]) -> None:
        rules = after[0].game.rules
        (rule,) = rules.differences(before[0].game.rules)
        self.in_words, self.setting = rules.rule_in_words(rule), rules.setting(rule)
        self.wins = PlayedPair(after[1], before[1]).test
        self.search = SolvedPair(after[0], before[0])
        self.series = Series(rule, [before[0], after[0]], [before[1], after[1]])


class Route:
    def __init__(self, steps: Sequence[tuple[Solved, Played]]) -> None:
        self.solved = [solved for solved, _ in steps]
        self.wins = [Wins(played) for _, played in steps]
        self.player = steps[0][1].player
        self.changes = [Change(*both) for both in pairwise(steps)]

    def as_json(self) -> Json:
        steps = map(_step_as_json, self.solved, self.wins, [None, *self.changes])
        return {
            "deals": self.wins[0].share.deals,
            "steps": list(steps),
            "effort": self.player.effort,
            "player_version": self.player.version,
            "solver_versions": solver_versions(self.solved),
        }


def ask(dataset: Dataset) -> Answer:
    routes = list(map(Route, dataset.routes))
    sections = [_section(dataset, route) for route in routes]
    return Answer(sections, {"why": [route.as_json() for route in routes]})


def _step_as_json(solved: Solved, wins: Wins, change: Change | None) -> Json:
    fields: dict[str, Json] = {
        "game": solved.game.name,
        "change": change.setting if change else None,
        "fair_won": wins.won,
        "median_positions": float(solved.rows.positions.median()),
        "fair_interval": wins.share.ends,
        "median_over_budget": Search(solved).median.at_least,
    }
    if change:
        gain = change.wins.difference
        fields |= {"fair_difference": gain.value, "fair_difference_interval": gain.ends}
        fields["effort_ratio"] = change.search.ratio_as_json()
    return fields


def _section(dataset: Dataset, route: Route) -> Section:
    start, end = route.solved[0].title, route.solved[-1].title
    heading = f"From {start} to {end}, no single rule measurably changes the expert's wins"
    if clear := [change for change in route.changes if change.wins.leader is not None]:
        largest = max(clear, key=lambda change: abs(change.wins.difference.value))
        gain = "{} points (very likely {})".format(*words.points(largest.wins))
        heading = (
            f"From {start} to {end}, having {largest.in_words} moves the expert's wins most: {gain}"
        )
    labels = [start, *(f"then {change.in_words}" for change in route.changes)]
    labels[-1] += f", which is {end}"
    gains = ["", *(words.bracketed(words.points(change.wins)) for change in route.changes)]
    percent, rows, cells = words.Percents(each.share.value for each in route.wins), [], []
    for label, solved, wins, gain in zip(labels, route.solved, route.wins, gains, strict=True):
        rows.append(Row(label, solved.game.colour, percent(wins.share.value), wins.share))
        cells.append((label, percent(wins.share.value), gain, str(Search(solved))))
    axis = "Won by the expert, with 95% interval"
    drawing = intervals("One rule at a time", axis, rows, "zoomed")
    charts = [Chart("why", ZOOMED, drawing), *(chart_of([c.series]) for c in route.changes)]
    table = Table("What each step does", ["step", "won", "points (95%)", "median positions"], cells)
    question, method = "Which rule makes the difference?", _method(dataset, route)
    if dataset.routes[1:]:
        whose = f", for {route.player.title}" * (len({r[0][1].player for r in dataset.routes}) > 1)
        question = f"Which rule makes the difference between {start} and {end}{whose}?"
    found = (change.search.search[0] for change in route.changes)
    answer = [words.sentences([each.clause]) for each in found if each.easier is not None]
    answer.append(_ORDER_MATTERS)
    warnings = list(mixed_solvers(route.solved))
    return Section("why", question, heading, answer, charts, [table], (), method, warnings)


def _method(dataset: Dataset, route: Route) -> Method:
    (first, *_, last), shell = route.solved, dataset.shell
    seeds, effort = Ranges.of(first.rows), route.player.effort
    budget = max(each.rows.budget.max() for each in route.solved)
    why = ("why", "--from", first.game.name, "--to", last.game.name, "--budget", budget)
    commands = [shell.command(*why, "--effort", effort, *deals) for deals in seeds.options(shell)]
    sheet = sheets.Sheet("why", _COLUMNS, lambda: _rows(dataset))
    text = f"The expert's effort was {effort:,}. {PAIRED_METHOD}"
    return Method(str(seeds), text, commands, [sheet.download, *seeds.downloads(first.rows)])


def _rows(dataset: Dataset) -> Iterator[pd.DataFrame]:
    for route in dataset.routes:
        ends = {"from": route[0][0].game.name, "to": route[-1][0].game.name}
        for step, (solved, played) in enumerate(route):
            for rows in sheets.pieces(played):
                yield rows.merge(solved.rows, on="seed").assign(step=step, **ends)
