from pathlib import Path

import pytest

from midship_cli.system import machine
from tests.helpers import assert_refused


def test_a_budget_that_could_outgrow_memory(midship, monkeypatch):
    monkeypatch.setattr(machine, "usable_memory", lambda: 4 * 2**30)
    assert_refused(midship("solve", "--budget", 10**9), "4.0 GB is free")
    fewer = midship("solve", "--count", 1, "--budget", 10**8, "--workers", 2)
    assert (fewer.returncode, "Using 1 of 2 workers" in fewer.stderr) == (0, True)


@pytest.mark.parametrize("command", ["hint 1", "play 1", "show 1 --solution", "verify -"])
def test_one_deal_gets_the_memory_check_too(midship, monkeypatch, command):
    monkeypatch.setattr(machine, "usable_memory", lambda: 4 * 2**30)
    result = midship(*command.split(), "--budget", 2 * 10**9, stdin="1")
    assert (result.returncode, "4.0 GB is free" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    "names", [("max", "current"), ("limit_in_bytes", "usage_in_bytes")], ids=["v2", "v1"]
)
def test_a_containers_free_memory_leaves_out_what_is_in_use(monkeypatch, tmp_path, names):
    for name, size in zip(names, (1000, 700), strict=True):
        Path(f"memory.{name}").write_text(f"{size}\n")
    monkeypatch.setattr(machine, "_control_groups", lambda _: [tmp_path])
    assert machine.usable_memory() == 300
    Path("memory.stat").write_text("active_file 90\ninactive_file 50\n")
    assert machine.usable_memory() == 350
