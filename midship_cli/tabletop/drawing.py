"""A position on the terminal."""

import os
import shutil
import sys
from dataclasses import dataclass

import click

from solver import Position
from solver.boards.drawn import NOT_GIVEN
from solver.game.cards import ALL_CARDS, SUIT_SYMBOLS, UNKNOWN, Card, card_name, is_red, suit_of
from solver.game.view import NotGiven
from solver.words import plural

_COLUMN = 5
_CARDS_A_LINE = 17


@dataclass(frozen=True)
class Pen:
    colour: bool = False
    symbols: bool = False
    columns: int | None = None

    @classmethod
    def for_stdout(cls) -> "Pen":
        """Plain ASCII unless the output is a terminal that can do better."""
        capable = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        unicode = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
        # Python takes the C locale for UTF-8, but someone who sets LC_ALL=C wants ASCII.
        unicode &= os.environ.get("LC_ALL") not in ("C", "POSIX")
        columns = shutil.get_terminal_size().columns if capable else None
        return cls(capable and not os.environ.get("NO_COLOR"), capable and unicode, columns)

    def card(self, card: Card) -> str:
        name = card_name(card)
        if card == UNKNOWN:
            return self.faint(name)
        if self.symbols:
            name = name[0] + SUIT_SYMBOLS[suit_of(card)]
        return click.style(name, fg="bright_red") if self.colour and is_red(card) else name

    def faint(self, text: str) -> str:
        return click.style(text, dim=True) if self.colour else text

    def hanging(self, label: str, text: str) -> str:
        """On a terminal, long text goes on beneath its own start."""
        if not self.columns:
            return label + text
        return click.wrap_text(text, self.columns, label, " " * len(label))


def draw(position: Position, pen: Pen, reveal: bool = False) -> str:
    """Revealed face-down cards are in brackets. After a redeal the stock has been seen."""
    seen = position.redeals_used and set(position.stock) != {UNKNOWN}
    listed = [pen.card(card) for card in position.stock] if reveal or seen else []
    tops = [pen.faint("--") if top is None else pen.card(top) for top in position.foundation_tops()]
    stock = plural(len(position.stock), "card")
    waste = [pen.card(card) for card in reversed(position.waste)]
    if waste:
        waste[0] = f"{waste[0]} {pen.faint('(top)')}"
    lines = [
        *[NOT_GIVEN] * isinstance(position.face_down, NotGiven),
        f"Foundations  {' '.join(tops)}     Score {position.score}/{ALL_CARDS}",
        *([f"Redeals left {position.redeals_left}"] if position.rules.redeals else []),
        f"Stock        {stock}" + (", next first:" if listed else ""),
        *_wrapped("", listed),
        *_wrapped("Waste", waste or [pen.faint("--")]),
        "",
        "".join(f"{number:>3}".ljust(_COLUMN) for number in range(1, len(position.piles) + 1)),
    ]
    for level in range(max(1, *map(len, position.piles))):
        cells = (_cell(position, pile, level, pen, reveal) for pile in range(len(position.piles)))
        lines.append(" ".join(cells))
    return "\n".join(line.rstrip() for line in lines)


def _cell(position: Position, pile: int, level: int, pen: Pen, reveal: bool) -> str:
    cards = position.piles[pile]
    if level >= len(cards):
        return "    " if level else f" {pen.faint('--')} "
    if level >= position.face_down[pile]:
        return f" {pen.card(cards[level])} "
    return f"[{pen.card(cards[level])}]" if reveal else f" {pen.card(UNKNOWN)} "


def _wrapped(label: str, words: list[str]) -> list[str]:
    return [
        f"{'' if first else label:<13}{' '.join(words[first : first + _CARDS_A_LINE])}"
        for first in range(0, len(words), _CARDS_A_LINE)
    ]
