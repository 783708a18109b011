import json
import subprocess

from solver import deal, replay, solve
from solver.boards import position_to_json, position_to_text
from solver.game.view import view_of
from tests.helpers import UNWINNABLE, assert_refused


def serve(midship, *requests):
    lines = (each if isinstance(each, str) else json.dumps(each) for each in requests)
    result = midship("serve", stdin="\r\n".join(lines))
    assert (result.returncode, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_it_answers_as_the_commands_do(midship):
    hint, fair = serve(
        midship,
        {"id": 1, "ask": "hint", "seed": 24},
        "",
        {"id": "b", "ask": "fair", "board": position_to_text(view_of(deal(24)))},
    )
    assert hint == {"id": 1} | json.loads(midship("hint", 24, "--json").stdout)
    assert fair == {"id": "b"} | json.loads(midship("hint", 24, "--fair", "--json").stdout)


def test_status_and_review(midship):
    line = solve(deal(1)).solution
    opening, ending, stuck, review = serve(
        midship,
        {"ask": "status", "seed": "1", "moves": ["d"]},
        {"ask": "status", "board": position_to_json(replay(deal(1), line[:-1]))},
        {"ask": "status", "board": UNWINNABLE.read_text()},
        {"ask": "review", "seed": 1, "moves": "d x68", "budget": 20000},
    )
    assert opening["legal_moves"] == list(map(str, replay(deal(1), "d").legal_moves()))
    assert (opening["quick_moves"]["1"], opening["auto_complete"]) == ("1-f", None)
    assert (ending["auto_complete"], ending["score"]) == ([str(line[-1])], 103)
    assert (opening["stuck"], stuck["stuck"]) == (False, True)
    kept = f"{'d ' * review['last_winnable_move']} {review['better_move']}"
    assert solve(replay(deal(1), kept)).solution


def test_each_bad_request_gets_an_error_and_the_next_is_answered(midship):
    good = {"id": 7, "ask": "hint", "seed": 24}
    wrong = [
        *({"ask": each} for each in ("dance", None, [], {})),
        *({"seed": each} for each in (0, 1.5, True, [], None)),
        *({"moves": each} for each in (3, [1], "9-9", "d " * 20000, {"d": 1})),
        *({"seconds": each} for each in (0, -1, "1", True, 10**400)),
        *({"budget": each} for each in (0, 1.5, "9", 10**12)),
        *({"board": each, "seed": None} for each in ({"piles": []}, "", 5, [])),
        {"board": "x"},
        {"game": 5},
        {"second": 1},
    ]
    garbled = ["{", "[]", "null", "[" * 10**5, "x" * 2**22, '{"id": NaN}', "9" * 5000, "\0\0\0"]
    *errors, answer = serve(midship, *(good | each for each in wrong), *garbled, good)
    assert [each["id"] for each in errors] == [7] * len(wrong) + [None] * len(garbled)
    assert {tuple(each) for each in errors} == {("id", "error")}
    assert answer["outcome"] == "won"


def test_each_answer_is_flushed(launch):
    server = launch("serve", stdin=subprocess.PIPE)
    print('{"id": 1, "ask": "status", "seed": 1}', file=server.stdin, flush=True)
    assert json.loads(server.stdout.readline())["score"] == 0


def test_seconds_are_for_single_searches(midship):
    assert_refused(midship("hint", 1, "--seconds", 1, "--prove"), "cannot be used together", 2)
    assert_refused(midship("hint", 1, "--seconds", "nan"), "not a number of seconds", 2)
    hurried = midship("hint", 1, "--game", "forty-thieves", "--seconds", 0.001).stdout
    assert "within the time" in hurried
    assert "unproved" in hurried
