import json

from solver import deal, replay, solve
from solver.boards import position_to_json
from tests.helpers import assert_refused


def test_show_hides_what_is_face_down(midship):
    shown = midship("show", "#ms1").stdout
    assert ("3D" in shown, "QC" in shown, shown.isascii()) == (False, True, True)
    assert "--game=Midshipman --deal=1" in shown
    assert "[3D]" in midship("show", 1, "--reveal").stdout


def test_the_solution_is_numbered_and_can_be_stepped_through(midship):
    line = solve(deal(24)).solution
    shown = midship("show", 24, "--solution").stdout
    assert f" {len(line)}. {line[-1]}" in shown
    assert " cards, to " in shown
    at_50 = json.loads(midship("show", 24, "--step", 50, "--json").stdout)
    assert at_50 == position_to_json(replay(deal(24), line[:50]))
    assert_refused(midship("show", 24, "--step", 9999), "past the end")


def test_bad_moves_are_named_by_number(midship):
    assert_refused(midship("show", 1, "--moves", "d, d, x"), "move 3 is malformed")
    assert_refused(midship("hint", 1, "--moves", "d 10-1"), "move 2 (10-1) is illegal")
    assert_refused(midship("show", 1, "--moves", "d x4 f-1"), "move 5 is malformed")
    assert_refused(midship("show"), "either a SEED or --board")
