import json

import pytest

from tests.helpers import assert_refused, sql


@pytest.mark.usefixtures("no_charts")
def test_settings_are_kept_apart_and_each_deal_is_played_once(midship):
    first = midship("simulate", "--count", 3, "--effort", 9, "--face-down", 0, "--face-down", 3)
    assert "Skipping indian with 3 face down" in first.stderr
    assert "0 new" in midship("simulate", "--count", 3, "--effort", 9, "--face-down", 0).stdout
    midship("simulate", "--count", 2, "--effort", 8, "--face-down", 0, "--game", "indian")
    summary = json.loads(midship("report", "--json").stdout)
    assert summary["games"] == {}
    assert [(s["game"], s["face_down"], s["effort"], s["deals"]) for s in summary["fair_play"]] == [
        ("midshipman", 0, 9, 3),
        ("midshipman", 3, 9, 3),
        ("indian", 0, 8, 2),
        ("indian", 0, 9, 3),
    ]
    assert sql("midship.db", "SELECT count(*) FROM results") == [(0,)]


def test_a_count_that_no_game_can_hold_is_refused(midship):
    assert_refused(midship("simulate", "--face-down", 4), "at most 3")
