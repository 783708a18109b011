import doctest
import re
import shlex

import pytest

from tests.helpers import ROOT


def test_the_api_examples_run():
    outcome = doctest.testfile(str(ROOT / "docs" / "api.md"), module_relative=False)
    assert (outcome.failed, outcome.attempted > 5) == (0, True)


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readmes_commands_run(midship):
    commands = re.findall(r"^    midship (.*)", (ROOT / "README.md").read_text(), re.MULTILINE)
    assert len(commands) > 5
    for command in commands:
        result = midship(*shlex.split(re.sub(r"--count \d+", "--count 4", command), comments=True))
        assert (result.returncode, "Error" in result.stderr) == (0, False), command
