"""What does one rule change, among games that differ in nothing else?"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from reports import words
from reports.dataset import Dataset, Game
from reports.pairs import (
    PAIRED_METHOD,
    SEARCH_METHOD,
    Finding,
    Lineup,
    PlayedPair,
    SolvedPair,
    by_one_player,
    is_one_problem,
)
from reports.sampling import method_of
from reports.section import Answer, Section
from reports.series import Series, chart_of
from reports.titles import name_step
from solver.game.rules import RULES
from solver.words import capitalised, plural, series

_METHOD = (
    "Each series of games is cut down to the seeds that they all have, unless that leaves a game "
    "under a quarter of its deals. The sentences compare its first game with its last. "
    f"{PAIRED_METHOD} {SEARCH_METHOD}"
)


def ask(dataset: Dataset) -> Answer:
    shown = Lineup(dataset).shown
    found = (list(_series(dataset, rule, shown)) for rule in RULES)
    return Answer([_section(dataset, each) for each in found if each], {})


def _series(dataset: Dataset, rule: str, shown: set[Game]) -> Iterator[Series]:
    """The longest first. A step of `why` is left to that question, so that it has one figure."""
    groups: defaultdict[tuple[object, ...], list[Game]] = defaultdict(list)
    for game in dataset.games:
        groups[tuple(getattr(game.rules, name) for name in RULES if name != rule)].append(game)
    steps = [{a.game, b.game} for route in dataset.routes for (a, _), (b, _) in pairwise(route)]
    for games in sorted(groups.values(), key=len, reverse=True):
        solved = [each for each in dataset.solved if each.game in games]
        played = by_one_player(dataset.played, games)
        if (solved[1:] or played[1:]) and len(shown & set(games)) > 1 and set(games) not in steps:
            yield Series(rule, solved if solved[1:] else [], played if played[1:] else [])


def _findings(swept: Series) -> Iterator[tuple[str, Finding]]:
    """Each with its step. The games that were played may not be all of those that were solved."""
    if swept.played:
        first, *_, last = swept.played
        yield name_step(first.game.rules, last.game.rules), PlayedPair(first, last).finding
    if swept.solved:
        one, *_, other = swept.solved
        step, pair = name_step(one.game.rules, other.game.rules), SolvedPair(one, other)
        yield from ((step, pair.winnability), (step, pair.search))


def _section(dataset: Dataset, all_series: Sequence[Series]) -> Section:
    findings = {each: list(_findings(each)) for each in all_series}
    clear = {each: [f for f in findings[each] if f[1].easier is not None] for each in all_series}
    told = next(filter(clear.get, all_series), all_series[0])
    step = (clear[told] or findings[told])[0][0]
    change = series([found.change for at, found in clear[told] if at == step])
    if not told.played and is_one_problem(*(each.game.rules for each in told.solved[:2])):
        change = "nothing changes for the solver, which knows every card"
    change = change or "the data cannot tell whether anything changes"
    clauses = dict.fromkeys(found.clause for _, found in clear[told] or findings[told])
    samples = [sample for each in all_series for sample in (*each.solved, *each.played)]
    return Section(
        f"by-{told.rule}",
        f"What does {RULES[told.rule].noun} change?",
        capitalised(f"{step}, {change}"),
        [words.sentences(clauses), *_about_verdicts(told)],
        [chart_of(all_series)],
        method=method_of(dataset, samples, _METHOD),
    )


def _about_verdicts(swept: Series) -> Iterator[str]:
    if verdicts := swept.verdicts:
        most = max(verdicts, key=lambda each: each.undecided)
        undecided = "no deal of these games is undecided"
        if most.undecided:
            undecided = (
                f"these games have {plural(sum(v.undecided for v in verdicts), 'undecided deal')}, "
                f"and {most.game.title} has the most: {most.undecided:,} of its {most.deals:,}"
            )
        yield words.sentences([verdicts[0].claim, verdicts[-1].claim, undecided])
