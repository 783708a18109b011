"""What the stock will bring: from its order for the solver, from counting for the fair player."""

from typing import NamedTuple

from solver.game.cards import ALL_CARDS, FACES, UNKNOWN
from solver.game.moves import STOCK
from solver.kernel.board import (
    EVERY_CARD,
    HOME_ONCE,
    HOME_TWICE,
    PILE_COUNT,
    Board,
    card_at,
    height,
    pile_or_waste,
)
from solver.kernel.support import has, inlined, zeros

_SOON = 3
_LATER = 12
_GRADE_OF_WAIT = 0x555544443332210  # A digit for each four turns, from the right.
FEED_ROW = 64
FEED_UNIT = 256  # One card, about to be turned.


class Forecast(NamedTuple):
    # For each card, then for its second copy: the stock's height once it could go home.
    due: memoryview
    # By the stock's height: the cards that are coming.
    soon: memoryview
    later: memoryview
    ever: memoryview
    # By the stock's height and a pile's top card: the run that the stock could build on it.
    feed: memoryview
    in_order: memoryview  # One flag: whether this was made from the order of the stock.


def new_forecast() -> Forecast:
    heights = ALL_CARDS + 1
    due, soon, later, ever = (zeros("q", heights) for _ in range(4))
    return Forecast(due, soon, later, ever, zeros("i", heights * FEED_ROW), zeros("q", 1))


@inlined
def wait_of(board: Board, forecast: Forecast, card: int) -> int:
    """From 0 to 5: how long before the lower cards of its suit have all appeared."""
    due = forecast.due[card + FACES * has(board.state[HOME_ONCE], card)]
    fours = max(0, ((height(board, STOCK) + 3) >> 2) - ((due + 3) >> 2))
    return (_GRADE_OF_WAIT >> 4 * min(fours, 14)) & 7


@inlined
def foresee(board: Board, forecast: Forecast) -> None:
    """Forecast from the order of the stock."""
    stock = height(board, STOCK)
    due = forecast.due
    forecast.in_order[0] = 1
    forecast.ever[0] = 0
    for copy in range(ALL_CARDS):
        due[copy] = stock
    for level in range(stock, 0, -1):
        card = card_at(board, STOCK, level)
        due[card] = due[FACES + card]
        due[FACES + card] = level - 1
    for card in range(4, FACES):
        due[card] = min(due[card], due[card - 4])
        due[FACES + card] = min(due[FACES + card], due[FACES + card - 4])
    for left in range(stock + 1):
        coming = 0
        forecast.soon[left] = 0
        for turn in range(min(left, _LATER)):
            coming |= 1 << card_at(board, STOCK, left - turn)
            if turn < _SOON:
                forecast.soon[left] = coming
        forecast.later[left] = coming
    for left in range(1, stock + 1):
        turned = card_at(board, STOCK, left)
        forecast.ever[left] = forecast.ever[left - 1] | 1 << turned
        after = (left - 1) * FEED_ROW
        for card in range(FACES):
            run = has(board.accepts[card], turned) * (FEED_UNIT + forecast.feed[after + turned])
            forecast.feed[left * FEED_ROW + card] = max(run, forecast.feed[after + card]) * 61 >> 6


@inlined
def expect(board: Board, forecast: Forecast) -> None:
    """Forecast from which cards are unseen, in no known order."""
    seen_once, seen_twice = board.state[HOME_ONCE], board.state[HOME_TWICE]
    for index in range(board.state[PILE_COUNT] + 1):
        place = pile_or_waste(board, index)
        for level in range(1, height(board, place) + 1):
            card = card_at(board, place, level)
            if card != UNKNOWN:
                seen_twice |= seen_once & (1 << card)
                seen_once |= 1 << card
    stock = height(board, STOCK)
    forecast.in_order[0] = 0
    for suit in range(4):
        pairs = singles = 0
        for card in range(suit, FACES, 4):
            pairs += 1 - has(seen_once, card)
            singles += 2 - has(seen_once, card) - has(seen_twice, card)
            # The last of n unseen cards leaves, on average, one part in n + 1 of the stock.
            # Waiting for either copy of a pair is about like waiting for half a card.
            forecast.due[card] = 2 * stock // (pairs + 2)
            forecast.due[FACES + card] = stock // (singles + 1)
    for left in range(stock, -1, -1):  # A search may turn the cards that it knows.
        forecast.soon[left] = EVERY_CARD & ~seen_once
        forecast.ever[left] = forecast.later[left] = EVERY_CARD & ~seen_twice
        if left == 0 or card_at(board, STOCK, left) == UNKNOWN:
            break
        seen_twice |= seen_once & (1 << card_at(board, STOCK, left))
        seen_once |= 1 << card_at(board, STOCK, left)
