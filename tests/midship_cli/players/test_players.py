import hashlib
import json
from pathlib import Path

import psutil
import pytest

from midship_cli.players.naming import find_player
from solver import InputError, deal, play_strategy
from tests.helpers import assert_refused, is_gone, run_process, sql, wait_for

TURNER = "import helper\ndef play(seen):\n    return helper.MOVE if seen.stock else None\n"
ERRATIC_PLAYER = """
from random import choice, random
BOLDNESS = random() / 2
def play(seen):
    moves = {str(move) for move in seen.legal_moves()}
    if seen.stock:
        return next(iter(moves)) if random() < BOLDNESS else choice(sorted(moves))
"""
ONE_GAME = ("simulate", "--game", "midshipman", "--workers", 1)


@pytest.mark.usefixtures("no_charts")
@pytest.mark.workers
def test_players_are_kept_apart_and_compared(midship):
    Path("solver.py").write_text(TURNER)
    Path("helper.py").write_text("MOVE = 'd'")
    players = ("--player", "./solver.py:play", "--player", "Casual", "--player", "expert")
    assert "12 new" in midship(*ONE_GAME, "--count", 4, "--effort", 9, *players).stdout
    assert "0 new" in midship(*ONE_GAME, "--count", 4, "--player", "solver:play").stdout
    Path("helper.py").write_text("MOVE = ['d', 'd']")
    assert "4 new" in midship(*ONE_GAME, "--count", 4, "--player", "solver:play").stdout
    summary = json.loads(midship("report", "--json").stdout)
    names = [each["player"] for each in summary["fair_play"]]
    assert names == ["expert", "casual", "solver:play", "solver:play"]
    assert len(summary["fair_comparisons"]) == 6
    assert summary["fair_comparisons"][0]["player"] == ["expert", "casual"]


@pytest.mark.workers
def test_a_fault_names_the_seed_and_keeps_earlier_games(midship):
    source = "def play(seen):\n    return '9-9' if seen.piles[0][-1] == CARD else None"
    Path("mine.py").write_text(source.replace("CARD", str(deal(2).piles[0][-1])))
    result = midship(*ONE_GAME, "--count", 5, "--player", "mine:play")
    assert_refused(result, "mine:play, seed 2: move 1 (9-9) is illegal")
    assert sql("midship.db", "SELECT seed + 0 FROM fair_games") == [(1,)]


@pytest.mark.parametrize(
    ("strategy", "cause"),
    [
        (lambda seen: 1 / 0, r"at move 1 it raised ZeroDivisionError: division by zero \(line"),
        (lambda seen: 17, "move 1 is not a move: it returned '17'"),
        (lambda seen: ["d", "d", "8-8"], r"move 3 \(8-8\) is illegal"),
        (lambda seen: "1-2" if seen.piles[0] else "2-1", "going round in circles: move 5000"),
    ],
)
def test_faults_name_the_move(strategy, cause):
    start = deal(1, "piles=3,depth=1,build=any-suit")
    spaced = start._replace(piles=(start.piles[0], (), start.piles[2] + start.piles[1]))
    with pytest.raises(InputError, match=cause):
        play_strategy(spaced, strategy)


def test_a_function_sees_no_hidden_card():
    shown = []
    play_strategy(deal(1), shown.append)
    assert len({*shown[0].stock, *(card for pile in shown[0].piles for card in pile[:2])}) == 1


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        ("nowhere:play", "No module named 'nowhere'"),
        ("fine:other", "no function other"),
        ("broken:play", "SyntaxError"),
        ("fatal:play", "ended with exit code 3"),
    ],
)
def test_a_player_that_cannot_load(midship, player, cause):
    assert_refused(midship("simulate", "--player", "genius"), "not a player", 2)
    Path("fine.py").write_text("def play(seen): pass")
    Path("fatal.py").write_text("import os\nos._exit(3)")
    Path("broken.py").write_text("def play(")
    assert_refused(midship("simulate", "--player", player), cause)
    assert not Path("midship.db").exists()


@pytest.mark.parametrize("name", ["mine", "random", "my.bot"])
def test_a_player_can_pickle_its_own_classes(name):
    source = "import pickle\nclass Choice(str): pass\ndef f(seen):\n"
    source += "    return seen.stock and pickle.loads(pickle.dumps(Choice('d')))"
    Path(f"{name}.py").write_text(source)
    assert len(find_player(f"{name}:f", 0).play(deal(1)).line) == 68


def test_a_player_finds_the_classes_that_another_program_pickled():
    Path("mine.py").write_text(
        "import pickle\nclass Model: pass\ndef f(seen):\n"
        "    assert type(pickle.loads(b'cmine\\nModel\\n)R.')) is Model"
    )
    assert find_player("mine:f", 0).play(deal(1)).line == ()


