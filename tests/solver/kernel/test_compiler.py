import os
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import psutil
import pytest

from solver import deal, solve
from solver.game.position import refereed
from solver.game.view import view_of
from solver.kernel import cache, compiler, engine
from solver.kernel.board import new_board
from solver.kernel.engine import load_engine
from solver.kernel.support import zeros
from solver.kernel.tree import new_tree
from solver.play.casual import play_casually
from solver.play.fair import plan
from solver.search.shorten import shorten
from solver.search.solving import solve_exhaustively
from tests.helpers import (
    COMMAND,
    ROOT,
    run_process,
    wait_for,
)
from tests.test_layout import MODULES, imported_under


@pytest.mark.slow
def test_a_damaged_or_unwritable_compile_cache(launch, midship):
    Path("damaged").mkdir()
    for file in (file for folder in cache.folders() for file in folder.glob("*.kernel")):
        Path("damaged", file.name).write_bytes(file.read_bytes()[:-999] + bytes(999))
    Path("a-file").touch()
    hints = [
        launch(
            "hint",
            1,
            command=[sys.executable, "-B", *COMMAND[1:]],
            env=os.environ | {"MIDSHIP_CACHE": folder},
        )
        for folder in ("damaged", "a-file/cache")
    ]
    (repaired, repair_notice), (uncached, notice) = (
        hint.communicate(timeout=170) for hint in hints
    )
    assert repaired == uncached == midship("hint", 1).stdout
    assert "Compiling" in repair_notice
    assert "Set MIDSHIP_CACHE" in notice
    assert run_process("hint", 1, env={"MIDSHIP_CACHE": "damaged"}).stderr == ""


@pytest.fixture
def sources(tmp_path):
    """A copy, which a script that runs in this folder will import."""
    return Path(shutil.copytree(ROOT / "solver", tmp_path / "solver"))


def test_the_hash_covers_all_that_the_compiler_imports(sources, monkeypatch):
    monkeypatch.setattr(cache, "__file__", str(sources / "kernel/cache.py"))
    (sources / "kernel/.#board.py").symlink_to("an editor's lock")

    def counts(file):
        before = cache.hash_sources()
        file.write_bytes(file.read_bytes() + b"#")
        return cache.hash_sources() != before

    kernel = {name for name in MODULES if name.startswith("solver.kernel")}
    for name in kernel | imported_under("solver.kernel") & {*MODULES}:
        assert counts(sources.parent / MODULES[name].relative_to(ROOT)), name
    assert not counts(sources / "play/memory.py")


def cache_name(steps="", **environment):
    """The name that a new process looks for, if it takes these steps before its first search."""
    script = (
        f"import os, sys, solver\n{steps}\nfrom solver.kernel import cache, engine\n"
        "cache.read = sys.exit; engine.load_dealer()"
    )
    command, environment = [sys.executable, "-c", script], os.environ | environment
    name = subprocess.run(command, env=environment, capture_output=True, text=True).stderr
    assert name.endswith(".kernel\n")
    return name


@pytest.mark.slow
def test_code_that_changes_under_a_process_is_cached_as_neither_old_nor_new(sources):
    edit = "open('solver/kernel/compiler.py', 'a').write('#')\n"
    undo = "os.truncate(file := 'solver/kernel/compiler.py', os.path.getsize(file) - 1)\n"
    load = "import solver.kernel.compiler\n"
    for steps in (edit, load + edit, edit + load + undo):
        assert cache_name() != cache_name(steps) != cache_name()


@pytest.mark.slow
def test_the_cache_is_named_by_numbas_switches_but_not_its_threads_or_paths():
    usual = cache_name()
    assert cache_name(NUMBA_NUM_THREADS="7", NUMBA_CACHE_DIR="elsewhere") == usual
    others = [
        cache_name(NUMBA_OPT="0"),
        cache_name(NUMBA_OPT="max"),
        cache_name(NUMBA_BOUNDSCHECK="1"),
        cache_name(NUMBA_CPU_NAME="generic"),
        cache_name("import solver.kernel.compiler; os.environ['NUMBA_LOOP_VECTORIZE'] = '0'"),
    ]
    assert len({usual, *others}) == 1 + len(others)


def test_a_damaged_file_is_not_read(monkeypatch):
    monkeypatch.setenv("MIDSHIP_CACHE", "cache")
    cache.write("name", b"code")
    assert cache.read("name") == b"code"
    sound = Path("cache/name").read_bytes()
    for damaged in (b"", sound[:-1], sound[:-1] + b"?"):
        Path("cache/name").write_bytes(damaged)
        assert cache.read("name") is None


def swap_ends(buffer, last):
    buffer[0], buffer[last] = buffer[last], buffer[0] - 1
    return len(buffer)


