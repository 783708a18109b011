"""Our JSON position, and Solvitaire's deal file."""

import difflib
import functools
import json
from collections.abc import Iterable
from typing import Any

from solver.boards.draft import Draft, cards_from
from solver.errors import InputError, quoted
from solver.game.cards import ALL_CARDS, Card, card_name
from solver.game.position import Position
from solver.game.rules import GAMES, Rules, parse_game, rules_from_dict

_SOLVITAIRE_PILES = "tableau piles"
_KEYS = {"game", "piles", "face_down", "stock", "waste", "foundations"}


def position_to_json(position: Position) -> dict[str, Any]:
    rules = position.rules
    return {
        "game": rules.name if rules.name in GAMES else rules.as_dict(),
        "piles": [_names(pile) for pile in position.piles],
        "face_down": list(position.face_down),
        "stock": _names(position.stock),
        "waste": _names(position.waste),
        "foundations": _names(card for card in position.foundation_tops() if card is not None),
    }


def position_to_solvitaire(position: Position) -> dict[str, Any]:
    def spelled(cards: Iterable[Card], face_down: int = 0) -> list[str]:
        names = [name.replace("T", "10") for name in _names(cards)]
        return [name[:-1] + name[-1].lower() for name in names[:face_down]] + names[face_down:]

    deal = {
        _SOLVITAIRE_PILES: list(map(spelled, position.piles, position.face_down)),
        "stock": spelled(position.stock[::-1]),
        "waste": spelled(position.waste),
    }
    if position.score:
        deal["foundations"] = spelled(position.cards_home())
    return deal


def load_json(text: str | bytes) -> Any:
    """`json.loads`, with errors that name their cause."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg} at line {error.lineno}") from None
    except UnicodeDecodeError:
        raise InputError("not valid JSON: it is not UTF-8") from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    except ValueError:
        raise InputError("the JSON holds a number that is too long") from None


def game_from_json(game: object) -> Rules:
    if isinstance(game, dict):
        return rules_from_dict(game)
    if isinstance(game, str):
        return parse_game(game)
    raise InputError('"game" must be a name or an object of house rules')


def draft_from_json(document: object) -> Draft:
    if not isinstance(document, dict):
        raise InputError('a JSON board must be an object with "piles" and "stock"')
    fields = {key.strip().lower(): value for key, value in document.items()}
    _refuse_misspelt_keys(frozenset(fields))
    from_solvitaire = _SOLVITAIRE_PILES in fields
    rows = fields.get(_SOLVITAIRE_PILES if from_solvitaire else "piles")
    if not isinstance(rows, list):
        raise InputError('a JSON board needs "piles" (or Solvitaire\'s "tableau piles"), a list')
    draft = Draft(
        rules=None if fields.get("game") is None else game_from_json(fields["game"]),
        piles=[_cards(row, f"pile {number}") for number, row in enumerate(rows, 1)],
        stock=_cards(fields.get("stock"), "stock"),
        waste=_cards(fields.get("waste"), "waste"),
        foundation_tops=_cards(fields.get("foundations"), "foundations"),
    )
    if from_solvitaire:
        draft.stock.reverse()
        draft.cased_piles = [_words(row, f"pile {number}") for number, row in enumerate(rows, 1)]
        listed = (*draft.piles, draft.stock, draft.waste, draft.foundation_tops)
        # Solvitaire reads every card that is home, but prints only the tops.
        if sum(map(len, listed)) == ALL_CARDS:
            draft.foundation_tops = _tops(draft.foundation_tops)
    elif (counts := fields.get("face_down")) is not None:
        if not isinstance(counts, list) or any(type(count) is not int for count in counts):
            raise InputError('"face_down" must be a list of whole numbers, one for each pile')
        draft.face_down = counts
    return draft


@functools.lru_cache(maxsize=1)  # The deals of a file have the same keys, and this is slow.
def _refuse_misspelt_keys(given: frozenset[str]) -> None:
    """Other keys are an app's own, and are ignored."""
    for missing in sorted(_KEYS - given):
        if close := difflib.get_close_matches(missing, sorted(given - _KEYS), 1, cutoff=0.85):
            raise InputError(f'{quoted(close[0])} is not a key of a board: write "{missing}"')


def _names(cards: Iterable[Card]) -> list[str]:
    return [card_name(card) for card in cards]


def _words(value: object, where: str) -> list[str]:
    """Solvitaire writes "" for a place without a card."""
    if value is None or isinstance(value, str):
        return (value or "").replace(",", " ").split()
    if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
        raise InputError(f'{where} must be a list of cards such as ["7C", "TH"]')
    return [name.strip() for name in value if name.strip()]


def _cards(value: object, where: str) -> list[Card]:
    return cards_from(_words(value, where), where)


def _tops(cards: list[Card]) -> list[Card]:
    remaining = list(cards)
    for card in cards:
        if card >= 4:
            if card - 4 not in remaining:
                raise InputError(f"foundations: {card_name(card)} has nothing to lie on")
            remaining.remove(card - 4)
    return remaining
