import inspect
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from solver.kernel.compiler import _cache_roots, _fingerprint, _sources
from solver.kernel.support import INLINED
from tests.helpers import (
    COMMAND,
    run_process,
    wait_for,
)


@pytest.mark.slow
def test_a_damaged_or_unwritable_compile_cache(launch, midship):
    sound = next(root for root in _cache_roots() if (root / _fingerprint()).exists())
    shutil.copytree(sound / _fingerprint(), Path("damaged", _fingerprint()))
    for file in Path("damaged").rglob("*.nbc"):
        file.write_bytes(file.read_bytes()[:-999] + bytes(999))
    Path("a-file").touch()
    hints = [
        launch(
            "hint",
            1,
            command=[sys.executable, "-B", *COMMAND[1:]],
            env=os.environ | {"MIDSHIP_CACHE": cache},
        )
        for cache in ("damaged", "a-file/cache")
    ]
    (repaired, repair_notice), (uncached, notice) = (
        hint.communicate(timeout=170) for hint in hints
    )
    assert repaired == uncached == midship("hint", 1).stdout
    assert "Compiling" in repair_notice
    assert "Set MIDSHIP_CACHE" in notice
    assert run_process("hint", 1, env={"MIDSHIP_CACHE": "damaged"}).stderr == ""


def test_the_cache_is_named_by_everything_that_is_compiled():
    sources = _sources()
    assert {Path(inspect.getfile(function)) for function in INLINED} <= sources
    assert {"cards.py", "moves.py", "rules.py"} <= {source.name for source in sources}
    assert "hints.py" not in {source.name for source in sources}


@pytest.mark.parametrize(("value", "interpreted"), [("", False), ("1", True)])
def test_numba_is_switched_off_only_as_numba_reads_it(value, interpreted):
    script = "from solver.kernel.engine import *; print(load_engine() is INTERPRETED)"
    environment = os.environ | {"NUMBA_DISABLE_JIT": value}
    run = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
    assert run.stdout.strip().decode() == str(interpreted)


@pytest.mark.slow
def test_an_interrupted_compile_leaves_nothing(launch):
    run = launch("hint", 1, env=os.environ | {"MIDSHIP_CACHE": "cache"})
    assert "Compiling" in run.stderr.readline()
    wait_for(lambda: psutil.Process(run.pid).cpu_times().user > 3)
    run.send_signal(signal.SIGINT)
    assert (run.communicate(timeout=5)[1], run.returncode) == ("", -signal.SIGINT)
    assert list(Path("cache").iterdir()) == []
