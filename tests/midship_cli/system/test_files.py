import errno
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from midship_cli.system import files
from solver import InputError

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")


def write(path, text, fail=False):
    with files.atomic_writer(Path(path)) as stream:
        stream.write(text)
        if fail:
            raise InputError("stopped")


@on_linux
@pytest.mark.parametrize("linked", [False, True])
@pytest.mark.parametrize("folder", ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"])
def test_a_file_that_the_shell_has_open_is_never_replaced(folder, linked):
    with open("log", "wb", buffering=0) as log:
        name = f"{folder}/{log.fileno()}"
        if linked:
            os.symlink(folder, "folder")
            os.symlink(f"folder/{log.fileno()}", "inner")
            os.symlink("inner", "link")
            name = "link"
        log.write(b"before")
        with pytest.raises(InputError, match="give - for standard output"):
            write(name, "new")
    assert Path("log").read_text() == "before"


@on_linux
def test_a_pipe_and_a_loop_of_links_are_refused():
    os.symlink("loop", "loop")
    os.mkfifo("pipe")
    for name, cause in (("pipe", "not an ordinary file"), ("loop", "cannot write")):
        with pytest.raises(InputError, match=cause):
            write(name, "new")


def test_standard_output_gets_all_or_nothing(capsys):
    with pytest.raises(InputError, match="stopped"):
        write("-", "half", fail=True)
    write("-", "whole")
    assert capsys.readouterr().out == "whole"


def test_a_file_that_windows_holds_open_is_named(monkeypatch):
    def denied(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    Path("out.csv").write_text("old")
    monkeypatch.setattr(files, "_WINDOWS", True)
    monkeypatch.setattr(Path, "replace", denied)
    with pytest.raises(InputError, match=r"out\.csv: Access is denied.*open in Excel"):
        write("out.csv", "new")
    assert (os.listdir(), Path("out.csv").read_text()) == (["out.csv"], "old")


@pytest.mark.parametrize(("free", "raised"), [(0, InputError), (2**30, OSError)])
def test_the_temporary_folder_is_blamed_only_if_it_is_full(monkeypatch, free, raised):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=free))
    with pytest.raises(raised), files.scratch():
        raise OSError(errno.ENOSPC, "No space left on device")
