"""From the kernel's moves, some of which carry a whole run, to the game's."""

from collections.abc import Iterator

from solver.game.moves import DRAW, FOUNDATION, STOCK, WASTE, Move
from solver.game.position import Position
from solver.kernel.board import pack_move, unpack_move

PLACES = pack_move(31, 31, 0)  # The bits of a packed move that hold its source and its target.
# Looking a move up is several times quicker than making one.
UNPACKED = [Move(*unpack_move(packed)[:2]) for packed in range(PLACES + 1)]
PACKED = {move: packed for packed, move in enumerate(UNPACKED)}


def spell_out(start: Position, trail: memoryview) -> list[Move]:
    """Turn the kernel's moves into the game's. A run goes a card at a time, unless runs move."""
    heights = [*map(len, start.piles), *[0] * (FOUNDATION + 1 - len(start.piles))]
    heights[WASTE] = len(start.waste)
    line: list[Move] = []
    for entry in trail:
        source, target, _ = move = UNPACKED[entry & PLACES]
        count = entry >> 10 & 127
        if target == STOCK:  # A redeal, which the kernel makes a card at a time.
            line += [DRAW] * (heights[WASTE] == 1)
        elif count == 1:
            line.append(move)
        elif start.rules.runs:
            line.append(Move(source, target, count))
        else:
            spare = [
                pile for pile in range(len(start.piles)) if not heights[pile] and pile != target
            ]
            line += spell_run(source, target, count, spare)
        heights[source] -= count
        heights[target] += count
    return line


def spell_run(source: int, target: int, count: int, spare: list[int]) -> Iterator[Move]:
    """Park the top of the run on an empty pile, move the rest, and fetch the top back."""
    if count == 1:
        yield UNPACKED[pack_move(source, target, 0)]
        return
    parking, *others = spare
    parked = max(1, count - 2 ** len(others))
    yield from spell_run(source, parking, parked, others)
    yield from spell_run(source, target, count - parked, others)
    yield from spell_run(parking, target, parked, others)
