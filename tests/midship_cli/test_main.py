import subprocess
import sys

import pytest

from midship_cli.main import cli
from tests.helpers import ROOT, stored_results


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


@pytest.mark.parametrize(
    ("options", "has_workers"),
    [("--count 1", False), ("--count 2", True), ("--count 1 --workers 1", True),
     ("--count 1 --budget 1000001", True)],
)  # fmt: skip
def test_only_the_smallest_solve_goes_without_workers(options, has_workers):
    assert ("midship_cli.batch.local" in loaded_by("solve", *options.split())) == has_workers
    assert stored_results("midship.db")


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
