"""`show --html`: a page that steps through a line. It gets every position, and knows no rule."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

import jinja2

from midship_cli.tabletop import narration
from midship_cli.tabletop.drawing import Pen
from solver import DRAW, FOUNDATION, UNKNOWN, WASTE, Hint, Move, Outcome, Position, replay
from solver.game.cards import SUIT_SYMBOLS, Card, card_name, suit_of
from solver.game.position import positions_along

# By place: the cards that are drawn there, bottom first. A face-down one begins with `#`.
Layout: TypeAlias = dict[str, str]

_WASTE_SHOWN = 5


class _PagePen(Pen):
    def card(self, card: Card) -> str:
        if card == UNKNOWN:
            return "?"
        return card_name(card)[0].replace("T", "10") + SUIT_SYMBOLS[suit_of(card)]


_PEN = _PagePen()


def page(title: str, start: Position, hint: Hint, step: int, reveal: bool) -> str:
    """It opens after move `step` of the hint's line."""
    notes, needed = [narration.verdict(start, hint)], []
    if hint.unknown and hint.plan:
        notes.append(narration.card_to_type(start, hint.plan))
    elif hint.outcome is not Outcome.WON:
        notes.append(narration.best_effort(hint))
    if hint.outcome is Outcome.LOST:
        notes.append("What follows is an illustration, and not the proof.")
        needed = narration.cards_needed(replay(start, hint.line), _PEN)
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("midship_cli.tabletop"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment.get_template("page.html").render(
        title=title,
        rules=narration.rules_of_play(start.rules),
        notes=notes,
        needed=needed,
        piles=len(start.piles),
        steps=list(_steps(start, hint.line, reveal)),
        opening=step,
    )


def _steps(start: Position, line: Sequence[Move], reveal: bool) -> Iterator[dict[str, object]]:
    """The first has the whole layout, and each other has the places that its move changes."""
    before, shown = start, _layout(start, reveal)
    yield {"layout": shown}
    for move, after in zip(line, positions_along(start, line), strict=True):
        layout, words = _layout(after, reveal), narration.describe(before, move, _PEN)
        source, target = _ends(before, move, after)
        if source == "stock" and after.waste[-1] != UNKNOWN:
            words += f": {_PEN.card(after.waste[-1])}"
        changed = {place: cards for place, cards in layout.items() if cards != shown[place]}
        yield {"layout": changed, "words": words, "from": source, "to": target, "cards": move.cards}
        before, shown = after, layout


def _ends(before: Position, move: Move, after: Position) -> tuple[str, str]:
    if move == DRAW:
        return ("stock", "waste") if before.stock else ("waste", "stock")
    source = "waste" if move.source == WASTE else f"pile{move.source + 1}"
    if move.target != FOUNDATION:
        return source, f"pile{move.target + 1}"
    return source, f"home{before.foundation_for(before.cards_at(move.source)[-1])}"


def _layout(position: Position, reveal: bool) -> Layout:
    def row(cards: Sequence[Card], face_down: int = 0) -> str:
        hidden = ["#" + _PEN.card(card) * reveal for card in cards[:face_down]]
        return " ".join([*hidden, *map(_PEN.card, cards[face_down:])])

    piles = zip(position.piles, position.face_down, strict=True)
    tops = ([] if top is None else [top] for top in position.foundation_tops())
    redeals = f", redeals left {position.redeals_left}" * bool(position.rules.redeals)
    return {
        **{f"pile{number}": row(*pile) for number, pile in enumerate(piles, 1)},
        **{f"home{number}": row(top) for number, top in enumerate(tops)},
        "stock": row(position.stock[:1], 1),
        "waste": row(position.waste[-_WASTE_SHOWN:]),
        "counts": f"Stock {len(position.stock)}, waste {len(position.waste)}{redeals}",
        "score": f"{position.score} of 104 home",
    }
