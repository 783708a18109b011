"""`serve --list` and `--seconds`."""

import json
import random
from pathlib import Path

import pytest

from solver import Adviser, InputError, deal, parse_line, replay, solve
from solver.boards import position_to_json, position_to_text
from solver.game.position import positions_along
from solver.game.view import view_of
from solver.play.listed import ListedWins, _at_rest
from tests.helpers import DATA, ROOT, assert_refused, small_position_with, write_deals

NO_SEARCH = ("--budget", 1)


def answers(midship, options, *requests):
    result = midship("serve", *options, stdin="\n".join(map(json.dumps, requests)))
    assert (result.returncode, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout.splitlines()]


def listed(midship, game, limit=2):
    name = f"{game}.json"
    midship("export", "--game", game, "--limit", limit, "--fill", "--details", "-o", name)
    return json.loads(Path(name).read_text())["deals"]


@pytest.mark.parametrize("game", ["midshipman", "number-ten", "forty-and-eight"])
def test_every_position_of_a_line_is_won_without_a_search(midship, game):
    entry = listed(midship, game)[-1]
    start, line = deal(entry["seed"], game), entry["solution"]
    boards = [start, *positions_along(start, parse_line(line))]
    requests = [{"board": position_to_json(board)} for board in boards]
    requests += ({"seed": entry["seed"], "moves": line[:step]} for step in range(0, len(line), 40))
    options = ("--list", f"{game}.json", "--game", game, *NO_SEARCH)
    hints = answers(midship, options, *({"ask": "hint"} | each for each in requests))
    assert {(hint["outcome"], hint["positions"]) for hint in hints} == {("won", 0)}
    steps = [*range(len(boards)), *range(0, len(line), 40)]
    for step, hint in zip(steps, hints, strict=True):
        assert replay(boards[step], parse_line(hint["solution"])).is_won
        assert hint["solution"] == line[step:] or len(line[step:]) < 30  # Endings are shared.


def test_a_list_answers_only_for_its_own_game_and_never_fairly(midship):
    listed(midship, "napoleons-folly")
    (entry,) = listed(midship, "midshipman", 1)
    bare = position_to_json(replay(deal(1), parse_line(entry["solution"][:9])))
    del bare["face_down"]
    write_deals("own.jsonl", {"mine": deal(77)})
    midship("solve", "--boards", "own.jsonl")
    midship("export", "--own", "--details", "-o", "own.json")
    options = [f"--list={name}.json" for name in ("napoleons-folly", "midshipman", "own")]
    won = [{"seed": 1, "game": "napoleons-folly"}, {"board": bare}, {"seed": 77, "prove": True}]
    others = [
        {"seed": 1, "game": "forty-thieves"},  # It has the cards of Napoleon's Folly.
        {"seed": 3},
        {"board": position_to_text(view_of(deal(1)))},
    ]
    fair = {"ask": "fair", "seed": 1}
    hints = [{"ask": "hint"} | each for each in won + others]
    *hints, fairly = answers(midship, [*options, *NO_SEARCH], *hints, fair)
    assert [hint["outcome"] for hint in hints] == ["won"] * 3 + ["budget_exceeded"] * 3
    assert [fairly] == answers(midship, (), fair)


def test_a_player_who_leaves_a_line_is_told_where(midship):
    line = listed(midship, "midshipman")[0]["solution"]
    rest = len(replay(deal(1), parse_line(line[:20])).stock)
    request = {"ask": "review", "seed": 1, "moves": line[:20] + ["d"] * rest}
    (review,) = answers(midship, ("--list", "midshipman.json", *NO_SEARCH), request)
    assert 20 <= review["last_winnable_move"] < 20 + rest


@pytest.mark.parametrize("file", [DATA / "export-1.json", ROOT / "docs/census/midshipman-won.json"])
def test_lines_that_the_search_did_not_find_serve_as_well(midship, file):
    seeds = json.loads(file.read_text())["seeds"]
    requests = ({"ask": "hint", "seed": seed} for seed in seeds)
    hints = answers(midship, ("--list", file, *NO_SEARCH), *requests)
    assert [hint["outcome"] for hint in hints] == ["won"] * len(seeds)


def test_two_wasteful_lines_do_not_send_a_player_round_in_a_circle():
    adviser, position = Adviser(budget=1), deal(5)
    ending = " ".join(map(str, solve(replay(position, "d d")).solution))
    for opening in ("8-2 d 2-8 d 8-2 2-8", "8-2 2-8 d 8-2 d 2-8"):
        adviser.add_win(position, f"{opening} {ending}")
    for _ in range(6 + len(ending.split())):
        position = replay(position, adviser.hint(position).solution[:1])
    assert position.is_won


