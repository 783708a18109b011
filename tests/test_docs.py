import doctest
import itertools
import json
import os
import re
import shlex
import sys
from pathlib import Path

import numpy
import pytest

from solver import deal
from solver.boards import position_to_json
from tests.helpers import ROOT, python_block, sql, write_deals


def test_the_api_examples_run():
    outcome = doctest.testfile(str(ROOT / "docs" / "api.md"), module_relative=False)
    assert (outcome.failed, outcome.attempted > 5) == (0, True)


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!http)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readmes_commands_run(midship):
    commands = re.findall(r"^    midship (.*)", (ROOT / "README.md").read_text(), re.MULTILINE)
    assert len(commands) > 5
    for command in commands:
        result = midship(
            *shlex.split(re.sub(r"--(count|limit) \d+", r"--\1 4", command), comments=True)
        )
        assert (result.returncode, "Error" in result.stderr) == (0, False), command


def test_the_notebook_example_runs(store, capsys):
    exec(python_block("api.md", -1), {})
    assert "midshipman  expert" in capsys.readouterr().out


def test_the_example_strategy_plays(midship):
    Path("mine.py").write_text(python_block("api.md"))
    assert "6 new" in midship("simulate", "--player", "mine:choose", "--count", 3).stdout
    assert sql("midship.db", "SELECT min(score) > 0 FROM fair_games") == [(1,)]


def test_the_page_for_apps_works_as_written(midship, monkeypatch, capsys):
    write_deals("deals.jsonl", {"level-7": deal(7)})
    for command in re.findall(r"^    midship (.*)", (ROOT / "docs/apps.md").read_text(), re.M):
        assert midship(*re.sub(r"--(days|limit) \d+", r"--\1 4", command).split()).returncode == 0
    assert json.loads(Path("levels.json").read_text())["ids"] == ["level-7"]
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    exec(python_block("apps.md"), {})
    assert capsys.readouterr().out.startswith("won ")


def test_the_page_for_players_works_as_written(midship):
    page = (ROOT / "docs/stuck.md").read_text()
    Path("board.txt").write_text(re.search(r"(?s)```text\n(.*?)```", page)[1])
    for command in re.findall(r"^    midship (.*)", page, re.M):
        assert midship(*shlex.split(command)).returncode == 0, command
    assert (
        re.findall(r"(?s)```text\n(.*?)```", page)[1]
        in midship("play", "--board", "board.txt", "--follow", stdin="7s\n").stdout
    )


def twister(seed):
    """MT19937 by its authors' definition, which NumPy's legacy generator keeps."""
    key = [seed >> shift & 0xFFFFFFFF for shift in range(0, seed.bit_length(), 32)]
    outputs = iter(numpy.random.RandomState(key).randint(2**32, size=206, dtype="uint32").tolist())
    return lambda n: int((next(outputs) // 32 * 2**26 + next(outputs) // 64) / 2**53 * n)


def congruential(seed):
    states = itertools.accumulate(
        range(104), lambda s, _: (214013 * s + 2531011) % 2**32, initial=seed
    )
    next(states)
    return lambda n: next(states) // 65536 % 32768 % n


def test_the_shuffle_as_specified_gives_our_deals_and_the_test_values():
    page = (ROOT / "docs/formats.md").read_text()
    rows = re.findall(r"(?m)^\| (\d+) \| ([\d ]+) \| ([\w ]+) \| (\w\w) \|$", page)
    assert {"31999", "32000"} <= {seed for seed, *_ in rows}
    for seed, first_picks, first_cards, last_card in rows:
        pick = (congruential if int(seed) < 32000 else twister)(int(seed))
        picks = [pick(place + 1) for place in range(103, 0, -1)]
        cards = [rank + suit for suit in "CSHD" for rank in "A23456789TJQK"] * 2
        for place, other in zip(range(103, 0, -1), picks, strict=True):
            cards[place], cards[other] = cards[other], cards[place]
        cards.reverse()
        assert list(map(int, first_picks.split())) == picks[:3]
        assert (first_cards.split(), last_card) == (cards[:5], cards[-1])
        dealt = position_to_json(deal(int(seed)))
        assert (dealt["piles"], dealt["stock"]) == ([cards[n:36:9] for n in range(9)], cards[36:])
