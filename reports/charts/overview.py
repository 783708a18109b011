"""The first chart: every game, side by side on the three questions."""

from collections.abc import Iterator
from typing import Any

from reports.charts.style import (
    CHARACTERS,
    FAINT,
    LINE,
    MARGIN,
    PALE,
    WIDTH,
    Chart,
    Sheet,
    colours_of,
    short_number,
    wrapped,
)
from reports.standings import Standing, main_samples, positions, standings
from reports.titles import player_in_words
from reports.words import percent

_GAP = 0.12
_BAR = (WIDTH - 2 * MARGIN - 2 * _GAP) / 3
_THICKNESS = 0.09
_QUESTIONS = (
    ("Can it be won?", "proved winnable,", "knowing every card"),
    ("Won in fair play?", "one try each,", "without peeking"),
    ("Hard to solve?", "positions searched,", "in a typical deal"),
)


def draw(summary: dict[str, Any]) -> Iterator[Chart]:
    if not (games := standings(summary)):
        return
    sheet, colours = Sheet(""), colours_of(summary["titles"])
    for column, (question, *notes) in enumerate(_QUESTIONS):
        sheet.write(_left(column), sheet.height, question, weight="bold")
        for line, note in enumerate(notes, 1):
            sheet.write(_left(column), sheet.height + line * LINE, note, size=8.5, color=FAINT)
    sheet.height = top = sheet.height + 3.3 * LINE
    longest = max((game.search.value for game in games if game.search), default=1)
    bars = [bar for game in games for bar in _row(sheet, game, colours[game.game], longest)]
    axes = sheet.axes(0, top, WIDTH, sheet.height - top)
    lefts, levels, widths, fills = zip(*bars, strict=True)
    axes.barh(levels, widths, _THICKNESS, lefts, color=fills)
    axes.set(xlim=(0, WIDTH), ylim=(sheet.height, top))
    axes.set_axis_off()
    sheet.title = "The games side by side"
    yield sheet.finish("overview", _caption(summary, games), "; ".join(map(_alt, games)))


def _left(column: int) -> float:
    return MARGIN + column * (_BAR + _GAP)


def _row(
    sheet: Sheet, game: Standing, colour: str, longest: float
) -> list[tuple[float, float, float, str]]:
    """It writes the row's words, and returns its bars: left, level, width and colour."""
    bars = []
    sheet.height += 0.04
    for line in wrapped(game.title, CHARACTERS - 6):
        sheet.write(MARGIN, sheet.height, line, weight="bold")
        sheet.height += LINE
    level = sheet.height + LINE + _THICKNESS / 2 + 0.01
    for column, estimate in enumerate((game.winnable, game.fair, game.search)):
        left = _left(column)
        if estimate is None:
            sheet.write(left, sheet.height, "not measured", size=8.5, color=FAINT)
            continue
        if column < 2:
            sheet.write(left, sheet.height, percent(estimate.value))
            deals = f"of {_brief(estimate.deals)}"
            sheet.write(left + _BAR, sheet.height, deals, size=8.5, ha="right", color=FAINT)
            bars += [(left, level, _BAR, PALE), (left, level, _BAR * estimate.value, colour)]
        else:
            sheet.write(left, sheet.height, positions(estimate))
            bars.append((left, level, max(0.01, _BAR * estimate.value / longest), colour))
    sheet.height += LINE + _THICKNESS + 0.08
    return bars


def _brief(count: int) -> str:
    return f"{count:,}" if count < 100_000 else short_number(float(f"{count:.3g}"))


def _caption(summary: dict[str, Any], games: list[Standing]) -> str:
    sentences = ["Winnable is not a player's odds."] if summary["games"] else []
    if played := main_samples(summary):
        sentences.append(f"Fair play is by {player_in_words(played[0], summary)}.")
    else:
        sentences.append("To measure fair play, run midship simulate.")
    if any(game.winnable and game.winnable.high - game.winnable.value > 0.1 for game in games):
        sentences.append("Undecided deals may be winnable too: the intervals are below.")
    return " ".join(sentences)


def _alt(game: Standing) -> str:
    parts = (
        game.winnable and f"{percent(game.winnable.value)} proved winnable",
        game.fair and f"{percent(game.fair.value)} won without peeking",
        game.search and f"{positions(game.search)} positions to solve",
    )
    return f"{game.title}: {', '.join(filter(None, parts))}"
