"""How the casual player picks a move: it ranks those that it can see, and never looks further.

docs/players.md lists the habits. Every move sends a card home, takes one from the waste, joins two
runs, puts a run on the bare table or frees a card that can go home. Turns and redeals run out.
So the player cannot circle.
"""

from typing import NamedTuple

from solver.game.cards import KING
from solver.game.moves import FOUNDATION, STOCK, WASTE
from solver.kernel.board import TURN, pack_move, unpack_move
from solver.kernel.casual.table import (
    Table,
    builds_on,
    can_go_home,
    can_redeal,
    card_at,
    run_length,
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
REDEAL = pack_move(WASTE, STOCK, 1)  # The dealer makes this move for every card of the waste.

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
def choose(table: Table, tips: Tips, noise: int) -> int:
    """The move, packed. Ties go to the waste and then to the left, unless there is noise."""
    move = _home_move(table, noise)
    if move == GIVE_UP:
        move = _pile_move(table, tips, noise)
    if move == GIVE_UP:
        return TURN if table.heights[STOCK] else REDEAL if can_redeal(table) else GIVE_UP
    return _by_the_twin_with_more_hidden(table, move) if tips.twin_with_hidden else move


@inlined
def _home_move(table: Table, noise: int) -> int:
    best_appeal, best = _NEVER, GIVE_UP
    for turn in range(table.piles + 1):
        source = turn - 1 if turn else WASTE
        if can_go_home(table, card_at(table, source, 0)):
            move = pack_move(source, FOUNDATION, 1)
            appeal = 1 + _nudge(noise, move)
            if appeal > best_appeal:
                best_appeal, best = appeal, move
    return best


@inlined
def _pile_move(table: Table, tips: Tips, noise: int) -> int:
    empty = wanted = 0
    for pile in range(table.piles):
        empty += table.heights[pile] == 0
        wanted |= table.accepts[card_at(table, pile, 0)]
    best_appeal, best = _NEVER, GIVE_UP
    for turn in range(table.piles + 1):
        source = turn - 1 if turn else WASTE
        if table.heights[source] == 0 or not (empty or has(wanted, card_at(table, source, 0))):
            continue
        run = 1 if source == WASTE else run_length(table, source)
        for target in range(table.piles):
            count = _cards_to_move(table, source, target, run, empty)
            if count == 0:
                continue
            move = pack_move(source, target, count)
            if count < run:
                appeal = _FREE_A_HOME_CARD * can_go_home(table, card_at(table, source, count))
            elif table.heights[target]:
                appeal = _appeal_of_building(table, tips, source, target, count)
            else:
                appeal = _appeal_of_filling(table, tips, source, count, empty, wanted)
            if tips.waste_strings and source == WASTE and _frees_the_next(table, target):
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
def _cards_to_move(table: Table, source: int, target: int, run: int, empty_piles: int) -> int:
    """0 if nothing can go there. Each spare empty pile doubles the run that can be moved."""
    top = card_at(table, source, 0)
    if table.heights[target] == 0:
        return run if table.moves_runs or run <= 1 << (empty_piles - 1) else 0
    parent = card_at(table, target, 0)
    count = parent // 4 - top // 4
    if count < 1 or count > run or (count > 1 << empty_piles and not table.moves_runs):
        return 0
    return count if builds_on(table, card_at(table, source, count - 1), parent) else 0


@inlined
def _appeal_of_building(table: Table, tips: Tips, source: int, target: int, count: int) -> int:
    height = table.heights[target]
    if source == WASTE:
        appeal = _BUILD_FROM_WASTE
        if tips.short_piles and height >= _LONG_PILE and table.heights[STOCK]:
            return _NEVER
    elif tips.empty_pile_for_king and count == table.heights[source]:
        appeal = _MAKE_WAY_FOR_KING
    else:
        appeal = _UNCOVER if tips.uncover_first and table.face_down[source] else _JOIN_RUNS
    if tips.short_piles:
        return appeal - height
    return appeal + _TIDY_TARGET * (run_length(table, target) == height)


@inlined
def _appeal_of_filling(
    table: Table, tips: Tips, source: int, count: int, empty: int, wanted: int
) -> int:
    covered = table.heights[source] - count
    if covered == 0 and source != WASTE:
        return _NEVER
    if tips.empty_pile_for_king and covered and card_at(table, source, count - 1) // 4 == KING:
        return _MAKE_WAY_FOR_KING + 1 + covered
    last_chance = table.heights[STOCK] == 0 and not can_redeal(table)
    if source == WASTE:
        return _WASTE_TO_SPARE_PILE * (empty > _KEPT_FROM_WASTE or last_chance)
    beneath = card_at(table, source, count)
    if can_go_home(table, beneath) or has(wanted, beneath):
        return _RUN_TO_LAST_PILE
    if tips.uncover_first and covered == table.face_down[source]:
        return _RUN_TO_LAST_PILE
    return _RUN_TO_SPARE_PILE * (empty > _KEPT_FROM_RUN or last_chance)


@inlined
def _frees_the_next(table: Table, target: int) -> bool:
    """Whether the waste's second card could go home or be built on, once the top one is there."""
    following = card_at(table, WASTE, 1)
    found = can_go_home(table, following)
    for pile in range(table.piles):
        found |= builds_on(table, following, card_at(table, WASTE if pile == target else pile, 0))
    return found


@inlined
def _by_the_twin_with_more_hidden(table: Table, move: int) -> int:
    source, target, count = unpack_move(move)
    for pile in range(table.piles):
        if (
            count == 1
            and card_at(table, pile, 0) == card_at(table, source, 0)
            and table.face_down[pile] > table.face_down[source]
            and (target == FOUNDATION or run_length(table, pile) == 1)
        ):
            source = pile
    return pack_move(source, target, count)
