"""Cards are small integers, rank * 4 + suit. The two copies of a card are equal."""

import functools
from typing import TypeAlias

from solver.errors import InputError, quoted

Card: TypeAlias = int

RANKS = "A23456789TJQK"
SUITS = "CSHD"  # Black suits first, so suit // 2 is the colour.
SUIT_SYMBOLS = "♣♠♥♦"
KING = 12
FACES = 52
ALL_CARDS = 2 * FACES
UNKNOWN: Card = FACES  # Stands in for a card that the player has not seen.
UNKNOWN_NAME = "##"

_NAMES = [rank + suit for rank in RANKS for suit in SUITS] + [UNKNOWN_NAME]
_NUMBERED = [f"{rank}{suit}" for rank in range(1, len(RANKS) + 1) for suit in SUITS]
_BY_NAME = {name: card for names in (_NAMES, _NUMBERED) for card, name in enumerate(names)}
_BY_NAME["??"] = UNKNOWN
# Phones add a variation selector after a suit symbol.
_PLAIN_SUITS = str.maketrans(SUIT_SYMBOLS + "♧♤♡♢", SUITS * 2, "\ufe0e\ufe0f")


def make_card(rank: int, suit: int) -> Card:
    return rank * 4 + suit


def rank_of(card: Card) -> int:
    """0 for an Ace, up to 12 for a King."""
    return card // 4


def suit_of(card: Card) -> int:
    return card % 4


def is_red(card: Card) -> bool:
    return suit_of(card) >= 2


def card_name(card: Card) -> str:
    return _NAMES[card]


@functools.lru_cache(maxsize=1024)
def parse_card(text: str) -> Card:
    """Read `TH`, `10h`, `10♥`, or any rank as a number: `1S`. `##` and `??` are UNKNOWN."""
    name = text.strip().translate(_PLAIN_SUITS).upper()
    if name not in _BY_NAME:
        raise InputError(f"{quoted(text)} is not a card: write a rank and a suit, as in 7C or 10H")
    return _BY_NAME[name]
