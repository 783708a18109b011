import json
import re
import textwrap

import pytest

from solver import InputError, deal, replay, solve
from solver.boards import position_to_json, read_board
from solver.game.view import view_of
from tests.helpers import assert_refused


def test_show_hides_what_is_face_down(midship):
    shown = midship("show", "#ms1").stdout
    assert ("3D" in shown, "QC" in shown, shown.isascii()) == (False, True, True)
    assert "--game=Midshipman --deal=1" in shown
    assert "[3D]" in midship("show", 1, "--reveal").stdout


def test_the_solution_is_numbered_and_can_be_stepped_through(midship):
    line = solve(deal(24)).solution
    shown = midship("show", 24, "--solution").stdout
    assert re.search(rf"\b{len(line)}\. .*{line[-1]}\]\n", shown)
    assert "turn until AS shows (5 cards)" in shown
    at_50 = json.loads(midship("show", 24, "--step", 50, "--json").stdout)
    assert at_50 == position_to_json(replay(deal(24), line[:50]))
    assert_refused(midship("show", 24, "--step", 9999), "past the end")


def test_bad_moves_are_named_by_number(midship):
    assert_refused(midship("show", 1, "--moves", "d, d, x"), "move 3 is malformed")
    assert_refused(midship("hint", 1, "--moves", "d 10-1"), "move 2 (10-1) is illegal")
    assert_refused(midship("show", 1, "--moves", "d x4 f-1"), "move 5 is malformed")
    assert_refused(midship("show"), "either a SEED or --board", 2)


@pytest.mark.parametrize("game", ["midshipman", "waning-moon", "piles=11,depth=2,build=any-suit"])
def test_a_drawing_reads_back(midship, game):
    line = solve(deal(2, game)).solution
    for step in (*range(0, len(line), 37), len(line)):
        position = replay(deal(2, game), line[:step])
        show = ("show", 2, "--game", game, "--moves", " ".join(map(str, line[:step])))
        revealed = midship(*show, "--reveal").stdout
        indented = textwrap.indent(revealed, "    ").replace("\n", "\r\n")
        for pasted in (revealed, indented, revealed.upper().replace(" ", "\xa0")):
            assert read_board(pasted) == (position, None)
        seen = read_board(midship(*show).stdout, allow_unknown=True).position
        assert seen == view_of(position)


def test_a_drawing_is_read_beside_its_solution_but_not_without_its_spaces(midship):
    shown = midship("show", 24, "--step", 60, "--solution", "--reveal").stdout
    assert read_board(shown).position == replay(deal(24), solve(deal(24)).solution[:60])
    with pytest.raises(InputError, match="columns are out of line"):
        read_board("\n".join(" ".join(line.split()) for line in shown.splitlines()))
    with pytest.raises(InputError, match="another board follows"):
        read_board(shown * 2)
