"""A position as a short string of bytes. Stores keep own deals so, which makes it a format.

It is rows with 0xFF between them: the foundations' heights, the face-down counts, the stock, the
waste, and each pile. A card is its number. Any redeals that have been used follow the foundations.
The row of face-down counts is empty if the board did not give them.
"""

from solver.game.position import Position
from solver.game.rules import Rules
from solver.game.view import NotGiven

_BETWEEN_ROWS = b"\xff"


def pack(position: Position) -> bytes:
    _, piles, face_down, stock, waste, foundations, redeals = position
    face_down = () if isinstance(face_down, NotGiven) else face_down
    foundations += (redeals,) * (redeals > 0)
    return _BETWEEN_ROWS.join(map(bytes, (foundations, face_down, stock, waste, *piles)))


def pack_cards(position: Position) -> bytes:
    """The same for positions with the same moves. A face-down card can stop only a run."""
    return pack(position) if position.rules.runs else without_face_down(pack(position))


def without_face_down(packed: bytes) -> bytes:
    foundations, _, rest = packed.partition(_BETWEEN_ROWS)
    return _BETWEEN_ROWS.join([foundations, b"", rest.partition(_BETWEEN_ROWS)[2]])


def unpack(rules: Rules, packed: bytes) -> Position:
    """It is not checked. Too few rows raise ValueError."""
    foundations, face_down, stock, waste, *piles = map(tuple, packed.split(_BETWEEN_ROWS))
    face_down = face_down or NotGiven((0,) * len(piles))
    return Position(
        rules, tuple(piles), face_down, stock, waste, foundations[:8], *foundations[8:9]
    )
