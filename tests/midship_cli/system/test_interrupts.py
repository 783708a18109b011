import os
import signal
import time
from pathlib import Path

import pytest

from tests.helpers import rows_in, run_process, wait_for


@pytest.mark.parametrize("module", ["click", "solver", "pandas"])
def test_ctrl_c_while_a_library_loads(store, tmp_path, module):
    Path("sitecustomize.py").write_text(
        "import signal, sys\n"
        "def interrupt(event, details):\n"
        f"    if event == 'import' and details[0] == {module!r}:\n"
        "        signal.raise_signal(signal.SIGINT)\n"
        "sys.addaudithook(interrupt)\n"
    )
    result = run_process("report", env={"PYTHONPATH": str(tmp_path)})
    assert (result.returncode, result.stderr) == (130, "")


@pytest.mark.slow
def test_ctrl_c_held_down(launch):
    run = launch("solve", "--count", 10**8, "--log-file", "log")
    saved = wait_for(lambda: rows_in("midship.db"))
    while run.poll() is None:
        os.killpg(run.pid, signal.SIGINT)
        time.sleep(0.002)
    errors = run.communicate()[1]
    assert (run.returncode, errors.count("\n"), "carries on" in errors) == (130, 1, True)
    assert rows_in("midship.db") >= saved
