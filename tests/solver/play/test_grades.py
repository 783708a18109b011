import statistics
from collections import Counter

import pytest

from solver import GAMES, InputError, deal, grade_of, mean_score, parse_game, solve, win_chance
from solver.play.casual import CasualGames
from solver.play.grades import Cuts, cuts_from, cuts_of, play_for_grade
from tests.helpers import ROOT


def test_a_grade_belongs_to_the_deal():
    starts = [deal(seed) for seed in range(1, 31)]
    chances = [win_chance(start, 80) for start in starts]
    mirrored = [win_chance(start._replace(piles=start.piles[::-1]), 80) for start in starts]
    assert statistics.correlation(chances, mirrored) > 0.9
    assert chances[0] == win_chance(starts[0], 80)


def test_the_mean_score_is_of_the_same_plays():
    scores = CasualGames(deal(2)).varied_scores(20)
    assert (win_chance(deal(2), 20), mean_score(deal(2), 20)) == (0.5, statistics.mean(scores))


@pytest.mark.parametrize(
    ("game", "easy", "hard"), [("midshipman", 0.3, 0.05), ("indian", 0.92, 0.62)]
)
def test_the_released_thresholds(game, easy, hard):
    for score in (None, 0, 104):
        grades = [grade_of(c, GAMES[game], score) for c in (easy, easy - 0.001, hard, hard - 0.001)]
        assert grades == ["easy", "medium", "medium", "hard"]


def test_a_strict_game_needs_the_mean_score():
    rules = GAMES["forty-thieves"]
    assert [grade_of(0, rules, score) for score in (60, 38, 20)] == ["easy", "medium", "hard"]
    with pytest.raises(InputError, match="give mean_score"):
        grade_of(0.9, rules)


def test_the_docs_have_the_cuts_of_every_named_game(monkeypatch):
    monkeypatch.setattr("solver.play.grades.cuts_from", None)  # None of them takes a sample.
    page = (ROOT / "docs/players.md").read_text()
    for rules in GAMES.values():
        by, easy, hard = cuts_of(rules)
        figures = [f"{cut:.{2 if by == 'win_chance' else 1}f}" for cut in (easy, hard)]
        assert " | ".join([rules.name, by.replace("_", " "), *figures]) in page


@pytest.mark.parametrize(
    ("game", "cuts"),
    [
        ("forty-thieves,piles=11", Cuts("mean_score", 48.4, 31.3)),
        ("diplomat,face_down=2", Cuts("win_chance", 0.32, 0.06)),
    ],
)
def test_house_rules_get_fixed_cuts_that_share_out_their_wins(game, cuts):
    """If the cuts change, so do the grades of deals that users have exported."""
    rules = parse_game(game)
    assert cuts_of(rules) == cuts
    won = [start for seed in range(1, 81) if solve(start := deal(seed, rules), 10_000).solution]
    showings = (play_for_grade(start, 30) for start in won)
    grades = Counter(grade_of(chance, rules, score) for chance, score in showings)
    assert len(grades) == 3
    assert min(grades.values()) >= len(won) / 6


def test_ties_leave_no_grade_to_chance():
    half_always_won = [(1.0, 104.0)] * 30 + [(0.0, float(score)) for score in range(20, 50)]
    assert cuts_from(half_always_won) == Cuts("mean_score", 104, 35)
    assert cuts_from([(1.0, 104.0)] * 60) == Cuts("win_chance", 1, 0.98)
    assert grade_of(0, parse_game("piles=1,depth=104,build=same-suit"), 0) == "hard"
