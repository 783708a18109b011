import doctest
import json
import os
import re
import shlex
import sys
from pathlib import Path

import pytest

from solver import deal
from tests.helpers import ROOT, python_block, sql, write_deals


def test_the_api_examples_run():
    outcome = doctest.testfile(str(ROOT / "docs" / "api.md"), module_relative=False)
    assert (outcome.failed, outcome.attempted > 5) == (0, True)


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!http)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readmes_commands_run(midship):
    commands = re.findall(r"^    midship (.*)", (ROOT / "README.md").read_text(), re.MULTILINE)
    assert len(commands) > 5
    for command in commands:
        result = midship(*shlex.split(re.sub(r"--count \d+", "--count 4", command), comments=True))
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
        assert midship(*command.split()).returncode == 0
    assert json.loads(Path("levels.json").read_text())["ids"] == ["level-7"]
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    exec(python_block("apps.md"), {})
    assert capsys.readouterr().out.startswith("won ")
