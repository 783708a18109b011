"""The questions about games, on frames made to order."""

import re
from dataclasses import replace

import pandas as pd
import pytest

from reports.assembly import assemble
from reports.dataset import Dataset, Run, Sample, Shell
from reports.pairs import SolvedPair, is_one_problem
from reports.render import text
from reports.titles import name_games
from solver import parse_game
from solver.words import suggested
from tests.reports.samples import (
    EIGHT_PILES,
    GAME,
    NAMES,
    RUNS,
    TEN_PILES,
    TWINS,
    played,
    report_of,
    section,
    solved,
)


def test_the_headline_claims_no_more_than_the_data_show():
    quick, slow = ([cost + seed for seed in range(25)] for cost in (100, 300))
    few = [played("midshipman", [1] * 23 + [0] * 2), played("indian", [1] * 25)]
    assert (
        report_of(*few).headline == "The data cannot tell whether Midshipman or Indian is easier."
    )
    searched = solved("midshipman", ["won"] * 25, 1, slow), solved("indian", ["won"] * 25, 1, quick)
    headline = report_of(*few, *searched).headline
    assert headline.startswith("Indian is easier than Midshipman: a typical deal takes 312 ")
    assert "without peeking" not in headline

    many = [played("midshipman", [1] * 199 + [0]), played("indian", [1] * 184 + [0] * 16)]
    assert "99.5% of Midshipman, against 92.0% of Indian" in report_of(*many).headline
    assert report_of(*many, *searched).headline.startswith("Neither game is easier in every way")


def test_a_hard_games_headline_leads_with_the_interval():
    outcomes = ["won"] * 15 + ["lost"] * 2 + ["budget_exceeded"] * 23
    proofs = [None] * 15 + ["room", "lifting"] + [None] * 23
    tries = [None] * 15 + ["unsatisfiable"] * 2 + ["ran_out"] * 3 + [None] * 20
    report = report_of(solved("forty-thieves", outcomes, proof=proofs, proof_answer=tries))
    assert report.headline.startswith("Very likely, 24.2% to 98.7% of the deals of Forty Thieves")
    assert "not yet tried 20 of the 23 undecided deals of Forty Thieves" in report.headline
    assert "1 is known to be lost in PySolFC" in section(report, "winnable").answer[0]
    assert "37.5" not in text.plain(report)
    assert "by the room formula: seed 16." in section(report, "losses").answer[0]


@pytest.mark.parametrize(("rest", "leader"), [("budget_exceeded", None), ("lost", 0)])
def test_undecided_deals_never_settle_winnability(rest, leader):
    pair = SolvedPair(solved("indian", ["won"] * 60), solved("midshipman", ["won", rest] * 30))
    assert (pair.search.easier, pair.winnability.easier) == (0, leader)


def test_games_are_compared_on_shared_seeds_at_a_budget_that_both_had():
    retried = solved("midshipman", ["won"] * 20, positions=5000, budget=9000)
    report = report_of(retried, solved("indian", ["budget_exceeded"] * 20, start=11))
    (pair,) = report.summary["comparisons"]
    (test,) = pair["wins_within_budget"]
    assert (pair["shared_seeds"], test["budget"], test["won"]) == (10, 1000, (0, 0))


def test_a_ratio_counts_only_wins_within_the_smaller_budget():
    def within(name, costs, budget):
        outcomes = ["won" if cost <= budget else "budget_exceeded" for cost in costs]
        return solved(name, outcomes, 1, [min(cost, budget) for cost in costs], budget)

    first, second = zip(*((a, b) for a in (10, 50, 900) for b in (10, 50, 900)), strict=True)
    pair = SolvedPair(within("indian", first, 1000), within("midshipman", second, 100))
    ratio = pair.ratio_as_json()
    assert (ratio["seeds"], ratio["ratio"], pair.search.easier) == (4, pytest.approx(1), None)


