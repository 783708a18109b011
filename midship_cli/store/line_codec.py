"""A winning line in the store: a byte for most moves, and up to three for others.

This is a stored format. A move is the character numbered by Szudzik's pairing of its source and
target, in UTF-8. Piles count from 1, and 0 is the waste as a source and a foundation as a target.
A turn of the stock takes the otherwise impossible pair (1, 1). A run of n cards adds 512 (n - 1).
"""

from collections.abc import Iterable
from contextlib import suppress

from solver import InputError, Move
from solver.game.cards import RANKS
from solver.game.moves import DRAW, FOUNDATION, WASTE
from solver.game.rules import MAX_PILES

_RUN_STEP = 512  # Above any pair.


def _pair(source: int, target: int) -> str:
    return chr(target * target + source if source < target else source * source + source + target)


_CODES = {DRAW: _pair(1, 1)} | {
    Move(source, target): _pair(source_number, target_number)
    for source_number, source in enumerate((WASTE, *range(MAX_PILES)))
    for target_number, target in enumerate((FOUNDATION, *range(MAX_PILES)))
    if source != target
}
_CODES |= {
    Move(source, target, cards): chr(ord(code) + _RUN_STEP * (cards - 1))
    for (source, target, _), code in _CODES.items()
    for cards in range(2, len(RANKS) + 1)
    if max(source, target) < MAX_PILES
}
_MOVES = {code: move for move, code in _CODES.items()}


def encode_line(line: Iterable[Move]) -> bytes:
    return "".join(map(_CODES.__getitem__, line)).encode()


def decode_line(packed: bytes | None) -> list[Move]:
    if isinstance(packed, bytes):
        with suppress(UnicodeDecodeError, KeyError):
            return [_MOVES[code] for code in packed.decode()]
    raise InputError("a stored line is missing or damaged")
