"""Files that released versions wrote. Never regenerate them."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from tests.helpers import DATA, RELEASED, stored_results


def assert_holds(now, then):
    """Everything that was there still is. New keys may have joined it."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_holds(now[key], value)
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_holds(*pair)
    else:
        assert now == (pytest.approx(then) if isinstance(then, float) else then)


@pytest.fixture(params=["read-only", "written to"])
def released(request, midship, make_read_only):
    shutil.copy(RELEASED / "store.db", "midship.db")
    if request.param == "read-only":
        make_read_only("midship.db")
    else:
        assert "\n0 new" in midship("solve", "--count", 3).stdout
    before = Path("midship.db").read_bytes()
    yield
    assert stored_results("midship.db") == stored_results(RELEASED / "store.db")
    assert Path("midship.db").read_bytes() == before


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("details", "--details"),
        ("fair-won", "--fair-won"),
        ("house-rules", "--details --game piles=8,depth=4,face_down=1,build=any-suit"),
    ],
)
def test_the_store_gives_the_same_exports(midship, released, name, flags):
    file = RELEASED / f"export-{name}.json"
    assert midship("export", *flags.split()).stdout == file.read_text()
    assert midship("verify", file).returncode == 0


def test_the_store_gives_the_same_figures(midship, released, monkeypatch):
    monkeypatch.setattr("reports.charts.draw_all", lambda *_: [])
    assert "Verified 9 deals" in midship("verify").stdout
    now = json.loads(midship("report", "--json").stdout)
    then = json.loads((RELEASED / "summary.json").read_text())
    assert (then["games"]["forty-thieves"]["lost"], then["fair_play"][0]["deals"]) == (1, 3)
    assert_holds(now, {key: then[key] for key in then.keys() - {"findings", "warnings"}})
    tables = (folder / "results.csv" for folder in (Path("midship-report"), RELEASED))
    assert_holds(*(list(csv.DictReader(file.read_text().splitlines())) for file in tables))


def test_the_first_formats_still_open(midship):
    shutil.copy(DATA / "store-1.db", "midship.db")
    assert "Verified 6 deals" in midship("verify").stdout
    assert "Verified 3 deals" in midship("verify", DATA / "export-1.json").stdout
    released = json.loads((DATA / "export-1.json").read_text())
    assert json.loads(midship("export", "--details").stdout)["deals"] == released["deals"]
