"""How the casual player picks a move: it ranks those that it can see, and never looks further.

docs/players.md lists the habits. Every move sends a card home, takes one from the waste, joins two
runs, puts a run in an empty pile or frees a card that can go home. Turns and redeals run out.
So the player cannot circle.
"""

from typing import NamedTuple

from solver.game.cards import KING
from solver.game.moves import FOUNDATION, STOCK, WASTE
from solver.kernel.board import (
    PILE_COUNT,
    REDEAL,
    REDEALS_LEFT,
    RUNS,
    TURN,
    Board,
    card_at,
    continues_run,
    count_unseen,
    height,
    pack_move,
    top,
    unpack_move,
    wanted_home,
)
from solver.kernel.support import has, inlined, stir


class Tips(NamedTuple):
    """Which of the five tips the player follows. The defaults are its usual habits."""

    uncover_first: bool = True
    short_piles: bool = False
    empty_pile_for_king: bool = False
    waste_strings: bool = False
    twin_with_hidden: bool = True


GIVE_UP = -1

# The appeal of each kind of move. Only the order matters, and the gaps leave room for the rest.
_NEVER = 0
_RUN_TO_SPARE_PILE = 2_000
_WASTE_TO_SPARE_PILE = 3_000
_RUN_TO_LAST_PILE = 4_000
_BUILD_FROM_WASTE = 5_000
_JOIN_RUNS = 6_000
_UNCOVER = 7_000
_MAKE_WAY_FOR_KING = 8_000
_WASTE_STRING = 9_000  # On top of what the move was worth.
_FREE_A_HOME_CARD = 20_000
_TIDY_TARGET = 110  # Above any pile's height.
_LARGEST_NOISE = 2_500  # It can swap a kind of move with either of the next two.
_LONG_PILE = 7  # About twice the depth of a dealt pile.
# Empty piles that it keeps from the waste, and from a run. Keeping none, it wins half as often.
_KEPT_FROM_WASTE, _KEPT_FROM_RUN = 2, 1


@inlined
def choose(board: Board, tips: Tips, noise: int) -> int:
    """The move, packed. Ties go to the waste and then to the left, unless there is noise."""
    move = _home_move(board, noise)
    if move == GIVE_UP:
        move = _pile_move(board, tips, noise)
    if move == GIVE_UP:
        return TURN if height(board, STOCK) else REDEAL if _can_redeal(board) else GIVE_UP
    return _by_the_twin_with_more_hidden(board, move) if tips.twin_with_hidden else move


@inlined
def _home_move(board: Board, noise: int) -> int:
    best_appeal, best = _NEVER, GIVE_UP
    for turn in range(board.state[PILE_COUNT] + 1):
        source = turn - 1 if turn else WASTE
        if _can_go_home(board, top(board, source)):
            move = pack_move(source, FOUNDATION, 1)
            appeal = 1 + _nudge(noise, move)
            if appeal > best_appeal:
                best_appeal, best = appeal, move
    return best


@inlined
def _pile_move(board: Board, tips: Tips, noise: int) -> int:
    empty = wanted = 0
    for pile in range(board.state[PILE_COUNT]):
        empty += height(board, pile) == 0
        wanted |= board.accepts[top(board, pile)]
    best_appeal, best = _NEVER, GIVE_UP
    for turn in range(board.state[PILE_COUNT] + 1):
        source = turn - 1 if turn else WASTE
        if height(board, source) == 0 or not (empty or has(wanted, top(board, source))):
            continue
        run = 1 if source == WASTE else _run_length(board, source)
        for target in range(board.state[PILE_COUNT]):
            count = _cards_to_move(board, source, target, run, empty)
            if count == 0:
                continue
            move = pack_move(source, target, count)
            if count < run:
                appeal = _FREE_A_HOME_CARD * _can_go_home(board, _beneath(board, source, count))
            elif height(board, target):
                appeal = _appeal_of_building(board, tips, source, target, count)
            else:
                appeal = _appeal_of_filling(board, tips, source, count, empty, wanted)
            if tips.waste_strings and source == WASTE and _frees_the_next(board, target):
                appeal += _WASTE_STRING * (appeal > _NEVER)
            if appeal > _NEVER:
                appeal += _nudge(noise, move)
            if appeal > best_appeal:
                best_appeal, best = appeal, move
    return best


