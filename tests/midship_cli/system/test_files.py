import errno
import os
import sys
import tempfile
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
def test_an_open_descriptor_is_written_at_its_place(folder, linked):
    with open("log", "wb", buffering=0) as log:
        name = f"{folder}/{log.fileno()}"
        if linked:
            os.symlink(name, "link")
            name = "link"
        log.write(b"before ")
        with pytest.raises(InputError, match="stopped"):
            write(name, "half ", fail=True)
        write(name, "new ")
        log.write(b"after")
    assert Path("log").read_text() == "before new after"


@on_linux
def test_a_closed_descriptor_and_a_loop_of_links_are_refused():
    os.symlink("loop", "loop")
    for name in ("/dev/fd/987", "loop"):
        with pytest.raises(InputError, match="cannot write"):
            write(name, "new")


def test_a_file_that_windows_holds_open_is_named(monkeypatch):
    def denied(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    Path("out.csv").write_text("old")
    monkeypatch.setattr(files, "_WINDOWS", True)
    monkeypatch.setattr(Path, "replace", denied)
    with pytest.raises(InputError, match=r"out\.csv: Access is denied.*open in Excel"):
        write("out.csv", "new")
    assert (os.listdir(), Path("out.csv").read_text()) == (["out.csv"], "old")


def test_trying_a_folder_needs_no_tempfile_and_leaves_nothing(monkeypatch):
    monkeypatch.delattr(tempfile, "TemporaryFile")
    files.check_writable(Path("new.log"))
    files.check_writable(Path("new/folder"), is_folder=True)
    assert os.listdir() == []
    with pytest.raises(InputError, match="cannot write"):
        files.check_writable(Path("no/new.log"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_character_may_straddle_two_chunks(encoding):
    text = "\u2660" * 100_000
    Path("long.txt").write_text(text, encoding=encoding)
    assert "".join(files.read_chunks("long.txt")) == text


@pytest.mark.parametrize(("free", "raised"), [(0, InputError), (2**30, OSError)])
def test_the_temporary_folder_is_blamed_only_if_it_is_full(monkeypatch, free, raised):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=free))
    with pytest.raises(raised), files.scratch():
        raise OSError(errno.ENOSPC, "No space left on device")
