import datetime
import hashlib
import json
from pathlib import Path

import pytest

from midship_cli.tabletop import winnable
from midship_cli.tabletop.winnable import draw_winnable
from solver import GAMES, deal, replay
from tests.helpers import ROOT, assert_refused


@pytest.mark.parametrize("game", ["midshipman", "indian"])
@pytest.mark.slow
def test_the_shipped_lists_replay_to_wins(midship, game):
    result = midship(
        "verify", ROOT / "midship_cli/tabletop/daily_lists" / f"{game}.json", "--no-prove"
    )
    assert "Verified 500 deals" in result.stdout


@pytest.mark.parametrize("game", ["midshipman", "indian"])
def test_dates_keep_their_deals_and_none_repeats_within_500_days(game):
    days = [datetime.date(2027, 1, 1) + datetime.timedelta(day) for day in range(501)]
    _, seeds, _ = draw_winnable(GAMES[game], None, days)
    assert (len(set(seeds[:500])), seeds[500]) == (500, seeds[0])
    assert hashlib.sha256(repr(seeds).encode()).hexdigest()[:16] == "f6fe4e75de948d09"


def test_another_game_needs_a_list(midship):
    assert_refused(midship("daily", "--game", "maria"), "midship export --game maria")
    mine = json.dumps({"format": 1, "game": "maria", "seeds": [7]})
    chosen = json.loads(
        midship("daily", "--list", "-", "--date", "2027-01-31", "--json", stdin=mine).stdout
    )
    assert (chosen["date"], chosen["game"], chosen["seed"]) == ("2027-01-31", "maria", 7)
    assert_refused(midship("daily", "--list", "-", "--game", "indian", stdin=mine), "lists maria")
    assert_refused(midship("daily", "--date", "2027-02-30"), "'2027-02-30' does not match", 2)


def test_several_days_are_a_list_of_single_ones_with_their_lines(midship):
    def daily(*flags):
        return json.loads(midship("daily", "--json", "--details", *flags).stdout)

    days = daily("--date", "2027-12-30", "--days", 3)
    assert [day["date"] for day in days] == ["2027-12-30", "2027-12-31", "2028-01-01"]
    assert all(replay(deal(day["seed"]), " ".join(day["solution"])).is_won for day in days)
    assert daily("--date", "2028-01-01", "--days", 1) == [daily("--date", "2028-01-01")] == days[2:]
    assert "solution" not in midship("daily", "--json", "--days", 2).stdout
    assert len(midship("daily", "--days", 365).stdout.splitlines()) == 365
    assert "come round again" in midship("daily", "--days", 501).stderr
    assert "send home" in midship("daily", "--details").stdout
    assert_refused(midship("daily", "--date", "9999-12-31", "--days", 2), "past the last date")


def test_a_lists_own_lines_are_checked_and_used(midship):
    hard = json.loads((ROOT / "docs" / "census" / "midshipman-won.json").read_text())
    flags = ("daily", "--list", "-", "--details", "--json")
    day = json.loads(midship(*flags, stdin=json.dumps(hard)).stdout)
    (entry,) = (each for each in hard["deals"] if each["seed"] == day["seed"])
    assert day["solution"] == entry["solution"]
    entry["solution"].pop()
    assert "103 of 104" in midship(*flags, stdin=json.dumps(hard)).stderr
    assert "103 of 104" in midship("play", "--daily", "--list", "-", stdin=json.dumps(hard)).stderr


@pytest.mark.parametrize(
    "command", ["daily", "daily --json --days 3", "play --daily", "play --winnable"]
)
def test_a_listed_deal_is_not_called_winnable_on_trust(midship, monkeypatch, command):
    monkeypatch.setattr(winnable.find_listed_win, "__defaults__", (2_000, None))
    for game, seed, cause in [
        ("midshipman", 109945, "seed 109945: no win was found"),
        ("piles=1,depth=9,build=same-suit", 1, "seed 1: it is proved lost"),
    ]:
        Path("list.json").write_text(json.dumps({"game": game, "seeds": [seed]}))
        result = midship(*command.split(), "--list", "list.json")
        assert_refused(result, cause)
        assert result.stdout == ""
    Path("list.json").write_text(json.dumps({"game": "midshipman", "seeds": [24]}))
    assert midship(*command.split(), "--list", "list.json").returncode == 0
