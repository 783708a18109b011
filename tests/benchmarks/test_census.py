"""`make census`, on two deals of each game."""

from pathlib import Path

import click
import pytest

from benchmarks import census


def test_a_deal_that_is_not_won_must_be_in_one_file(midship, monkeypatch, capsys):
    def in_process(command, *arguments):
        budget = ("--budget", 967) * (command == "solve")  # Too few for Midshipman seed 1.
        assert midship(command, *arguments, *budget).returncode == 0

    def table():
        census.main.callback(count=2, db=Path("census.db"), files=Path("files"))
        return capsys.readouterr().out

    monkeypatch.setattr(census, "_midship", in_process)
    Path("files").mkdir()
    with pytest.raises(click.ClickException, match="midshipman: no file has 1"):
        table()

    undecided = Path("files/midshipman-undecided.txt")
    undecided.write_text("1\n")
    assert "| midshipman | 1 | 1 | 0 | 1 |" in table()
    undecided.write_text("1\n2\n")
    with pytest.raises(click.ClickException, match="deny the wins of 2"):
        table()

    midship("solve", "--count", 1)
    midship("export", "--details", "-o", "files/midshipman-won.json")
    with pytest.raises(click.ClickException, match="repeats seed 1"):
        table()
    undecided.write_text("")
    assert "| midshipman | 1 | 2 | 0 | 0 |" in (printed := table())
    assert "| indian | 2 | 2 | 0 | 0 |" in printed

    Path("files/midshipman-won.json").rename("files/midshipman-lost.json")
    with pytest.raises(click.ClickException, match="does not hold what its name says"):
        table()
