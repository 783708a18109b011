"""`show --html`: a page that steps through a line. It gets every position, and knows no rule."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeAlias

import jinja2

from midship_cli.tabletop import narration
from midship_cli.tabletop.drawing import Pen, draw
from midship_cli.tabletop.endings import ending
from midship_cli.tabletop.setup import Setup
from midship_cli.tabletop.steps import Step, in_words, numbers_of, steps_of
from solver import FOUNDATION, GAMES, UNKNOWN, WASTE, Hint, Outcome, Position
from solver.game.cards import SUIT_SYMBOLS, Card, card_name, suit_of
from solver.game.position import positions_along
from solver.words import capitalised

# By place: the cards that are drawn there, bottom first. A face-down one begins with `#`.
Layout: TypeAlias = dict[str, str]

_WASTE_SHOWN = 5


class _PagePen(Pen):
    def card(self, card: Card) -> str:
        if card == UNKNOWN:
            return "?"
        return card_name(card)[0].replace("T", "10") + SUIT_SYMBOLS[suit_of(card)]


_PEN = _PagePen()


def page(setup: Setup, hint: Hint, opening: int, reveal: bool, file_name: str) -> str:
    """Unless its address says otherwise, it opens after move `opening` of the hint's line."""
    start, line = setup.record.position, hint.line
    history = [start, *positions_along(start, line)]
    moves = [Step(made, [move], history[made : made + 2]) for made, move in enumerate(line)]
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("midship_cli.tabletop"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment.get_template("page.html").render(
        game=start.rules.title if start.rules.name in GAMES else "House rules",
        setup=setup,
        rules=start.rules,
        hint=hint,
        verdict=narration.verdict(start, hint),
        cards_stay_home=narration.needs_cards_to_stay_home(start, hint),
        ending=ending(setup, hint, "show", html=file_name),
        needed=narration.cards_needed(history[-1], _PEN) if hint.outcome is Outcome.LOST else [],
        drawing=draw(start, Pen(), reveal),
        layouts=list(_changes(history, reveal)),
        moves=list(map(_marked, moves)),
        steps=list(map(_marked, steps_of(start, line))),
        opening=opening,
    )


def _changes(history: Sequence[Position], reveal: bool) -> Iterator[Layout]:
    """The first is the whole layout, and each other has the places that its move changes."""
    shown: Layout = {}
    for layout in (_layout(position, reveal) for position in history):
        yield {place: cards for place, cards in layout.items() if cards != shown.get(place)}
        shown = layout


def _marked(step: Step) -> dict[str, object]:
    """Its words, the cards that `left` each place, and how many `came` to each."""
    before, after = step.history[0], step.history[-1]
    left, came = defaultdict[str, list[str]](list), {}
    for cards, source, target in step.shifts:
        left["waste" if source == WASTE else f"pile{source + 1}"][:0] = map(_PEN.card, cards)
        if target != FOUNDATION:
            came[f"pile{target + 1}"] = len(cards)
    heights = enumerate(zip(before.foundations, after.foundations, strict=True))
    came |= {f"home{number}": 1 for number, (was, now) in heights if was != now}
    return {
        "end": step.end,
        "numbers": numbers_of(step),
        "words": f"{capitalised(in_words(step, _PEN))}.",
        "left": left,
        "came": came or {"waste" if after.waste else "stock": 1},
    }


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
