import os
import subprocess

import pytest

from tests.helpers import (
    COMMAND,
    assert_refused,
    rows_in,
    run_process,
)


def test_a_closed_pipe_is_quiet(launch, store):
    export = launch("export", "--details")
    assert export.stdout.readline() == "{\n"
    export.stdout.close()
    assert (export.stderr.read(), export.wait(timeout=30)) == ("", 141)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_output_to_a_full_disk_is_an_error(store):
    with open("/dev/full", "w") as full:
        result = subprocess.run(
            [*COMMAND, "export"], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert_refused(result, "No space left")


@pytest.mark.parametrize("command", ["games", "show 1", "export"])
def test_closed_output_is_one_line(store, command):
    result = run_process(*command.split(), preexec_fn=lambda: os.close(1))
    assert_refused(result, "standard output is closed")


def test_closed_errors_do_not_stop_the_work():
    result = run_process("solve", "--count", 1, "-v", preexec_fn=lambda: os.close(2))
    assert (result.returncode, rows_in("midship.db")) == (0, 2)
    assert run_process("show", 0, preexec_fn=lambda: os.close(2)).returncode == 2


def test_errors_that_nobody_reads_keep_their_status(launch):
    run = launch("show", 0)
    run.stderr.close()
    assert run.wait(timeout=30) == 2
