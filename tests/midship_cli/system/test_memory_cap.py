import resource
import subprocess
import sys

import pytest

from tests.helpers import assert_refused, run_process

COMMANDS = ["solve --start 900 --count 2 --workers 1", "serve", "hint 1", "report"]


def run_capped(command, megabytes):
    cap = (megabytes * 2**20,) * 2
    return run_process(
        *command.split(), input="", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, cap)
    )


@pytest.mark.slow
@pytest.mark.parametrize("megabytes", [40, 130, 220, 300])
@pytest.mark.parametrize("command", COMMANDS)
def test_too_low_a_cap_is_one_line(store, command, megabytes):
    result = run_capped(command, megabytes)
    assert_refused(result, "not enough memory")
    assert result.returncode == 1


@pytest.mark.slow
@pytest.mark.parametrize("command", COMMANDS)
def test_half_a_gigabyte_is_enough(store, command):
    result = run_capped(command, 488)
    assert result.returncode == 0, result.stderr


def test_solving_loads_no_blas_and_leaves_it_importable():
    script = (
        "import sys, solver; solver.solve(solver.deal(1), 100)\n"
        "print('scipy.linalg' in sys.modules); import scipy.linalg.cython_blas"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
