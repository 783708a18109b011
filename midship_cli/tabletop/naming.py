"""From a pile or a card that the player names, to the moves that they mean."""

import re

from solver import IllegalMoveError, InputError, Move, Position, parse_move
from solver.errors import quoted
from solver.game.cards import UNKNOWN, card_name, parse_card
from solver.game.moves import FOUNDATION, WASTE, place_in_words
from solver.play.aids import quick_moves
from solver.play.runs import move_run


def moves_named(position: Position, word: str) -> list[Move]:
    """`3-7` is that move, and `3` or `7H` a quick move. A card under a run takes the run along."""
    name, dash, destination = word.partition("-")
    places = {str(pile + 1): pile for pile in range(len(position.piles))} | {"w": WASTE}
    if dash and re.fullmatch(r"w|f|[0-9]+", name):
        return [parse_move(word)]
    if re.fullmatch(r"w|f|[0-9]+", name) and name not in places:
        raise InputError(f"{quoted(name)} is not a move, a pile or a card; type ? for help")
    target = parse_move(f"w-{destination}").target if dash else None
    sources = [(places[name], 1)] if name in places else _holders(position, parse_card(name))
    refusals = []
    for source, count in sources:
        try:
            return _moves_from(position, source, count, target)
        except IllegalMoveError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _holders(position: Position, card: int) -> list[tuple[int, int]]:
    """Each place where a copy is on top or in the top run, and the cards that would move."""
    runs = {pile: position.run_on(pile) for pile in range(len(position.piles))}
    runs[WASTE] = position.waste[-1:]
    found = [(place, len(run) - run.index(card)) for place, run in runs.items() if card in run]
    if card == UNKNOWN or not found:
        raise InputError(
            f"{card_name(card)} is not on top of a pile or the waste, nor under an ordered run"
        )
    return sorted(found, key=lambda holder: holder[1])


def _moves_from(position: Position, source: int, count: int, target: int | None) -> list[Move]:
    if count > 1 and target == FOUNDATION:
        raise IllegalMoveError("that card is covered, and cards go home one at a time")
    if count > 1:
        return move_run(position, source, count, target)
    if target is not None:
        position.play(Move(source, target))
        return [Move(source, target)]
    if moves := [move for move in quick_moves(position) if move.source == source]:
        return moves
    if not (cards := position.cards_at(source)):
        raise IllegalMoveError(f"{place_in_words(source)} is empty")
    raise IllegalMoveError(
        f"neither {place_in_words(FOUNDATION)} nor a pile takes {card_name(cards[-1])}"
    )
