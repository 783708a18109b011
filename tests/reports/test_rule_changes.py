"""The questions about one rule at a time: sweeps and `why`."""

import re
from dataclasses import replace

import pytest

from reports.dataset import Dataset, Player, Shell
from reports.questions import sweeps, why
from reports.render import text
from reports.series import Series
from solver.words import suggested
from tests.reports.samples import (
    EIGHT_PILES,
    GAME,
    TEN_PILES,
    played,
    report_of,
    section,
    solved,
)


def test_a_line_joins_only_points_that_share_their_deals():
    nine, ten = played("midshipman", [1, 0] * 30 + [1] * 140), played(TEN_PILES, [1] * 60)
    _, line, _ = Series("piles", [], [ten, nine]).lines
    assert line.is_joined
    assert [(p.tick, p.estimate.value, p.estimate.deals) for p in line.points] == [
        ("9", 0.5, 60),
        ("10", 1, 60),
    ]
    _, apart, _ = Series("piles", [], [nine, played(TEN_PILES, [1] * 9, start=500)]).lines
    assert (apart.is_joined, len(apart.points)) == (False, 2)


def test_a_step_of_why_has_one_figure():
    steps = [
        (solved(name, ["won"] * 60), played(name, [1] * won + [0] * (60 - won)))
        for name, won in (("midshipman", 53), (TEN_PILES, 59))
    ]
    longer = played("midshipman", [1] * 53 + [0] * 7 + [1] * 140)
    report = report_of(steps[0][0], longer, *steps[1], routes=[steps])
    assert "wins most: from 9 piles to 10, by +10.0 points" in section(report, "why").heading
    assert [chart.name for chart in section(report, "why").charts] == ["why", "by_piles"]
    assert "by-piles" not in [each.anchor for each in report.sections]


def test_why_says_which_solvers_and_which_expert():
    old = [(solved(name, ["won"] * 9), played(name, [1] * 9)) for name in ("midshipman", TEN_PILES)]
    newer = Player("expert", 3, 500, "the newer expert")
    new = [(each, replace(games, player=newer)) for each, games in old]
    new[1] = solved(TEN_PILES, ["won"] * 9, solver_version=3), new[1][1]
    answer = why.ask(Dataset(list(GAME.values()), Shell(suggested), routes=[old, new]))
    first, second = answer.sections
    assert (first.warnings, first.question.endswith(", for the expert?")) == ([], True)
    assert second.question.endswith(", for the newer expert?")
    assert "mix solver versions 2, 3" in second.warnings[0].text
    made_by = [(each["player_version"], each["solver_versions"]) for each in answer.summary["why"]]
    assert made_by == [(2, [2]), (3, [2, 3])]


def test_a_sweep_speaks_of_winnability_and_undecided_deals():
    outcomes = ["won"] * 18 + ["budget_exceeded"] + ["won"]
    report = report_of(solved("midshipman", ["won"] * 20), solved(EIGHT_PILES, outcomes))
    answer = " ".join(section(report, "by-piles").answer)
    assert "of the deals of Midshipman with 8 piles can be won" in answer
    assert "1 undecided deal, and Midshipman with 8 piles has the most" in answer
    assert "Undecided in Midshipman with 8 piles: seed 19." in text.plain(report).replace("\n", " ")


def test_a_sweep_of_the_aces_is_named_in_plain_words():
    report = report_of(*(solved(game, ["won"] * 5) for game in ("forty-thieves", "san-juan-hill")))
    assert section(report, "by-aces").question == "What does the Aces' starting place change?"


def test_why_tells_of_search_and_its_steps_make_no_sweep():
    steps = [
        (solved(name, ["won"] * 9, 1, [cost + n for n in range(9)]), played(name, [1] * 9))
        for name, cost in (("midshipman", 400), (TEN_PILES, 100))
    ]
    report = report_of(*steps[0], *steps[1], routes=[steps])
    assert section(report, "why").heading.startswith(
        "The number of piles changes the search most: from 9 piles to 10, a typical deal goes "
        "from 404 positions to 104, a factor of 3.9 "
    )

    between = solved(EIGHT_PILES, ["won"] * 9), played(EIGHT_PILES, [1] * 9)
    last = solved("indian", ["won"] * 9), played("indian", [1] * 9)
    solves, plays = zip(*steps, between, last, strict=True)
    routes = [[steps[0], step, last] for step in (steps[1], between)]
    dataset = Dataset(list(GAME.values()), Shell(suggested), solves, plays, routes=routes)
    assert sweeps.ask(dataset).sections == []


def test_why_gives_a_count_that_could_tell():
    def heading_and_answer(times):
        wins = {"midshipman": [0, 0, 0, 1] + [1] * 56, TEN_PILES: [1, 1, 1, 0] + [1] * 56}
        steps = [(solved(n, ["won"] * 60 * times), played(n, w * times)) for n, w in wins.items()]
        found = section(report_of(*steps[0], *steps[1], routes=[steps]), "why")
        return found.heading, " ".join(found.answer)

    heading, answer = heading_and_answer(1)
    assert heading.startswith("60 deals are too few to tell which rule")
    count = int(re.search(r"--count (\d+)", answer)[1])
    heading, answer = heading_and_answer(count // 60)
    assert (heading.startswith("The number of piles changes"), "--count" in answer) == (True, False)


@pytest.mark.parametrize(
    ("cost", "change"),
    [(900, "less search"), (20, "more search"), (100, "cannot tell whether anything changes")],
)
def test_a_sweeps_heading_says_what_changes_and_which_way(cost, change):
    report = report_of(
        solved("midshipman", ["won"] * 20), solved(EIGHT_PILES, ["won"] * 20, 1, cost)
    )
    sweep = section(report, "by-piles")
    assert re.fullmatch(f"From 8 piles to 9, .* {change}", sweep.heading)
    assert ("cannot tell" in sweep.answer[0]) == (cost == 100)
