import json
import shutil
from pathlib import Path

import jsonschema
import pytest

from midship_cli.commands.verify import checks
from solver import Answer, InputError, Proof, deal, replay, solve
from solver.boards import read_board
from tests.helpers import LOST_BY_LIFTING, RELEASED, ROOT, assert_refused, sql

NARROW = "piles=3,depth=4,build=same-suit"
SCHEMA = json.loads((ROOT / "docs" / "export-lost.schema.json").read_text())


@pytest.fixture
def lost(midship):
    """An exhaustive loss of Forty Thieves, from the first release."""
    shutil.copy(RELEASED / "store.db", "midship.db")
    written = midship("export", "--game", "forty-thieves", "--lost", "-o", "lost.json")
    assert "Wrote 1 lost forty-thieves seed to" in written.stderr
    return json.loads(Path("lost.json").read_text())


def test_an_exhaustive_loss_is_exported_and_proved_again(midship, lost):
    jsonschema.validate(lost, SCHEMA)
    (loss,) = lost["losses"]
    assert (loss["proof"], loss["conflicts"], loss["holds_in_pysolfc"]) == (
        "exhaustive",
        None,
        False,
    )
    assert "seeds" not in lost
    reordered = json.dumps(dict(reversed(lost.items())), indent=3)
    assert "proved lost again" in midship("verify", "-", stdin=reordered).stdout


def test_a_room_loss_has_its_limits_and_holds_in_pysolfc(midship):
    midship(
        "prove", "--game", NARROW, "--seeds", "-", "--budget", 100, "--conflicts", 9000, stdin="1"
    )
    written = midship("export", "--game", NARROW, "--lost").stdout
    jsonschema.validate(export := json.loads(written), SCHEMA)
    (loss,) = export["losses"]
    assert (loss["seed"], loss["proof"], loss["budget"], loss["conflicts"]) == (
        1,
        "room",
        100,
        9000,
    )
    assert loss["holds_in_pysolfc"]
    assert "proved lost again" in midship("verify", "-", "--conflicts", 1, stdin=written).stdout


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"seed": 1}, "not the ones that this seed deals"),
        ({"proof": "luck"}, '"proof" is not one of'),
        ({"proof": []}, '"proof" is not one of'),
        ({"budget": 0.5}, '"budget" is not a whole number'),
        ({"holds_in_pysolfc": True}, "does not show that it is lost in PySolFC"),
    ],
)
def test_a_tampered_loss_fails(midship, lost, change, fault):
    lost["losses"][0] |= change
    result = midship("verify", "-", stdin=json.dumps(lost))
    assert (result.returncode, fault in result.stdout) == (1, True)


def test_without_its_game_the_error_names_one_with_losses(midship, lost):
    assert "give --game forty-thieves" in midship("export", "--lost").stderr


def test_a_winnable_deal_that_is_given_as_lost_fails(midship):
    claim = {"format": 3, "game": "indian", "losses": [{"seed": 1, "proof": "exhaustive"}]}
    result = midship("verify", "-", "--budget", 20_000, stdin=json.dumps(claim))
    assert (result.returncode, "it can be won" in result.stdout) == (1, True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"losses": [1]}, "list of objects"), ({"count": 2}, '"count"'), ({"deals": []}, '"deals"')],
)
def test_a_malformed_file_is_refused(midship, lost, change, cause):
    assert_refused(midship("verify", "-", stdin=json.dumps(lost | change)), cause)


@pytest.mark.parametrize("command", ["solve --seeds", "simulate --seeds", "daily --list"])
def test_no_command_takes_it_for_winnable_seeds(midship, lost, command):
    assert_refused(midship(*command.split(), "lost.json"), "export of lost deals")


def test_prove_takes_its_seeds_into_another_store(midship, lost):
    assert midship("prove", "--seeds", "lost.json", "--db", "other.db").returncode == 0
    assert sql("other.db", "SELECT game, outcome FROM results") == [("forty-thieves", "lost")]


def test_what_cannot_be_exported_is_refused(midship, lost):
    assert_refused(midship("export", "--lost"), "no midshipman deals proved lost")
    two = midship("export", "--lost", "--game", "forty-thieves", "--limit", 2)
    assert_refused(two, "only 1 forty-thieves deal proved lost, not 2")
    assert_refused(midship("export", "--lost", "--graded"), "only by --game and --limit", 2)


def test_it_is_not_taken_for_own_deals(midship):
    lost = ROOT / "docs" / "census" / "midshipman-lost.json"
    assert_refused(midship("solve", "--boards", lost), "export of lost deals")


def test_verify_repeats_the_hunt_if_the_formula_alone_runs_out(monkeypatch):
    monkeypatch.setattr(checks, "prove", lambda *_: Answer.RAN_OUT)
    lost = read_board(LOST_BY_LIFTING.read_text().splitlines()[0]).position
    checks._test_formula(Proof.LIFTING, 10**5, lost)
    with pytest.raises(InputError, match="satisfiable"):
        checks._test_formula(Proof.LIFTING, 10**5, replay(deal(1), solve(deal(1)).solution[:-20]))
