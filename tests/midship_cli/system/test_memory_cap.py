import resource

import pytest

from midship_cli.system.memory_cap import LEAST_KILOBYTES
from tests.helpers import assert_refused, run_process


def run_capped(command, kilobytes, kind=resource.RLIMIT_AS, **environment):
    cap = (kilobytes * 2**10,) * 2
    return run_process(
        *command.split(), env=environment, preexec_fn=lambda: resource.setrlimit(kind, cap)
    )


@pytest.mark.parametrize("kilobytes", [40_000, LEAST_KILOBYTES - 1])
def test_a_cap_below_the_floor_is_refused_at_once(kilobytes):
    assert_refused(run_capped("hint 1", kilobytes), "`ulimit -v` is under 1500000")
    assert_refused(run_capped("hint 1", kilobytes, resource.RLIMIT_DATA), "`ulimit -d` is under")


@pytest.mark.slow
def test_the_floor_is_enough_to_compile_solve_prove_and_report(tmp_path):
    for command in (
        "solve --count 1 --budget 10 --game piles=3,depth=4,build=same-suit --workers 1",
        "prove",
        "report",
    ):
        result = run_capped(command, LEAST_KILOBYTES, MIDSHIP_CACHE=str(tmp_path / "cache"))
        assert result.returncode == 0, result.stderr