@pytest.mark.slow
def test_a_player_can_cache_its_compiled_code(monkeypatch):
    Path("bots").mkdir()
    Path("bots/mine.py").write_text(
        "import numba\n@numba.njit(cache=True)\ndef half(n): return n // 2\n"
        "def f(seen): raise ValueError(half(4), sum(half.stats.cache_hits.values()))"
    )
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    for hits in (0, 1):
        with pytest.raises(InputError, match=rf"\(2, {hits}\)"):
            find_player("bots/mine:f", 0).play(deal(1))


def test_line_endings_are_not_an_edit():
    versions = []
    for text in (b"def f(seen):\n pass", b"def f(seen):\r\n pass", b"def f(seen):\n return"):
        Path("mine.py").write_bytes(text)
        versions.append(find_player("mine:f", 0).version)
    assert versions[0] == versions[1] != versions[2]


@pytest.mark.parametrize(
    ("player", "source"),
    [
        ("mine:f", "import bots.helper\ndef f(seen): pass"),
        ("mine:f", "def f(seen):\n    from bots.helper import MOVE"),
        ("mine:f", "__import__('bots.helper')\ndef f(seen): pass"),
        ("bots.helper:f", ""),
    ],
)
def test_an_edit_to_a_package_is_a_new_version(player, source):
    Path("bots").mkdir()
    Path("bots/helper.py").write_text("def f(seen): pass")
    Path("mine.py").write_text(source)
    versions = set()
    for text in ("EDITS = 0", "EDITS = 1"):
        Path("bots/__init__.py").write_text(text)
        versions.add(find_player(player, 0).version)
    assert len(versions) == 2


def test_games_under_the_old_seeding_stay_apart():
    Path("mine.py").write_text(source := "def f(seen): pass")
    released = int.from_bytes(hashlib.sha256(source.encode()).digest()[:4]) + 1
    assert find_player("mine:f", 0).version != released


def test_a_game_is_the_same_whatever_the_hash_seed(monkeypatch):
    Path("mine.py").write_text(ERRATIC_PLAYER)
    player, games = find_player("mine:play", 0), set()
    for run in ("1", "2"):
        monkeypatch.setenv("PYTHONHASHSEED", run)
        games.add(player._replace(source=player.source._replace(run=run)).play(deal(1)))
    assert len(games) == 1


def test_random_is_seeded_by_what_is_seen_alone():
    Path("mine.py").write_text("import random\ndef f(seen): raise ValueError(random.random())")
    player, start, draws = find_player("mine:f", 0), deal(1), []
    for each in (start, start._replace(stock=start.stock[::-1]), deal(2)):
        with pytest.raises(InputError, match="ValueError") as raised:
            player.play(each)
        draws.append(str(raised.value))
    assert draws[0] == draws[1] != draws[2]


def test_what_a_player_prints_is_no_result():
    Path("mine.py").write_text("import os\nprint('in')\ndef f(seen):\n os.write(1, b'at play')")
    result = run_process(*ONE_GAME, "--count", 1, "--player", "mine:f")
    assert (result.returncode, result.stderr) == (0, "in\nin\nat play")
    assert result.stdout.startswith("game")


def test_a_player_that_always_dies_stops_the_run_early(midship):
    Path("mine.py").write_text("import os\ndef f(seen): os._exit(3)")
    result = midship(*ONE_GAME, "--count", 1000, "--player", "mine:f")
    assert result.returncode == 1
    assert "mine:f: stopped, since 3 deals killed their workers and 0 finished" in result.stderr


@pytest.mark.slow
def test_a_player_in_an_endless_loop_ends_with_the_run(launch):
    Path("mine.py").write_text("def f(seen):\n    open('begun', 'w')\n    while True: pass")
    run = launch(*ONE_GAME, "--player", "mine:f")
    wait_for(Path("begun").exists)
    family = psutil.Process(run.pid).children(recursive=True)
    run.kill()
    assert wait_for(lambda: all(map(is_gone, family)), 10)


def test_an_edit_to_its_data_stops_a_player_before_anything_is_pooled(midship):
    source = "TAKEN = open('taken.txt').read()\ndef f(seen):\n"
    source += "    return next((m for m in seen.legal_moves() if str(m)[-1] in TAKEN), None)"
    Path("mine.py").write_text(source)
    Path("taken.txt").write_text("fd")
    run = (*ONE_GAME, "--player", "mine:f", "--count")
    assert "20 new" in midship(*run, 20).stdout
    assert "1 new" in midship(*run, 21).stdout
    Path("taken.txt").write_text("d")
    assert_refused(midship(*run, 5, "--start", 100), "edit its source too")
    assert sql("midship.db", "SELECT count(*) FROM fair_games") == [(21,)]
    Path("mine.py").write_text(f"{source}  # Only turns.")
    assert "21 new" in midship(*run, 21).stdout