@inlined
def _nudge(noise: int, move: int) -> int:
    return (scramble(noise + move) >> 20) % _LARGEST_NOISE if noise else 0


@inlined
def scramble(bits: int) -> int:
    """`stir` alone is linear, so it would favour the same piles in every play."""
    bits = stir(bits)
    bits = stir(bits ^ bits >> 23)
    return stir(bits ^ bits >> 29)


@inlined
def _cards_to_move(board: Board, source: int, target: int, run: int, empty_piles: int) -> int:
    """0 if nothing can go there. Each spare empty pile doubles the run that can be moved."""
    if height(board, target) == 0:
        return run if board.state[RUNS] or run <= 1 << (empty_piles - 1) else 0
    parent = top(board, target)
    count = parent // 4 - top(board, source) // 4
    if count < 1 or count > run or (count > 1 << empty_piles and not board.state[RUNS]):
        return 0
    return count if _builds_on(board, _beneath(board, source, count - 1), parent) else 0


@inlined
def _appeal_of_building(board: Board, tips: Tips, source: int, target: int, count: int) -> int:
    size = height(board, target)
    if source == WASTE:
        appeal = _BUILD_FROM_WASTE
        if tips.short_piles and size >= _LONG_PILE and height(board, STOCK):
            return _NEVER
    elif tips.empty_pile_for_king and count == height(board, source):
        appeal = _MAKE_WAY_FOR_KING
    else:
        appeal = _UNCOVER if tips.uncover_first and count_unseen(board, source) else _JOIN_RUNS
    if tips.short_piles:
        return appeal - size
    return appeal + _TIDY_TARGET * (_run_length(board, target) == size)


@inlined
def _appeal_of_filling(
    board: Board, tips: Tips, source: int, count: int, empty: int, wanted: int
) -> int:
    covered = height(board, source) - count
    if covered == 0 and source != WASTE:
        return _NEVER
    if tips.empty_pile_for_king and covered and _beneath(board, source, count - 1) // 4 == KING:
        return _MAKE_WAY_FOR_KING + 1 + covered
    last_chance = height(board, STOCK) == 0 and not _can_redeal(board)
    if source == WASTE:
        return _WASTE_TO_SPARE_PILE * (empty > _KEPT_FROM_WASTE or last_chance)
    beneath = _beneath(board, source, count)
    if _can_go_home(board, beneath) or has(wanted, beneath):
        return _RUN_TO_LAST_PILE
    if tips.uncover_first and covered == count_unseen(board, source):
        return _RUN_TO_LAST_PILE
    return _RUN_TO_SPARE_PILE * (empty > _KEPT_FROM_RUN or last_chance)


@inlined
def _frees_the_next(board: Board, target: int) -> bool:
    """Whether the waste's second card could go home or be built on, once the top one is there."""
    following = _beneath(board, WASTE, 1)
    found = _can_go_home(board, following)
    for pile in range(board.state[PILE_COUNT]):
        found |= _builds_on(board, following, top(board, WASTE if pile == target else pile))
    return found


@inlined
def _by_the_twin_with_more_hidden(board: Board, move: int) -> int:
    source, target, count = unpack_move(move)
    for pile in range(board.state[PILE_COUNT]):
        if (
            count == 1
            and top(board, pile) == top(board, source)
            and count_unseen(board, pile) > count_unseen(board, source)
            and (target == FOUNDATION or _run_length(board, pile) == 1)
        ):
            source = pile
    return pack_move(source, target, count)


@inlined
def _beneath(board: Board, place: int, cards: int) -> int:
    """The card that has so many on top of it, or NO_CARD."""
    return card_at(board, place, max(0, height(board, place) - cards))


@inlined
def _builds_on(board: Board, card: int, parent: int) -> bool:
    return has(board.accepts[parent], card) == 1


@inlined
def _can_go_home(board: Board, card: int) -> bool:
    return has(wanted_home(board), card) == 1


@inlined
def _can_redeal(board: Board) -> bool:
    """Once the stock is out."""
    return board.state[REDEALS_LEFT] > 0 and height(board, WASTE) > 0


@inlined
def _run_length(board: Board, pile: int) -> int:
    """How many cards at the top of a pile are built in order. It must not be empty."""
    level = height(board, pile)
    while continues_run(board, pile, level):
        level -= 1
    return height(board, pile) - level + 1
