import itertools
import json
import os
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from reports.render.folder import MANIFEST, replace_files
from solver import InputError
from tests.helpers import assert_refused

OUT = Path("out")
FIRST = {"index.html": b"first", "results.csv": b"1", "effort.png": b"chart"}
SECOND = {"index.html": b"second", "results.csv": b"2", "new.txt": b"new"}


def held():
    return {path.name: path.read_bytes() for path in OUT.iterdir() if path.name != MANIFEST}


@pytest.fixture
def one_deal(midship, no_charts):
    assert midship("solve", "--count", 1, "--budget", 1, "--game", "indian").returncode == 0


def test_only_the_last_reports_files_go():
    replace_files(OUT, FIRST | {"edited.png": b"chart"})
    mine = {"notes.txt": b"mine", "outcomes.png": b"mine", "edited.png": b"mine"}
    for name, data in mine.items():
        (OUT / name).write_bytes(data)
    replace_files(OUT, SECOND)
    assert held() == SECOND | mine


@pytest.mark.parametrize("name", [*SECOND, MANIFEST])
@pytest.mark.parametrize("earlier", [None, FIRST])
def test_a_users_file_stops_everything(name, earlier):
    OUT.mkdir()
    if earlier:
        replace_files(OUT, earlier)
    (OUT / name).write_text("mine")
    before = held()
    with pytest.raises(InputError, match=name):
        replace_files(OUT, SECOND)
    assert (held(), (OUT / name).read_text()) == (before, "mine")


@pytest.mark.parametrize("target", ["kept.html", "nowhere", "."])
def test_a_link_is_the_users(target):
    replace_files(OUT, FIRST)
    (OUT / "index.html").rename(OUT / "kept.html")
    (OUT / "index.html").symlink_to(target)
    with pytest.raises(InputError, match=r"index\.html"):
        replace_files(OUT, SECOND)
    assert (OUT / "index.html").is_symlink()


def test_a_kill_at_any_step_is_mended_by_the_next_report(monkeypatch):
    for last_step in itertools.count():
        shutil.rmtree(OUT, ignore_errors=True)
        replace_files(OUT, FIRST)
        steps = iter(range(last_step))

        def mortal(action, steps=steps):
            def act(*arguments, **options):
                if next(steps, None) is None:
                    raise SystemExit
                return action(*arguments, **options)

            return act

        with monkeypatch.context() as patch:
            patch.setattr(shutil, "rmtree", lambda *_, **__: None)  # A kill tidies nothing.
            for name in ("replace", "unlink"):
                patch.setattr(Path, name, mortal(getattr(Path, name)))
            try:
                replace_files(OUT, SECOND)
                break
            except SystemExit:
                pass
        replace_files(OUT, {"index.html": b"third"})
        assert held() == {"index.html": b"third"}
    assert last_step > len(SECOND) + 2


@pytest.mark.usefixtures("one_deal")
def test_a_file_that_excel_holds_is_named_before_any_change(midship, monkeypatch):
    def rename(path, _):
        if path.name == "results.csv":
            raise PermissionError(13, "Access is denied", str(path))

    replace_files(OUT, FIRST)
    monkeypatch.setattr(Path, "rename", rename)
    monkeypatch.setattr("midship_cli.system.files._WINDOWS", True)
    refused = midship("report", "--out", OUT)
    assert_refused(refused, "results.csv: Access is denied. If it is open in Excel")
    assert held() == FIRST


@pytest.mark.usefixtures("one_deal")
def test_the_command_refuses_in_one_line(midship):
    Path("index.html").write_text("mine")
    assert_refused(midship("report", "--out", "."), "index.html was not written by a report")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@pytest.mark.usefixtures("one_deal")
@pytest.mark.parametrize("flags", [[], ["--json"], ["--markdown"]])
def test_names_that_are_not_utf_8(midship, flags):
    store, out = os.fsdecode(b"caf\xe9's.db"), os.fsdecode(b"\xff\xfe")
    Path("midship.db").rename(store)
    assert midship("report", "--db", store, "--out", out, *flags).returncode == 0
    command = json.loads(Path(out, "summary.json").read_text())["games"]["indian"]["retry_command"]
    assert {"caf?'s.db", "??/undecided-indian.txt"} <= set(shlex.split(command))
