"""Which rule makes the difference, on the way from one game to another?"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import pandas as pd

from reports import sheets, words
from reports.charts.rows import ZOOMED, Row, intervals
from reports.dataset import Dataset, Played, Solved
from reports.intervals import Estimate
from reports.pairs import PAIRED_METHOD, SEARCH_METHOD, PlayedPair, SolvedPair
from reports.sampling import Ranges, mixed_solvers, solver_versions
from reports.section import Answer, Chart, Json, Method, Note, Section, Table
from reports.series import Series, chart_of
from reports.statistics import deals_to_tell, rate
from reports.tallies import Search, Wins
from reports.titles import name_step
from solver.game.rules import RULES
from solver.words import capitalised, plural

_ORDER_MATTERS = (
    "Every step has the same shuffles. Each is measured on top of those before it, so the shares "
    "depend on the order of the steps."
)
_LEAST_GUESS = 1000  # The deals to try where no step has shown any difference.
_COLUMNS = ["from", "to", "step", "game", "seed", "effort", "player_version", "won", "score"]
_COLUMNS += ["outcome", "positions", "budget"]


class Change:
    def __init__(self, before: tuple[Solved, Played], after: tuple[Solved, Played]) -> None:
        rules = after[0].game.rules
        (rule,) = rules.differences(before[0].game.rules)
        self.noun, self.setting = capitalised(RULES[rule].noun), rules.setting(rule)
        self.step = name_step(before[0].game.rules, rules)
        self.played = PlayedPair(after[1], before[1])
        self.wins = self.played.test
        self.search = SolvedPair(after[0], before[0])
        self.series = Series(rule, [before[0], after[0]], [before[1], after[1]])


class Route:
    def __init__(self, steps: Sequence[tuple[Solved, Played]]) -> None:
        self.solved = [solved for solved, _ in steps]
        self.wins = [Wins(played) for _, played in steps]
        self.player = steps[0][1].player
        self.changes = [Change(*both) for both in pairwise(steps)]
        self.is_listed = self.changes[0].played.is_listed
        # Only the largest counts, or a small change that happens to be clear would get the credit.
        self.largest = max(self.changes, key=lambda each: abs(each.wins.difference.value))
        self.main_change = self.largest if self.largest.wins.leader is not None else None

    def as_json(self) -> Json:
        steps = map(_step_as_json, self.solved, self.wins, [None, *self.changes])
        return {
            "deals": self.wins[0].deals,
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
        "fair_interval": rate(wins.played.rows.won).ends,
        "median_over_budget": Search(solved).median.at_least,
    }
    if change:
        gain = change.wins.difference
        fields |= {"fair_difference": gain.value, "fair_difference_interval": gain.ends}
        fields["effort_ratio"] = change.search.ratio_as_json()
    return fields


def _section(dataset: Dataset, route: Route) -> Section:
    start, end = route.solved[0].title, route.solved[-1].title
    labels = [start, *(change.step for change in route.changes)]
    labels[-1] += f", which is {end}"
    figures = (words.points(change.wins) for change in route.changes)
    gains = ["", *(each[0] if route.is_listed else words.bracketed(each) for each in figures)]
    percent, rows, cells = words.Percents(each.share.value for each in route.wins), [], []
    for label, solved, wins, gain in zip(labels, route.solved, route.wins, gains, strict=True):
        rows.append(Row(label, solved.game.colour, percent(wins.share.value), wins.share))
        cells.append((label, percent(wins.share.value), gain, str(Search(solved))))
    axis = "Won by the expert, with 95% interval"
    drawing = intervals("One rule at a time", axis, rows, "zoomed")
    charts = [Chart("why", ZOOMED, drawing), *(chart_of([c.series]) for c in route.changes)]
    table = Table(
        "The expert's wins, and the positions searched in a typical deal",
        ["step", "won", "points (95%)", "positions"],
        cells,
    )
    question, method = "Which rule makes the difference?", _method(dataset, route)
    if dataset.routes[1:]:
        whose = f", for {route.player.title}" * (len({r[0][1].player for r in dataset.routes}) > 1)
        question = f"Which rule makes the difference between {start} and {end}{whose}?"
    heading, *clauses = _findings(route)
    notes = []
    if not (route.is_listed or route.main_change):
        count, seed = _count_to_tell(route), route.solved[0].rows.seed[0]
        clauses.append(f"with --count {count}, the expert's wins could show which rule it is")
        notes = [Note("To try it:", [_command(dataset, route, "--start", seed, "--count", count)])]
    answer = [*[words.sentences(clauses)] * bool(clauses), _ORDER_MATTERS]
    warnings = list(mixed_solvers(route.solved))
    return Section("why", question, heading, answer, charts, [table], notes, method, warnings)


def _findings(route: Route) -> Iterator[str]:
    """The heading, and then the other clauses."""
    deals = route.largest.wins.deals
    if route.is_listed:
        yield f"{plural(deals, 'hand-picked seed')} cannot tell which rule makes the difference"
        return
    ratios = {each: each.search.ratio for each in route.changes if each.search.ratio}
    by_size = sorted(ratios, key=lambda each: -ratios[each].value)
    clear = [each for each in by_size if ratios[each].low > 1]
    told = by_size[: by_size.index(clear[-1]) + 1] if clear else []
    searches = [_search_in_words(each, ratios[each]) for each in told]
    too_few = f"{plural(deals, 'deal')} {'are' if deals > 1 else 'is'} too few to tell which rule"
    if route.main_change:
        gains = {each: each.wins.difference for each in route.changes}
        ranked = sorted(gains, key=lambda each: -abs(gains[each].value))
        least = min(map(abs, gains[ranked[0]].ends))
        most = " most" * all(abs(gains[each].value) < least for each in ranked[1:])
        for each in (each for each in ranked if each.wins.leader is not None):
            gain = "{} points (very likely {})".format(*words.points(each.wins))
            yield f"{each.noun} changes the expert's wins{most}: {each.step}, by {gain}"
            most = ""
        yield from searches
    elif clear and clear[0] is by_size[0]:
        most = " most" * all(ratios[each].value < ratios[clear[0]].low for each in by_size[1:])
        yield f"{clear[0].noun} changes the search{most}: {searches[0]}"
        yield from (*searches[1:], f"{too_few} changes the expert's wins most")
    else:
        yield from (f"{too_few} makes the most difference", *searches)


def _search_in_words(change: Change, ratio: Estimate) -> str:
    after, before = change.search.medians
    size = "a factor of {} (very likely {})".format(*words.times(ratio))
    size += ", so it may be luck" * (ratio.low <= 1)
    return f"{change.step}, a typical deal goes from {before} positions to {after}, {size}"


def _count_to_tell(route: Route) -> int:
    """A round number, and at least twice what there is."""
    deals, needed = route.largest.wins.deals, deals_to_tell(route.largest.wins)
    needed = max(2 * deals, needed) if needed < math.inf else max(10 * deals, _LEAST_GUESS)
    unit = 10 ** math.floor(math.log10(needed))
    return int(math.ceil(needed / unit) * unit)


def _command(dataset: Dataset, route: Route, *deals: object) -> str:
    first, *_, last = (each.game.name for each in route.solved)
    budget = max(each.rows.budget.max() for each in route.solved)
    limits = "--budget", budget, "--effort", route.player.effort
    return dataset.shell.command("why", "--from", first, "--to", last, *limits, *deals)


def _method(dataset: Dataset, route: Route) -> Method:
    first = route.solved[0]
    seeds, effort = Ranges.of(first.rows), route.player.effort
    commands = [_command(dataset, route, *deals) for deals in seeds.options(dataset.shell)]
    sheet = sheets.Sheet("why", _COLUMNS, lambda: _rows(dataset))
    text = f"The expert's effort was {effort:,}. {PAIRED_METHOD} {SEARCH_METHOD}"
    return Method(str(seeds), text, commands, [sheet.download, *seeds.downloads(first.rows)])


def _rows(dataset: Dataset) -> Iterator[pd.DataFrame]:
    for route in dataset.routes:
        ends = {"from": route[0][0].game.name, "to": route[-1][0].game.name}
        for step, (solved, played) in enumerate(route):
            for rows in sheets.pieces(played):
                yield rows.merge(solved.rows, on="seed").assign(step=step, **ends)
