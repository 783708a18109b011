import re
import subprocess
import sys

import pytest

from midship_cli.main import cli
from solver.kernel.support import zeros
from tests.helpers import ROOT, assert_refused


def loaded_by(*arguments):
    script = "import sys, midship_cli.main as m; m.exit_code(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, *arguments]
    return set(subprocess.check_output(command, text=True).splitlines()[-1].split())


def test_help_loads_no_heavy_library():
    heavy = {"numba", "numpy", "pandas", "matplotlib", "distributed", "tqdm"}
    assert not heavy & loaded_by("--help")


def test_a_hint_loads_no_other_command_and_nothing_that_only_compiling_needs():
    loaded = loaded_by("hint", "24")
    assert "midship_cli.commands.hint" in loaded
    assert not {"midship_cli.commands.solve", "numba.np.arraymath"} & loaded


def flags_in(text):
    return set(re.findall(r"--[a-z][a-z-]*", text))


@pytest.mark.parametrize("name", cli.commands)
def test_every_option_is_documented_for_its_own_command(name):
    """In the command's section, or in a group of options whose first sentence names the command."""
    parts = re.split(r"(?m)^#+ (.*)\n+", (ROOT / "docs" / "commands.md").read_text())
    sections = dict(zip(parts[1::2], parts[2::2], strict=True))
    groups = [text for title, text in sections.items() if title.startswith("Options for")]
    tables = [text for text in groups if f"`{name}`" in text.partition("\n\n")[0]]
    shared = flags_in(" ".join(re.findall(r"(?m)^\|[^|]*", "\n".join(tables))))
    params = cli.commands[name].params
    flags = flags_in(" ".join(flag for each in params for flag in each.opts + each.secondary_opts))
    assert flags - shared - flags_in(sections[name]) == set()
    assert shared <= flags


def test_a_suggested_command_names_the_store_unless_it_is_the_usual_one(midship, monkeypatch):
    solve = ("solve", "--count", 1, "--db")
    assert midship(*solve, "my deals.db").stdout.endswith("midship report --db 'my deals.db'\n")
    assert midship(*solve, "midship.db").stdout.endswith("midship report\n")
    monkeypatch.setenv("MIDSHIP_DB", "my deals.db")
    assert midship(*solve, "midship.db").stdout.endswith("midship report --db midship.db\n")
    assert midship(*solve[:-1]).stdout.endswith("midship report\n")


def test_a_lack_of_memory_is_one_line(midship, monkeypatch):
    monkeypatch.setattr("midship_cli.tabletop.setup.Setup.adviser", lambda *_: zeros("q", 2**50))
    assert_refused(midship("hint", 24), "not enough memory")
