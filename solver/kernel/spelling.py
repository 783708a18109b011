"""From the kernel's moves, some of which carry a whole run, to the game's."""

import functools
from collections.abc import Iterable

from solver.game.moves import DRAW, FOUNDATION, STOCK, WASTE, Move
from solver.game.position import Position
from solver.kernel.board import pack_move, unpack_move

PLACES = pack_move(31, 31, 0)  # The bits of a packed move that hold its source and its target.
# Looking a move up is several times quicker than making one.
UNPACKED = [Move(*unpack_move(packed)[:2]) for packed in range(PLACES + 1)]
PACKED = {move: packed for packed, move in enumerate(UNPACKED)}
_PACKED_MOVE = pack_move(31, 31, 127)
_SINGLES = {pack_move(*move): (move, *move[:2]) for move in UNPACKED if move.target != STOCK}


def spell_out(start: Position, trail: Iterable[int]) -> list[Move]:
    """Turn the kernel's moves into the game's. A run goes a card at a time, unless runs move."""
    piles = range(len(start.piles))
    heights = [*map(len, start.piles), *[0] * (FOUNDATION + 1 - len(piles))]
    heights[WASTE] = len(start.waste)
    line: list[Move] = []
    for entry in trail:
        if single := _SINGLES.get(entry & _PACKED_MOVE):
            move, source, target = single
            line.append(move)
            heights[source] -= 1
            heights[target] += 1
            continue
        source, target, count = unpack_move(entry)
        if target == STOCK:  # A redeal, which the kernel makes a card at a time.
            line += [DRAW] * (heights[WASTE] == 1)
        elif start.rules.runs:
            line.append(Move(source, target, count))
        else:
            spare = [pile for pile in piles if not heights[pile] and pile != target]
            line += spell_run(source, target, count, *spare)
        heights[source] -= count
        heights[target] += count
    return line


@functools.lru_cache(maxsize=4096)
def spell_run(source: int, target: int, count: int, *spare: int) -> tuple[Move, ...]:
    """Park the top of the run on an empty pile, move the rest, and fetch the top back."""
    if count == 1:
        return (Move(source, target),)
    parking, *others = spare
    parked = max(1, count - 2 ** len(others))
    return (
        spell_run(source, parking, parked, *others)
        + spell_run(source, target, count - parked, *others)
        + spell_run(parking, target, parked, *others)
    )
