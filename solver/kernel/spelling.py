"""From the kernel's moves, some of which carry a whole run, to the game's."""

from collections.abc import Iterator

from solver.game.moves import Move
from solver.game.position import Position
from solver.kernel.board import unpack_move


def spell_out(start: Position, trail: memoryview) -> list[Move]:
    """Turn the kernel's moves into the game's, one card at a time."""
    heights = dict(enumerate(map(len, start.piles)))
    line: list[Move] = []
    for entry in trail:
        source, target, count = unpack_move(entry)
        if count == 1:
            line.append(Move(source, target))
        else:
            spare = [pile for pile, height in heights.items() if not height and pile != target]
            line += _move_run(source, target, count, spare)
        if source in heights:
            heights[source] -= count
        if target in heights:
            heights[target] += count
    return line


def _move_run(source: int, target: int, count: int, spare: list[int]) -> Iterator[Move]:
    """Park the top of the run on an empty pile, move the rest, and fetch the top back."""
    if count == 1:
        yield Move(source, target)
        return
    parking, *others = spare
    parked = max(1, count - 2 ** len(others))
    yield from _move_run(source, parking, parked, others)
    yield from _move_run(source, target, count - parked, others)
    yield from _move_run(parking, target, parked, others)