def test_a_compiled_buffer_is_indexed_as_in_python():
    buffer = zeros("b", 3)
    buffer[2] = -7
    compiler.teach_numba()
    kinds = map(compiler._type_of, (buffer, 2))
    result = compiler._compile(swap_ends, kinds, compiler._EntryLibrary)
    assert (result.entry_point(buffer, 2), list(buffer)) == (3, [-7, 0, -1])


class FromTheStartOnly:
    def __init__(self, buffer):
        self.buffer = buffer

    def __len__(self):
        return len(self.buffer)

    def __getitem__(self, index):
        assert index >= 0
        return self.buffer[index]

    def __setitem__(self, index, value):
        assert index >= 0
        self.buffer[index] = value


def guarded(value):
    if isinstance(value, memoryview):
        return FromTheStartOnly(value)
    if isinstance(value, tuple):
        return type(value)(*map(guarded, value))
    return (lambda *given: value(*map(guarded, given))) if callable(value) else value


@pytest.mark.parametrize("game", ["indian", "rank-and-file", "forty-and-eight"])
def test_the_kernel_never_counts_an_index_from_the_end(monkeypatch, game):
    """Only the interpreter would allow it."""
    start = deal(1, game)
    won = solve(start)
    late = refereed(start, won.solution[:-40])

    def work():
        return (
            solve(late),
            solve(start, 300),
            solve_exhaustively(start, 2000),
            shorten(start, list(won.solution)),
            plan(view_of(start), 100),
            play_casually(start),
        )

    expected = work()
    monkeypatch.setattr(engine, "INTERPRETED", guarded(engine.INTERPRETED))
    monkeypatch.setattr(engine, "play_out", guarded(engine.play_out))
    with engine.using_engine("python"):
        assert work() == expected


@pytest.mark.parametrize("wrong", [zeros("b", 999), None])
def test_a_buffer_of_the_wrong_kind_is_refused(wrong):
    with pytest.raises(TypeError, match="expected a buffer of int32"):
        load_engine().trace_best(new_board(1)._replace(trail=wrong), new_tree(1))


@pytest.mark.parametrize(("value", "interpreted"), [("", False), ("1", True)])
def test_numba_is_switched_off_only_as_numba_reads_it(value, interpreted):
    script = "from solver.kernel.engine import *; print(load_engine() == INTERPRETED)"
    environment = os.environ | {"NUMBA_DISABLE_JIT": value}
    run = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
    assert run.stdout.strip().decode() == str(interpreted)


def fake_numba(text):
    Path("numba.py").write_text(text)
    script = (
        "from solver import *\n"
        "print(solve(deal(2), 50), play_casually(deal(2)), solve(deal(3), 50))"
    )
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)


def of_version(major, minor):
    return f"__version__ = '{major}.{minor}'\nclass version_info: short = {major}, {minor}"


@pytest.mark.parametrize(
    ("numba", "reason"),
    [
        (of_version(0, 61), "this is version 0.61, and midship needs 0.62 to"),
        (of_version(1, 0), "this is version 1.0, and midship needs 0.62 to"),
        ("raise OSError('no libllvmlite\\nand more')", "no libllvmlite)"),
        ("assert False", "AssertionError)"),
    ],
)
def test_a_numba_that_cannot_be_used_gives_one_notice_and_the_same_results(numba, reason):
    run = fake_numba(numba)
    assert run.stdout == f"{solve(deal(2), 50)} {play_casually(deal(2))} {solve(deal(3), 50)}\n"
    (notice,) = run.stderr.splitlines()
    assert notice.startswith(f"Numba is unavailable ({reason}")


def test_a_lack_of_memory_is_not_blamed_on_numba():
    run = fake_numba("raise MemoryError")
    assert (run.returncode, run.stderr.splitlines()[-1]) == (1, "MemoryError")


def test_a_numba_that_fails_only_as_it_compiles_is_done_without(monkeypatch, caplog):
    monkeypatch.setattr(engine, "_numba_failed", threading.Event())
    monkeypatch.setattr(compiler, "_load", lambda *_: compiler.numba.a_private_name)
    assert engine._compiled.__wrapped__("solver", "", engine.INTERPRETED) is engine.INTERPRETED
    assert "a_private_name" in caplog.text


@pytest.mark.slow
def test_an_interrupted_compile_leaves_nothing(launch):
    run = launch("hint", 1, env=os.environ | {"MIDSHIP_CACHE": "cache"})
    assert "Compiling" in run.stderr.readline()
    wait_for(lambda: psutil.Process(run.pid).cpu_times().user > 3)
    run.send_signal(signal.SIGINT)
    assert (run.communicate(timeout=5)[1], run.returncode) == ("", -signal.SIGINT)
    assert list(Path().glob("cache/*")) == []