def test_means_are_counted_up_to_one_budget():
    retried = solved("midshipman", ["won"] * 3, positions=[10, 20, 9000], budget=9000)
    stopped = solved("indian", ["won", "budget_exceeded"], positions=[10, 1000])
    effort = report_of(retried, stopped).summary["effort"]
    assert (effort["budget"], effort["games"]["midshipman"]["mean_positions"]) == (1000, 1030 / 3)
    assert [game["median_positions"] for game in effort["games"].values()] == [20, None]


def test_a_loss_by_a_formula_is_not_a_measure_of_search():
    lost = solved(
        "indian", ["won", "lost", "lost"], 1, [10, 1000, 1000], proof=[None, "room", "room"]
    )
    assert "takes over 1,000 positions" in section(report_of(lost), "search").heading


def test_the_search_sections_heading_and_sentence_are_of_one_pair():
    costs = {"midshipman": 100, "forty-thieves": 900, TEN_PILES: 50, EIGHT_PILES: 200}
    games = (solved(name, ["won"] * 9, 1, [c + n for n in range(9)]) for name, c in costs.items())
    search = section(report_of(*games), "search")
    for words in (search.heading, *search.answer):
        assert ("Forty Thieves" in words, "Midshipman" in words, "piles" in words) == (1, 1, 0)


def test_tips_are_sentences_with_their_habits():
    wins = [0b111101] * 20 + [0] * 5  # Dropping the first tip loses every game.
    report = report_of(
        Sample(GAME["indian"], pd.DataFrame({"seed": range(1, 26), "wins": wins}), RUNS)
    )
    tips = section(report, "tips")
    assert "helps is “Prefer moves that turn up a face-down card” (+80.0 points)" in report.headline
    assert [row[0].count("not a habit") for row in tips.tables[0].rows] == [0, 1, 1, 1, 0]
    rows = tips.method.downloads[0].make().decode().splitlines()
    assert rows[0].startswith("game,seed,won_with_uncover-first,won_without_uncover-first,")
    assert rows[1] == "indian,1,1,0,1,1,1,1,1,1,1,1"


def test_the_published_figures_are_set_beside_ours_at_their_budget():
    rows = solved("midshipman", ["won"] * 4, positions=[5, 6, 7, 2_000_000], budget=10**7)
    short = solved("indian", ["won", "budget_exceeded"])
    published, ours = section(report_of(rows, short), "published").answer
    assert "60% of Midshipman deals and 47% of Indian" in published
    assert "75.0% of 4 deals of Midshipman and at least 50.0% of 2 deals of Indian" in ours


def test_every_figure_has_its_sources_and_each_term_is_explained_once():
    games = [
        solved(name, ["won", "lost", "budget_exceeded"], proof=[None, "room", None])
        for name in NAMES
    ]
    report = report_of(*games, *(played(name, [1, 0, 1]) for name in NAMES))
    for each in (each for each in report.sections if each.charts or each.tables):
        assert each.method.deals == "seeds 1-3"
        assert all([each.method.text, each.method.commands, each.method.downloads])
    terms = [term for each in report.sections for term in each.terms]
    assert len(set(terms)) == len(terms) > 8
    assert any(term.startswith("A position is") for term in report.sections[0].terms)
    prose = "\n".join(line for line in text.plain(report).splitlines() if "  midship " not in line)
    assert not re.search(r"budget.exceeded|=|forty-thieves|Forty-thieves|midshipman", prose)


def test_a_win_by_prove_is_not_set_beside_the_published_figures():
    rows = solved("indian", ["won"] * 2, positions=[5, 1001], won_by_prove=[False, True])
    assert "at least 50.0% of 2 deals" in section(report_of(rows), "published").answer[1]


def test_scattered_seeds_have_a_list_of_their_own():
    picked = solved("midshipman", ["won"] * 4, seed=[3, 9, 20, 2**64])
    report = report_of(picked, solved("indian", ["won"] * 10))
    method = section(report, "winnable").method
    name = re.search(r"--seeds (\S+) --game midshipman$", method.commands[0])[1]
    assert dict(report.downloads)[name]().split() == [b"3", b"9", b"20", b"%d" % 2**64]
    assert method.deals == "4 scattered seeds for Midshipman; seeds 1-10 for Indian"
    assert section(report, "search").heading.endswith(", on 2 shuffles that both had")


