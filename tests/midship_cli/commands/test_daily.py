import datetime
import hashlib
import json

import pytest

from midship_cli.seeds.winnable import load_winnable
from solver import GAMES
from tests.helpers import ROOT, assert_refused


@pytest.mark.parametrize("game", ["midshipman", "indian"])
@pytest.mark.slow
def test_the_shipped_lists_replay_to_wins(midship, game):
    result = midship(
        "verify", ROOT / "midship_cli" / "daily_lists" / f"{game}.json", "--budget", 10**7
    )
    assert "Verified 500 deals" in result.stdout


@pytest.mark.parametrize("game", ["midshipman", "indian"])
def test_dates_keep_their_deals_and_none_repeats_within_500_days(game):
    deals = load_winnable(GAMES[game], None)
    seeds = [deals.on(datetime.date(2027, 1, 1) + datetime.timedelta(day)) for day in range(501)]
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
    assert_refused(midship("daily", "--date", "2027-02-30"), "'2027-02-30' does not match")
