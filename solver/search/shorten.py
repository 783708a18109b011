"""Cut loops and pointless pile moves out of a winning line. The caller replays the result."""

from array import array
from collections.abc import Sequence
from itertools import chain

from solver.game.cards import ALL_CARDS
from solver.game.moves import DRAW, FOUNDATION, STOCK, WASTE, Move
from solver.game.position import Position, positions_along, without_loops
from solver.kernel import trim
from solver.kernel.board import accepts_of
from solver.kernel.engine import load_engine
from solver.kernel.spelling import PACKED, PLACES, UNPACKED


def shorten(start: Position, line: Sequence[Move]) -> list[Move]:
    """The line must win. It is not checked here, and a faulty one gives a faulty result."""
    if not (start.rules.runs or start.redeals_left):
        return _trimmed(start, line)
    # The kernel trims only moves of one card within one pass, so it gets the end of the line.
    history = [start, *positions_along(start, line)]
    steps = enumerate(zip(history, line, strict=False), 1)
    beyond = (n for n, (at, move) in steps if move.cards > 1 or (move == DRAW and not at.stock))
    cut = max(beyond, default=0)
    return without_loops(start, line[:cut]) + _trimmed(history[cut], line[cut:])


def _trimmed(start: Position, line: Sequence[Move]) -> list[Move]:
    trimmer = trim.new_trimmer(len(line), accepts_of(start.rules.build))
    rows = dict(enumerate(start.piles))  # Each place in turn, with its bottom card first.
    rows |= {WASTE: start.waste, STOCK: start.stock[::-1], FOUNDATION: tuple(start.cards_home())}
    places = b"".join([bytes([place]) * len(faces) for place, faces in rows.items()])
    trimmer.faces[:ALL_CARDS] = array("b", bytes(chain(*rows.values())))
    trimmer.places[:ALL_CARDS] = array("b", places)
    trimmer.steps[: len(line)] = array("i", map(PACKED.__getitem__, line))
    length = load_engine().trim_line(trimmer, len(start.piles), len(line))
    return [UNPACKED[step & PLACES] for step in trimmer.steps[:length]]