@pytest.mark.parametrize(
    ("columns", "may_differ"),
    [({}, False), ({"budget": [10, 1000]}, True), ({"proof_conflicts": [None, 50]}, True)],
)
def test_a_method_says_when_its_commands_would_try_harder(columns, may_differ):
    winnable = section(report_of(solved("indian", ["budget_exceeded"] * 2, **columns)), "winnable")
    assert ("may settle more" in winnable.method.text) == may_differ
    assert winnable.heading == "The data cannot tell how many deals of Indian can be won"


def test_games_with_no_shuffles_in_common_say_so():
    report = report_of(played("midshipman", [1] * 9), played("indian", [0] * 9, start=50))
    assert section(report, "fair").heading.startswith("With no shuffles in common, the data cannot")


def test_the_headline_says_by_how_much_and_how_surely():
    games = [played("midshipman", [1] * 40 + [0] * 60), played("indian", [1] * 90 + [0] * 10)]
    both = [solved(name, ["won"] * 100) for name in ("midshipman", "indian")]
    assert re.fullmatch(
        r"Indian is easier than Midshipman: .* 90.0% of Indian, against 40.0% of Midshipman .* "
        r"50.0 more wins in 100 \(very likely 3\d.\d to 6\d.\d\)\. "
        r"Nearly every deal of both can be won\.",
        report_of(*games, *both).headline,
    )


def test_every_figure_of_search_is_the_median():
    costs = [200 + n for n in range(40)] + [100_000] * 21
    outcomes = ["won"] * 40 + ["budget_exceeded"] * 21
    slow = solved("midshipman", outcomes, 1, costs, 100_000)
    search = section(report_of(slow, solved("indian", ["won"] * 61, 1, 46, 100_000)), "search")
    assert "230 positions to solve in Midshipman, and 46 in Indian" in search.heading
    assert "5.0 times as many" in search.answer[0]
    assert search.tables[0].rows[0][2] == "230"
    assert search.tables[1].rows[0][2:3] == ("230 / 46",)
    assert "Midshipman: median 230 in 61 deals" in search.charts[0].draw().alt


def test_a_median_past_the_budget_gives_only_a_lower_bound():
    starved = solved("forty-thieves", ["budget_exceeded"] * 9, positions=1000)
    pair = SolvedPair(solved("indian", ["won"] * 9), starved)
    assert "over 10 times the 100 of Indian (very likely at least 10)" in pair.search.clause
    assert SolvedPair(starved, solved("indian", ["won"] * 9, 1, 5000, 9000)).ratio is None


def test_games_that_are_one_problem_are_said_to_be():
    twins = [replace(solved("indian", ["won"] * 20), game=game) for game in TWINS]
    report = assemble(Dataset(TWINS, Shell(suggested), twins))
    assert report.headline.startswith("Maria and Midshipman in alternate colours are one problem")
    assert "cannot tell" not in text.plain(report)
    assert not is_one_problem(parse_game("number-ten"), parse_game("rank-and-file"))


def test_many_games_lead_with_one_table_and_one_chart():
    lost = ["won"] * 60 + ["lost"] * 37 + ["budget_exceeded"] * 3
    outcomes = {"forty-thieves": lost, EIGHT_PILES: ["won"] * 98 + ["budget_exceeded"] * 2}
    report = report_of(*(solved(name, outcomes.get(name, ["won"] * 100)) for name in NAMES))
    assert report.headline.startswith(
        "Nearly every deal can be won in 4 of these 6 games. Very likely, 50.2% to 71.9% of"
    )
    lead, winnable = report.sections[:2]
    assert [row[0] for row in lead.tables[0].rows][-2:] == [
        "Midshipman with 8 piles",
        "Forty Thieves",
    ]
    assert "Forty Thieves: 50-72%" in lead.charts[0].draw().alt
    assert "not yet tried the 3 undecided deals of Forty Thieves" in winnable.answer[0]
    assert winnable.answer[1].startswith("In all, 5 deals of 2 games are undecided")


