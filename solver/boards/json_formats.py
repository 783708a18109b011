"""Our JSON position, and Solvitaire's deal file."""

import contextlib
import difflib
import functools
import json
from collections.abc import Iterable
from typing import Any

from solver.boards.stated import StatedBoard, cards_from, game_from_json
from solver.errors import InputError, quoted
from solver.game.cards import ALL_CARDS, Card, card_name, parse_card
from solver.game.deals import is_untouched
from solver.game.position import Position
from solver.game.rules import GAMES
from solver.game.view import NotGiven

_SOLVITAIRE_PILES = "tableau piles"
_PILES = (_SOLVITAIRE_PILES, "piles", "tableau")
_BESIDE_THE_PILES = ("stock", "waste", "foundations")
_KEYS = {"game", "piles", "face_down", *_BESIDE_THE_PILES}


def position_to_json(position: Position) -> dict[str, Any]:
    rules, face_down = position.rules, position.face_down
    return {
        "game": rules.name if rules.name in GAMES else rules.as_dict(),
        "piles": [_names(pile) for pile in position.piles],
        **({} if isinstance(face_down, NotGiven) else {"face_down": list(face_down)}),
        "stock": _names(position.stock),
        "waste": _names(position.waste),
        "foundations": _names(card for card in position.foundation_tops() if card is not None),
        **({"redeals_left": position.redeals_left} if rules.redeals else {}),
    }


def position_to_solvitaire(position: Position) -> dict[str, Any]:
    def spelled(cards: Iterable[Card], face_down: int = 0) -> list[str]:
        names = [name.replace("T", "10") for name in _names(cards)]
        return [name[:-1] + name[-1].lower() for name in names[:face_down]] + names[face_down:]

    _check_solvitaire_can_hold(position)
    deal = {
        _SOLVITAIRE_PILES: list(map(spelled, position.piles, position.face_down)),
        "stock": spelled(position.stock[::-1]),
        "waste": spelled(position.waste),
    }
    if position.score > position.rules.starting_score:
        deal["foundations"] = spelled(position.cards_home())
    return deal


def _check_solvitaire_can_hold(position: Position) -> None:
    """Its file has no redeals, and its marks count only in a game that deals cards face down."""
    rules, is_marked = position.rules, any(position.face_down)
    misread = not rules.face_down if is_marked else rules.face_down and is_untouched(position)
    if position.redeals_used or (rules.runs and misread):
        fact = "that a redeal has been used" if position.redeals_used else "what is face down here"
        raise InputError(f"a Solvitaire file cannot say {fact}: use --json or --text")


def load_json(text: str | bytes, first_line: int = 1, **options: Any) -> Any:
    """`json.loads`, with errors that name their cause."""
    try:
        return json.loads(text, **options)
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at line {first_line + error.lineno - 1}"
        raise InputError(f"not valid JSON: {cause}") from None
    except UnicodeDecodeError:
        raise InputError("not valid JSON: it is not UTF-8") from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    except InputError:
        raise
    except ValueError:
        raise InputError("the JSON holds a number that is too long") from None


def fill_from_json(board: StatedBoard, document: object) -> StatedBoard:
    """From a position, or from an object that holds one under `position`."""
    if not isinstance(document, dict):
        raise InputError('a JSON board must be an object with "piles" and "stock"')
    fields = {key.strip().lower(): value for key, value in document.items()}
    board.id = fields.get("id", board.id)
    key = next((key for key in _PILES if isinstance(fields.get(key), list)), None)
    if key is None and isinstance(inner := fields.get("position"), dict):
        for label, value in fields.items():
            board.add(label, value)
        return fill_from_json(board, inner | {"position": None})
    _refuse_misspelt_keys(frozenset(fields))
    if key is None:
        raise InputError('a JSON board needs "piles" (or Solvitaire\'s "tableau piles"), a list')
    for label in sorted(fields.keys() - _KEYS):
        board.add(label, fields[label])
    if fields.get("game") is not None:
        board.games.append(game_from_json(fields["game"]))  # Here it can only be a game's name.
    rows = [*fields[key], *[fields.get(place, []) for place in _BESIDE_THE_PILES]]
    *board.piles, board.stock, board.waste, board.foundations = _cards_of(rows)
    if key == _SOLVITAIRE_PILES:
        board.stock.reverse()
        board.cased_piles = [_words(pile, key) for pile in fields[key]]
        # Solvitaire reads every card that is home, but prints only the tops.
        if sum(map(len, (*board.piles, board.stock, board.waste, board.foundations))) == ALL_CARDS:
            board.foundations = _tops(board.foundations)
    if (counts := fields.get("face_down")) is not None:
        if not isinstance(counts, list) or not set(map(type, counts)) <= {int}:
            raise InputError('"face_down" must be a list of whole numbers, one for each pile')
        board.face_down = counts
    return board


@functools.lru_cache(maxsize=1)  # The deals of a file have the same keys, and this is slow.
def _refuse_misspelt_keys(given: frozenset[str]) -> None:
    """Other keys are an app's own, and are ignored."""
    for missing in sorted(_KEYS - given):
        if close := difflib.get_close_matches(missing, sorted(given - _KEYS), 1, cutoff=0.85):
            raise InputError(f'{quoted(close[0])} is not a key of a board: write "{missing}"')


def _names(cards: Iterable[Card]) -> list[str]:
    return [card_name(card) for card in cards]


def _cards_of(rows: list[Any]) -> list[list[Card]]:
    """The piles, and then the places beside them."""
    if set(map(type, rows)) == {list}:
        with contextlib.suppress(InputError, TypeError, AttributeError):  # Then it is named below.
            return [list(map(parse_card, row)) for row in rows]
    count = len(rows) - len(_BESIDE_THE_PILES)
    names = [f"pile {number}" for number in range(1, count + 1)]
    piles = list(map(cards_from, list(map(_words, rows, names)), names))
    beside = zip(rows[count:], _BESIDE_THE_PILES, strict=True)
    return piles + [cards_from(_words(row, place), place) for row, place in beside]


def _words(value: object, where: str) -> list[str]:
    """Solvitaire writes "" for a place without a card."""
    if value is None or isinstance(value, str):
        return (value or "").replace(",", " ").split()
    if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
        raise InputError(f'{where} must be a list of cards such as ["7C", "TH"]')
    return [name.strip() for name in value if name.strip()]


def _tops(cards: list[Card]) -> list[Card]:
    remaining = list(cards)
    for card in cards:
        if card >= 4:
            if card - 4 not in remaining:
                raise InputError(f"foundations: {card_name(card)} has nothing to lie on")
            remaining.remove(card - 4)
    return remaining
