"""Numbers and tables as people read them."""

import math
from collections.abc import Callable, Sequence

PROOF_NAMES = {
    "exhaustive": "exhaustive search",
    "room": "the room formula",
    "lifting": "the lifting formula",
}


def percent(share: float, rounding: Callable[[float], int] = round) -> str:
    """With enough decimals that only all is 100% and only none is 0%."""
    if share in (0, 1):
        return f"{share:.0%}"
    nearest_end = min(share, 1 - share)
    decimals = max(1, min(7, math.ceil(round(-math.log10(nearest_end), 6)) - 1))
    scale = 10**decimals
    return f"{rounding(round(100 * share * scale, 6)) / scale:.{decimals}f}%"


def interval(ends: Sequence[float]) -> str:
    """Rounded outward, so that it never looks narrower than it is."""
    return f"{percent(ends[0], math.floor)} to {percent(ends[1], math.ceil)}"


def p_value(value: float) -> str:
    return "< 0.001" if value < 0.001 else f"{value:.3f}"


def points(difference: float) -> str:
    """A difference between two rates, in percentage points and with its sign."""
    return f"{round(100 * difference, 1) + 0:+.1f}"


def capitalised(sentence: str) -> str:
    """A user's function keeps its spelling."""
    return sentence if ":" in sentence.split()[0] else sentence[0].upper() + sentence[1:]


def markdown_table(rows: Sequence[Sequence[str]]) -> str:
    header, *body = rows
    rule = [":--", *["--:"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *body))


def span(figures: list[str]) -> str:
    """From the first to the last, or just one if they are the same."""
    return " to ".join(dict.fromkeys(figures[:1] + figures[-1:]))
