"""A position as a short string of bytes. Stores keep own deals so, which makes it a format.

It is rows with 0xFF between them: the foundations' heights, the face-down counts, the stock, the
waste, and each pile. A card is its number. Any redeals that have been used follow the foundations.
"""

from solver.game.position import Position
from solver.game.rules import Rules

_BETWEEN_ROWS = b"\xff"


def pack(position: Position) -> bytes:
    _, piles, face_down, stock, waste, foundations, redeals = position
    foundations += (redeals,) * (redeals > 0)
    return _BETWEEN_ROWS.join(map(bytes, (foundations, face_down, stock, waste, *piles)))


def pack_cards(position: Position) -> bytes:
    """The same for positions with the same moves. A face-down card can stop only a run."""
    return pack(position if position.rules.runs else position._replace(face_down=()))


def unpack(rules: Rules, packed: bytes) -> Position:
    """It is not checked. Too few rows raise ValueError."""
    foundations, face_down, stock, waste, *piles = map(tuple, packed.split(_BETWEEN_ROWS))
    return Position(
        rules, tuple(piles), face_down, stock, waste, foundations[:8], *foundations[8:9]
    )