@pytest.mark.parametrize("is_listed", [False, True])
def test_a_win_is_kept_while_an_app_plays_safe_cards_and_refills_its_waste(is_listed):
    adviser = Adviser()
    games = [deal(seed, game) for seed in (2, 3) for game in ("midshipman", "number-ten", "lucas")]
    for start in games * is_listed:
        adviser.add_win(start, solve(start).solution)
    games = [start.play(adviser.hint(start).move) for start in games]
    while games := [at_rest for each in games if not (at_rest := _at_rest(each, [])).is_won]:
        hints = [adviser.hint(each, budget=1) for each in games]
        assert {hint.outcome for hint in hints} == {"won"}
        games = [each.play(hint.move) for each, hint in zip(games, hints, strict=True)]


def test_a_line_that_buries_safe_cards_serves_an_app_that_sends_them_home():
    """The lines of `prove` do that. Nothing is remembered between these hints."""
    export = json.loads((ROOT / "docs/census/midshipman-won.json").read_text())
    strays = 0
    for entry in export["deals"][:8]:
        wins, start, line = ListedWins(), deal(entry["seed"]), parse_line(entry["solution"])
        wins.add(start, line)
        written = {_at_rest(each, []) for each in (start, *positions_along(start, line))}
        while not (start := _at_rest(start, [])).is_won:
            strays += start not in written
            start = start.play(wins.win_from(start)[0])
    assert strays > 0


def test_lines_that_open_with_random_moves_serve_with_and_without_autoplay():
    generator, lines = random.Random(1), 0
    for _ in range(400):
        runs, redeals = generator.random() < 0.7, generator.choice([0, 0, 1, 2])
        start = end = small_position_with(generator, runs, redeals, hidden=True)
        line = []
        while len(line) < 12 and (legal := end.legal_moves()):
            line.append(generator.choice(legal))
            end = end.play(line[-1])
        if ending := solve(end, 1000).solution:
            lines, line, wins = lines + 1, [*line, *ending], ListedWins()
            wins.add(start, line)
            for each in (start, *positions_along(start, line)):
                assert replay(each, wins.win_from(each)).is_won
            while not (start := _at_rest(start, [])).is_won:
                start = start.play(wins.win_from(start)[0])
    assert lines > 50


def test_a_line_is_replayed_before_it_is_kept():
    with pytest.raises(InputError, match="ends with 0 of 104"):
        Adviser().add_win(deal(1), "d d")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda export: export["deals"][1]["solution"].pop(), "seed 2: its line ends with 103"),
        (lambda export: export["deals"][1]["solution"].insert(0, "1-1"), "seed 2: move 1"),
        (lambda export: export["deals"][0].pop("solution"), '"solution" is missing'),
        (lambda export: export["deals"][0]["position"]["stock"].reverse(), "not the ones"),
        (lambda export: export.pop("deals"), "--details"),
        (lambda export: (export.pop("game"), export.pop("rules")), 'no "game"'),
        (lambda export: export.update(seeds=list(range(1, 50_002))), "at most 50,000"),
    ],
)
def test_a_faulty_list_stops_it_before_any_answer(midship, change, cause):
    listed(midship, "indian")
    change(export := json.loads(Path("indian.json").read_text()))
    Path("bad.json").write_text(json.dumps(export))
    result = midship("serve", "--list", "bad.json", stdin='{"ask": "status", "seed": 1}')
    assert_refused(result, cause)
    assert (result.stdout, "bad.json" in result.stderr) == ("", True)


def test_other_files_are_refused(midship):
    Path("seeds.txt").write_text("1-5")
    assert_refused(midship("serve", "--list", "seeds.txt"), "export --details")
    assert_refused(midship("serve", "--list", ROOT / "docs/census/midshipman-lost.json"), "lost")
    assert_refused(midship("serve", "--list", "-"), "standard input", 2)


def test_the_servers_seconds_are_for_requests_with_none_that_do_not_prove(midship):
    hard = {"ask": "hint", "seed": 1, "game": "forty-thieves", "budget": 200_000}
    requests = hard, hard | {"seconds": 600}, {"ask": "hint", "seed": 24, "prove": True}
    hurried, patient, proved = answers(midship, ("--seconds", 0.0001), *requests)
    assert (hurried["out_of_time"], "out_of_time" in patient) == (True, False)
    assert proved["outcome"] == "won"