def test_listed_seeds_support_no_claim_about_a_game():
    def listed(sample):
        return replace(sample, runs=[Run(1000, True, 1, 10**6, True)])

    wins = listed(solved("forty-thieves", ["won"] * 20))
    assert report_of(wins).headline == "All 20 of these deals of Forty Thieves are won."
    others = solved("indian", ["lost"] * 20, 1, 900), played("indian", [0] * 20)
    report = report_of(wins, *others, listed(played("forty-thieves", [1] * 20)))
    assert report.headline.startswith("Hand-picked seeds cannot tell whether")
    assert not [each for each in report.summary["findings"] if re.search("%[^.]*Forty", each)]
    assert b"forty-thieves,20,20,0,0,,,100" in dict(report.downloads)["games.csv"]()


def test_listed_seeds_beside_a_range_are_left_out_of_its_claim():
    runs = [Run(1000, False, 1, 10, True), Run(1000, True, 11, 200, True)]
    rows = solved("indian", ["lost"] * 10 + ["won"] * 190, 1, [900] * 10 + [5] * 190)
    rows.rows.loc[10:, "moves"] = 400
    report = report_of(replace(rows, runs=runs))
    assert report.headline.startswith("Very likely, 0% to 27.8% of the deals of Indian")
    assert section(report, "winnable").tables[0].cells == [
        ["Indian", "10", "0", "10", "0", "0% to 27.8%", "900"],
        ["Indian, listed seeds", "190", "190", "0", "0", "-", "5"],
    ]
    assert "takes 900 positions" in section(report, "search").heading
    assert section(report, "search").tables[0].cells == [["Indian", "10", "900", "250"]]


def test_a_stopped_range_beside_listed_seeds_has_no_gap():
    runs = [Run(1000, False, 1, 1000, False), Run(1000, True, 50, 70, True)]
    rows = solved("indian", ["won"] * 4, seed=[1, 2, 50, 70])
    (warning,) = report_of(replace(rows, runs=runs)).warnings
    assert "2 hand-picked seeds" in warning.text


def test_a_stopped_range_stays_a_sample_where_a_pair_has_only_part_of_it():
    runs = [Run(1000, False, 1, 1000, False), Run(1000, True, 8, 500, True)]
    stopped = solved("midshipman", ["won"] * 60, 1, [5] * 7 + [900] * 53)
    pair = SolvedPair(replace(stopped, runs=runs), solved("indian", ["won"] * 59, 2))
    assert (pair.deals, [str(each) for each in pair.medians]) == (59, ["900", "100"])


def test_one_games_list_supports_no_claim_about_another_games_range():
    ranged = solved("forty-thieves", ["won"] * 22 + ["lost"] * 38, 1, [5] * 22 + [900] * 38)
    wins = replace(solved("san-juan-hill", ["won"] * 22), runs=[Run(1000, True, 1, 22, True)])
    report = report_of(ranged, wins)
    claims = re.findall(r"\S+ to \S+ of the deals of Forty", " ".join(report.summary["findings"]))
    assert set(claims) == {"25.6% to 49.4% of the deals of Forty"}
    assert section(report, "search").heading.startswith("Of these deals, a typical one takes 5 ")


def test_a_headline_says_when_its_medians_are_of_fewer_deals_than_the_tables():
    report = report_of(solved("midshipman", ["won"] * 9, 1, 900), solved("indian", ["won"] * 50))
    assert ", on 9 shuffles that both had." in report.headline


def test_a_game_keeps_its_colour():
    alone = name_games([parse_game("indian")])[0]
    assert alone.colour == GAME["indian"].colour
    assert len({game.colour for game in GAME.values()}) == len(GAME)
