import sys

import pytest
from click import ClickException

from benchmarks import baseline, solvitaire
from solver import GAMES, Outcome, deal
from tests.helpers import ROOT


def stand_in(folder, **verdicts):
    """A Solvitaire that takes 20 ms, and whose verdict goes by its streamliners."""
    binary = folder / "solvitaire"
    verdict = f"{verdicts}[sys.argv[-2]]"
    binary.write_text(f"#!{sys.executable}\nimport sys\nprint('x', {verdict}, 20, 7, sep=', ')\n")
    binary.chmod(0o755)
    return binary


def test_a_loss_under_streamliners_is_not_a_loss(tmp_path):
    binary = stand_in(tmp_path, both="unsolvable", none="timed-out")
    assert solvitaire.theirs(binary, deal(1, "maria"), 1) == (Outcome.BUDGET_EXCEEDED, 0.04)


def test_a_contradiction_stops_the_comparison(tmp_path, monkeypatch):
    monkeypatch.setattr(solvitaire, "solve", lambda *_: None)
    monkeypatch.setattr(solvitaire, "ours", lambda *_: solvitaire.Try(Outcome.WON, 1))
    rows = solvitaire.compare(stand_in(tmp_path, both="timed-out"), "maria", 2, 1)
    assert [row[1:5] for row in rows] == [["2", "0", "0", "2.00"], ["0", "0", "2", "0.04"]]
    with pytest.raises(ClickException, match="maria 1 is won for midship, but lost"):
        solvitaire.compare(stand_in(tmp_path, both="unsolvable", none="unsolvable"), "maria", 2, 1)


def test_the_rules_file_can_state_each_compared_game():
    games = [GAMES[name] for name in solvitaire.COMPARED]
    assert not any(rules.face_down or rules.redeals or rules.starting_score for rules in games)
    piles = [solvitaire.rules_file(rules)["tableau piles"] for rules in games]
    assert [each["move built group"] for each in piles] == ["no", "no", "yes"]


def test_ratios():
    assert baseline.row_of("seconds", 3.0, 1.5)[1:] == ["3.00", "1.50", "2.00 times as fast"]
    assert baseline.row_of("won", 1000, 1500)[1:] == ["1,000", "1,500", "1.500"]
    assert baseline.row_of("won", 0, 1)[-1] == "-"


@pytest.mark.slow
def test_a_tree_wins_what_it_wins_itself():
    rows = baseline.compare([ROOT, ROOT], baseline.Batch("solve", "indian", 3))
    assert ["won", "3", "3", "1.000"] in rows
