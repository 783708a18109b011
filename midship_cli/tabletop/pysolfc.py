"""How to open one of our numbered deals in PySolFC, and follow a line there."""

from solver import GAMES, Rules
from solver.words import shell_line

# PySolFC 3.6.1's names for the games that it lays out as we do. The tests hold each to its cards.
NAMES = {name: rules.title for name, rules in GAMES.items()} | {"midshipman-alternate": "Maria"}
_ONLY_FACE_UP = {"midshipman-alternate"}

FOLLOWING_A_LINE = (
    "There, switch Auto deal off and skip the game's first d: that card is already turned."
)


def how_to_open(rules: Rules, seed: int) -> str | None:
    if rules.name not in NAMES:
        return None
    difference = ", with every card face up" if rules.name in _ONLY_FACE_UP else ""
    game = shell_line([NAMES[rules.name]])
    return f"In PySolFC{difference}: pysol.py --game={game} --deal={seed}"
