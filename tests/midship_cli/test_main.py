import subprocess
import sys

import pytest

from midship_cli.main import cli
from tests.helpers import ROOT


def test_help_loads_no_heavy_library():
    script = "import sys, midship_cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numba", "numpy", "pandas", "matplotlib", "distributed", "tqdm"} & set(loaded)


@pytest.mark.parametrize("name", cli.commands)
def test_every_command_and_option_is_documented(name):
    manual = (ROOT / "docs" / "commands.md").read_text()
    assert f"## {name}" in manual
    flags = [max(each.opts, key=len) for each in cli.commands[name].params]
    assert [flag for flag in flags if flag.startswith("--") and flag not in manual] == []


def test_a_repeated_option_keeps_its_last_value_and_says_so(midship, store):
    result = midship("export", "--db", "other.db", "--limit", 1, "--db=midship.db")
    assert result.returncode == 0
    assert result.stderr == "--db is given 2 times: using the last, 'midship.db'.\n"
    assert midship("games", "--json", "--json").stderr == ""
