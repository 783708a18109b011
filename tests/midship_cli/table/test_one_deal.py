"""show, hint and play."""

import json
import os
import random
import shlex

import pytest

from midship_cli.table.drawing import Pen, draw
from solver import Outcome, deal, parse_line, replay, solve
from solver.boards import position_to_json, read_board
from solver.game.position import walk
from solver.play.aids import auto_completion, is_stuck, quick_move
from solver.play.hints import Guide
from tests.helpers import KNOWN_POSITIONS, ROOT, assert_refused, run_process, small_position

UNWINNABLE = ROOT / "docs" / "unwinnable.txt"


def hint(midship, *arguments, **options):
    result = midship("hint", *arguments, "--json", **options)
    assert result.returncode == 0
    return json.loads(result.stdout)


def test_show_hides_what_is_face_down(midship):
    shown = midship("show", "#ms1").stdout
    assert ("3D" in shown, "QC" in shown, shown.isascii()) == (False, True, True)
    assert "--game=Midshipman --deal=1" in shown
    assert "[3D]" in midship("show", 1, "--reveal").stdout


@pytest.mark.parametrize(
    ("variables", "colour", "symbols"),
    [({}, True, True), ({"NO_COLOR": "1"}, False, True), ({"LC_ALL": "C"}, True, False)],
)
def test_terminals(monkeypatch, variables, colour, symbols):
    monkeypatch.setattr("os.environ", variables)
    monkeypatch.setattr(
        "sys.stdout", type("Terminal", (), {"isatty": lambda _: True, "encoding": "utf-8"})()
    )
    drawn = draw(deal(1), Pen.for_stdout())
    assert ("\x1b[" in drawn, "♦" in drawn) == (colour, symbols)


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


def test_hint_gets_every_known_verdict(midship):
    for known in KNOWN_POSITIONS:
        answer = hint(midship, "--board", "-", stdin=json.dumps(known["position"]))
        assert answer["outcome"] == known["outcome"]


def test_hint_keeps_the_three_outcomes_apart(midship):
    won = hint(midship, 24)
    assert replay(deal(24), " ".join(won["solution"])).is_won
    assert won["move"] == won["solution"][0]
    assert "Proved lost" in midship("hint", "--board", UNWINNABLE).stdout
    assert "unproved" in midship("hint", 24, "--budget", 50).stdout
    undecided = hint(midship, 24, "--budget", 50)
    assert (undecided["outcome"], undecided["solution"]) == ("budget_exceeded", [])
    assert parse_line(undecided["move"])[0] in deal(24).legal_moves()


def test_hint_keeps_to_its_own_line(midship):
    line = hint(midship, 24)["solution"]
    assert hint(midship, 24, "--moves", " ".join(line[:40]))["solution"] == line[40:]


def _line_past_a_harder_position():
    """A seed, a budget that wins it, and the line up to a position that this budget cannot win."""
    for seed in range(1, 100):
        result = solve(deal(seed))
        for step, position in enumerate(walk(deal(seed), result.solution[:30]), 1):
            if solve(position, result.positions).outcome is not Outcome.WON:
                return seed, result.positions, result.solution, step
    raise AssertionError("no such deal")


def test_a_line_is_kept_where_a_fresh_search_would_fail(midship, monkeypatch):
    monkeypatch.setattr("solver.play.hints._RECALL_POSITIONS", 1)
    seed, budget, line, step = _line_past_a_harder_position()
    moves = list(map(str, line))
    arguments = (seed, "--budget", budget, "--moves", " ".join(moves[:step]))
    assert hint(midship, *arguments)["solution"] == moves[step:]
    assert f"wins in {len(line) - step} moves" in midship("play", *arguments, stdin="h\n").stdout


def test_asking_afresh_after_each_move_wins(monkeypatch):
    monkeypatch.setattr("solver.play.hints._RECALL_POSITIONS", 1)
    start = deal(24, "indian")
    history = [start, *walk(start, "d d d")]
    while not history[-1].is_won:
        assert len(history) < 600
        history.append(history[-1].play(Guide(10**6, 1).advise_after(history).solution[0]))


def test_hint_finds_the_last_winnable_move(midship):
    last = hint(midship, 1, "--moves", "d " * 68, "--budget", 20000)["last_winnable_move"]
    assert solve(replay(deal(1), "d " * last), 20000).outcome is Outcome.WON
    assert solve(replay(deal(1), "d " * (last + 1)), 20000).outcome is not Outcome.WON


@pytest.mark.parametrize("flags", [(), ("--no-auto-complete",), ("--fair", "--game", "indian")])
def test_following_hints_wins(midship, flags):
    game = midship("play", 24, *flags, stdin="h\ny\n" * 900).stdout
    assert "You won" in game
    assert ("Auto-complete sends" in game) == ("--no-auto-complete" not in flags)


def test_play_explains_undoes_and_resumes(midship):
    game = midship("play", 1, stdin="3-5\nf-1\nnonsense\nad\n\nu\n3\nd\nq\n").stdout
    assert "8S cannot go on 9S" in game
    assert "no card comes back" in game
    assert "type ? for help" in game
    resume = shlex.split(game.splitlines()[-1])
    assert resume == ["midship", "play", "1", "--moves", "1-f 3-2 d"]
    assert "Score 1/104" in midship(*resume[1:]).stdout


def test_closed_input_reads_as_empty():
    assert_refused(run_process("hint", "--board", "-", preexec_fn=lambda: os.close(0)), "empty")


def test_play_draws_from_the_daily_lists(midship):
    seed = json.loads(midship("daily", "--json").stdout)["seed"]
    assert f"seed {seed}." in midship("play", "--daily").stdout
    assert "indian, seed 500" in midship("play", "--winnable", "--game", "indian").stdout


def test_being_stuck(midship):
    assert "You are stuck" in midship("play", "--board", UNWINNABLE).stdout
    assert not is_stuck(deal(1))


def test_a_quick_move_prefers_home_then_a_build_then_an_empty_pile():
    start = deal(1)
    spaced = start._replace(piles=((), *start.piles[1:]))
    moves = [
        quick_move(start, 0),
        quick_move(spaced, 2),
        quick_move(spaced, 6),
        quick_move(start, 6),
    ]
    assert list(map(str, moves)) == ["1-f", "3-2", "7-1", "None"]


def test_auto_complete_wins_whenever_it_is_offered():
    generator = random.Random(8)
    for position in (small_position(generator) for _ in range(30)):
        assert auto_completion(position) == [] or not (position.stock or position.waste)
        rows = (position.piles[0] + position.stock + position.waste, *position.piles[1:])
        piles = tuple(tuple(sorted(row, reverse=True)) for row in rows)
        ordered = position._replace(piles=piles, stock=(), waste=())
        assert replay(ordered, auto_completion(ordered)).is_won
    assert auto_completion(read_board(UNWINNABLE.read_text()).position) == []
