import json

import pytest

import midship_cli
from tests.helpers import assert_refused, sql

EASY = ("export", "--limit", 8, "--difficulty", "easy")


def test_it_gives_the_bytes_of_a_store_that_was_filled_by_hand(midship):
    for command in ("solve", "grade"):
        midship(command, "--game", "midshipman", "--count", 60, "--db", "by-hand.db")
        # Higher seeds that fit must not stop it early.
        midship(command, "--game", "midshipman", "--start", 900, "--count", 40)
    filled = midship(*EASY, "--fill")
    assert filled.stdout == midship(*EASY, "--db", "by-hand.db").stdout
    assert json.loads(filled.stdout)["count"] == 8
    again = midship(*EASY, "--fill")
    assert again.stdout == filled.stdout
    assert {line[:6] for line in again.stderr.splitlines() if " new in " in line} == {"0 new "}


def test_it_solves_only_the_seeds_that_fit_and_a_report_knows_that(midship):
    game, count = ("--game", "limited"), ("--count", 20)
    wanted = (
        "export",
        *game,
        "--limit",
        2,
        "--difficulty",
        "easy",
        "--fair-won",
        "--player",
        "casual",
    )
    filled = midship(*wanted, "--fill").stdout
    graded = json.loads(midship("grade", *game, *count, "--json").stdout)["deals"]
    played = dict(sql("midship.db", "SELECT seed + 0, won FROM fair_games"))
    assert list(played) == [each["seed"] for each in graded if each["difficulty"] == "easy"]
    assert sql("midship.db", "SELECT seed + 0 FROM results") == [(s,) for s in played if played[s]]
    assert midship_cli.load("midship.db").games.interval_low.isna().all()
    midship("solve", *game, *count, "--budget", 5000)
    midship("simulate", *game, *count, "--player", "casual")
    assert midship(*wanted).stdout == filled != ""
    assert midship_cli.load("midship.db").games.interval_low.notna().all()


def test_a_later_export_says_that_its_deals_may_be_of_one_grade(midship):
    assert "one grade" not in midship(*EASY, "--fill").stderr
    assert "one grade" in midship("export", "--limit", 5).stderr
    mixed = midship("export", "--limit", 5, "--fill")
    assert (json.loads(mixed.stdout)["seeds"], "one grade" in mixed.stderr) == (
        [*range(1, 6)],
        False,
    )
    assert_refused(midship("export", "--game", "maria"), "that it has, add --game midshipman")


def test_it_plays_for_fair_won(midship):
    wanted = ("export", "--limit", 6, "--fair-won", "--player", "casual", "--details")
    midship("solve", "--game", "midshipman", "--count", 60, "--db", "by-hand.db")
    midship("simulate", "--player", "casual", "--count", 60, "--db", "by-hand.db")
    assert midship(*wanted, "--fill").stdout == midship(*wanted, "--db", "by-hand.db").stdout != ""


def test_it_stops_when_a_game_yields_next_to_none(midship, monkeypatch):
    monkeypatch.setattr("midship_cli.commands.export.filling._FAIR_TRIAL", 20)
    result = midship(*EASY, "--fill", "--game", "piles=4,depth=9,build=same-suit", "-o", "out.json")
    assert (result.returncode, "yields next to none" in result.stderr) == (1, True)
    assert sql("midship.db", "SELECT count(*) FROM grades") == [(20,)]


@pytest.mark.parametrize(
    ("flags", "cause", "status"),
    [
        ("--fill", "needs --limit", 2),
        ("--fill --limit 5 --own", "cannot be used with --own", 2),
        ("--fill --limit 5 --lost", "--lost lists", 2),
        ("--fill --limit 5 --fair-won --face-down 4", "hide at most 3", 1),
        ("--fill --limit 5 -o missing/out.json", "cannot write", 1),
        ("--workers 2", "go with --fill", 2),
    ],
)
def test_refusals_come_before_any_work(midship, tmp_path, flags, cause, status):
    assert_refused(midship("export", *flags.split()), cause, status)
    assert list(tmp_path.iterdir()) == []
