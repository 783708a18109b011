import json
import tracemalloc
from pathlib import Path

import pytest

from midship_cli.formats.export import NUMBERED, write_export
from solver import GAMES
from tests.helpers import assert_refused, sql

pytestmark = pytest.mark.usefixtures("store")


def detailed(midship, count):
    return json.loads(midship("export", "--details", "--limit", count).stdout)


def test_verify_names_each_deal_that_fails(midship):
    document = detailed(midship, 5)
    assert "Verified 5" in midship("verify", "-", stdin=json.dumps(document)).stdout
    first, second, third, fourth, fifth = document["deals"]
    first["solution"].pop()
    second["solution"][0] = "w-f"
    third["position"]["stock"].reverse()
    fourth["position"]["face_down"][0] = 0
    fifth["position"]["game"] = "maria"
    result = midship("verify", "-", stdin=json.dumps(document))
    assert result.returncode == 1
    assert result.stderr.splitlines()[1:] == ["Error: 5 of 5 deals failed"]
    causes = ("103 of 104", "move 1 (w-f) is illegal", "not the ones", "face-down", "another game")
    for line, seed, cause in zip(
        result.stdout.splitlines(), document["seeds"], causes, strict=True
    ):
        assert f"seed {seed}:" in line
        assert cause in line


def test_verify_solves_a_list_without_lines(midship):
    assert midship("verify", "-", stdin="1-3").returncode == 0
    assert "no win" in midship("verify", "-", "--budget", 10, "--no-prove", stdin="1").stdout


def test_verify_goes_by_a_game_column(midship):
    table = "game,seed\nindian,1\nDiplomat,2\nindian,3"
    assert "3 deals of indian, diplomat" in midship("verify", "-", stdin=table).stdout
    assert "2 deals of indian:" in midship("verify", "-", "--game", "indian", stdin=table).stdout
    assert_refused(midship("verify", "-", "--game", "maria", stdin=table), "not maria")


def test_verify_checks_the_store(midship, store):
    assert_refused(midship("verify", store), "--db")
    assert midship("verify").returncode == 0
    sql(store, "UPDATE lines SET moves = x'0303' WHERE id = 1")
    assert_refused(midship("verify"), "1 of")
    sql(store, "DELETE FROM results WHERE outcome = 'won'")
    assert_refused(midship("verify"), "no wins")


@pytest.mark.parametrize("style", [{"indent": 4, "sort_keys": True}, {"separators": (",", ":")}])
def test_an_export_may_be_laid_out_afresh(midship, style):
    document = json.loads(midship("export", "--details", "--limit", 3, "--game", "indian").stdout)
    text = json.dumps(document, **style)
    Path("saved.json").write_text(text, encoding="utf-16")
    assert "Verified 3 deals of indian" in midship("verify", "saved.json").stdout


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ('"count": 3}', '"count"'),
        ('"deals": {}}', "list of objects"),
        ('"deals": [1, 2]}', "list of objects"),
        ('"deals": []}', "seed 1 is in only one"),
        ('"deals": [{"seed": 1}, {"seed": 2}, {"seed": 2}]}', "repeats"),
        ('"count": 2}\n\n{}', "Extra data at line 3"),
        pytest.param('"count": ' + "9" * 5000 + "}", "too long", id="long"),
        pytest.param('"deals": ' + "[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_a_faulty_export_is_refused_in_one_line(midship, rest, cause):
    assert_refused(midship("verify", "-", stdin='{"seeds": [1, 2], ' + rest), cause)


def test_memory_does_not_grow_with_the_deals(midship, monkeypatch):
    (entry,) = detailed(midship, 1)["deals"]
    monkeypatch.setattr("midship_cli.commands.verify.checks.winning_line", lambda *_: None)
    monkeypatch.setattr("midship_cli.store.deals.deal", lambda seed, rules: None)
    seeds = list(range(1, 1001))
    with open("big.json", "w") as file:
        write_export(
            file, NUMBERED, GAMES["midshipman"], {}, seeds, [entry | {"seed": n} for n in seeds]
        )
    tracemalloc.start()
    try:
        assert "Verified 1,000" in midship("verify", "big.json").stdout
        assert tracemalloc.get_traced_memory()[1] < 8 * 2**20  # The deals alone take 20 MB.
    finally:
        tracemalloc.stop()


def test_a_false_loss_fails_unless_losses_are_skipped(midship, store):
    lose = "UPDATE results SET outcome = 'lost', proof = 'exhaustive'"
    sql(store, f"{lose} WHERE game = 'indian' AND seed + 0 = 1")
    result = midship("verify", "--game", "indian", "--budget", 20_000)
    assert_refused(result, "1 of 1 deal failed")
    assert "indian seed 1: it is given as lost, but it can be won" in result.stdout
    skipping = midship("verify", "--game", "indian", "--no-losses")
    assert (skipping.returncode, "Skipped 1 loss," in skipping.stdout) == (0, True)
