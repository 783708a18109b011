import csv
import json
from pathlib import Path

import jsonschema
import pytest

from solver import deal, parse_game, solve
from solver.boards import position_to_json
from tests.helpers import ROOT, assert_refused, sql, write_deals

IDS = ["level-10", 7, "=1+1", '<b>,\r"x', "007"]


@pytest.fixture
def own(midship):
    write_deals("deals.jsonl", dict(zip(IDS, map(deal, range(1, 6)), strict=True)))
    assert "Read 5 midshipman deals" in midship("solve", "--boards", "deals.jsonl").stderr


@pytest.mark.usefixtures("own")
def test_from_a_file_to_a_graded_list(midship):
    assert "0 new" in midship("solve", "--boards", "deals.jsonl").stdout
    assert "Verified 5 deals of own midshipman" in midship("verify").stdout
    graded = json.loads(midship("grade", "--boards", "deals.jsonl", "--plays", 20, "--json").stdout)
    assert [(each["seed"], each["id"]) for each in graded["deals"]] == [(None, i) for i in IDS]

    schema = json.loads((ROOT / "docs" / "export-own.schema.json").read_text())
    for flags in ([], ["--graded"]):
        midship("export", "--own", *flags, "-o", "own.json")
        jsonschema.validate(document := json.loads(Path("own.json").read_text()), schema)
        assert document["ids"] == [7, "007", IDS[3], "=1+1", "level-10"]
        assert "Verified 5 deals" in midship("verify", "own.json").stdout
    chances = {each["id"]: each["win_chance"] for each in graded["deals"]}
    assert {each["id"]: each["win_chance"] for each in document["deals"]} == chances
    assert document["deals"][0]["solution"] == list(map(str, solve(deal(2)).solution))
    assert "0 new" in midship("solve", "--boards", "own.json").stdout
    for command in ("solve --seeds", "daily --list"):
        assert_refused(midship(*command.split(), "own.json"), "export --own")


@pytest.mark.workers
def test_own_deals_stay_apart_and_their_ids_stay_text(midship, store, no_charts):
    before = midship("export", "--details").stdout, json.loads(midship("report", "--json").stdout)
    write_deals("deals.jsonl", dict(zip(IDS, map(deal, range(1, 6)), strict=True)))
    midship("solve", "--boards", "deals.jsonl", "--budget", 1)
    midship("simulate", "--boards", "deals.jsonl", "--player", "casual")
    summary = json.loads(midship("report", "--json").stdout)
    assert midship("export", "--details").stdout == before[0]
    for key in ("games", "comparisons", "fair_play", "fair_comparisons", "warnings", "headline"):
        assert summary[key] == before[1][key]
    assert summary["own_games"]["midshipman"].keys() == summary["games"]["midshipman"].keys()
    assert summary["own_fair_play"][0].keys() == summary["fair_play"][0].keys()
    for name in ("own_results", "own_fair_games"):
        with open(f"midship-report/{name}.csv", newline="") as file:
            ids = [row["id"] for row in csv.DictReader(file)]
        assert ids == ["7", "007", IDS[3], "'=1+1", "level-10"]
    page = Path("midship-report/index.html").read_text()
    assert ("&lt;b&gt;" in page, "<b>" in page) == (True, False)
    assert "<b>" not in midship("report", "--markdown").stdout


@pytest.mark.usefixtures("own")
def test_a_bad_file_changes_nothing(midship):
    before = Path("midship.db").read_bytes()
    write_deals("clash.jsonl", {"new": deal(9), "7": deal(8)})
    assert_refused(midship("solve", "--boards", "clash.jsonl"), "line 2: midshipman id '7' has two")
    twice = [position_to_json(deal(seed)) | {"id": "a"} for seed in (1, 1, 2)]
    refused = midship("grade", "--boards", "-", "--db", "new.db", stdin=json.dumps(twice, indent=0))
    assert_refused(refused, "id 'a' has two different sets of cards")
    assert_refused(midship("solve", "--boards", "deals.jsonl", "--count", 3), "takes the place", 2)
    assert_refused(midship("solve", "--boards", "-"), "no deals found")
    assert (Path("midship.db").read_bytes(), Path("new.db").exists()) == (before, False)


def test_a_repeated_option_adds_its_deals_or_none_of_them(midship):
    write_deals("first.jsonl", {"a": deal(1), "b": deal(2)})
    write_deals("second.jsonl", {"b": deal(2), "c": deal(3)})
    write_deals("clash.jsonl", {"a": deal(3)})
    refused = midship("solve", "--boards", "first.jsonl", "--boards", "clash.jsonl")
    assert_refused(refused, "clash.jsonl: line 1 of first.jsonl and line 1: midshipman id 'a'")
    assert not Path("midship.db").exists()
    result = midship("solve", "--boards", "first.jsonl", "--boards", "second.jsonl")
    assert "Read 3 midshipman deals, and 1 repeat." in result.stderr
    assert "\n3 new" in result.stdout


@pytest.mark.slow
def test_own_deals_are_proved_lost(midship):
    blocked = deal(1, parse_game("piles=3,depth=4,build=same-suit"))
    write_deals("deals.jsonl", {"stuck": blocked})
    midship("solve", "--boards", "deals.jsonl", "--budget", 5)
    assert midship("prove").returncode == 0
    assert sql("midship.db", "SELECT outcome, proof FROM results") == [("lost", "room")]
