import pytest

from midship_cli.tabletop.drawing import Pen, draw
from solver import deal


@pytest.mark.parametrize(
    ("variables", "colour", "symbols"),
    [({}, True, True), ({"NO_COLOR": "1"}, False, True), ({"LC_ALL": "C"}, True, False)],
)
def test_terminals(monkeypatch, variables, colour, symbols):
    monkeypatch.setattr("os.environ", variables)
    monkeypatch.setattr(
        "sys.stdout", type("Terminal", (), {"isatty": lambda _: True, "encoding": "utf-8"})()
    )
    drawn = draw(deal(1), Pen.for_stdout())
    assert ("\x1b[" in drawn, "♦" in drawn) == (colour, symbols)
