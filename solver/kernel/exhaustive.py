"""The depth-first search that proves losses. docs/proofs.md justifies each reduction.

It keeps 16 bytes a position: two independent 62-bit Zobrist hashes of every card's place.
"""

import functools
from typing import NamedTuple

from solver.game.cards import ALL_CARDS, FACES
from solver.game.moves import FOUNDATION, STOCK, WASTE
from solver.kernel.board import (
    PILE_COUNT,
    TRAIL_LENGTH,
    TURN,
    Board,
    card_at,
    height,
    pack_move,
    pile_or_waste,
    play,
    top,
    undo_to,
    unpack_move,
)
from solver.kernel.movegen import MAX_MOVES, list_card_moves, play_safe_moves, safe_home
from solver.kernel.status import EXHAUSTED, FULL, PAUSED, WON, cards_home
from solver.kernel.support import has, inlined, random_words, zeros

# Fields of Traversal.state.
POSITIONS = 0
BEST_HOME = 1
_DEPTH = 2

# Fields of a frame of Traversal.stack.
_ENTERED = 0  # The trail's length on reaching the position.
_TURNS = 1  # How many cards it has turned since.
_NEXT_MOVE = 2
_FRAME = 3

_HALF_KEY = (1 << 62) - 1
_WASTE_LABEL = ALL_CARDS
_STOCK_LABEL = ALL_CARDS + 1
_LEVELS = ALL_CARDS + 1
_SPARE_TRAIL = 2 * ALL_CARDS  # Turns and safe moves take no frame.
KEY_BYTES = 16
# A slot's key, and its share of the stack and the trail should the search be one long line.
BYTES_PER_SLOT = KEY_BYTES + 4 * (_FRAME + 1) * 3 // 4


class Reductions(NamedTuple):
    """The shortcuts that a `lost` rests on. Switching one off changes no verdict, only the work."""

    safe_moves: bool = True
    pile_symmetry: bool = True
    late_turns: bool = True


class Traversal(NamedTuple):
    """Where the search has been, and where it stands."""

    state: memoryview
    table: memoryview  # The keys of visited positions, two words each, by open addressing.
    stack: memoryview  # A frame for each position on the present line.
    moves: memoryview  # The moves of the top frame.
    zobrist: memoryview  # Two random words for each row's label, level and card.


def new_traversal(slots: int) -> Traversal:
    stack = zeros("i", _FRAME * (capacity(slots) + 2))
    return Traversal(
        zeros("q", _DEPTH + 1), zeros("q", 2 * slots), stack, zeros("i", MAX_MOVES), _zobrist()
    )


def trail_length_for(slots: int) -> int:
    return capacity(slots) + _SPARE_TRAIL


@functools.cache
def _zobrist() -> memoryview:
    return random_words("proof keys", 2 * (_STOCK_LABEL + 1) * _LEVELS * FACES)


@inlined
def capacity(slots: int) -> int:
    return slots // 4 * 3


def exhaust(board: Board, traversal: Traversal, reductions: Reductions, limit: int) -> int:
    """Search until there are more than `limit` positions; return a status.

    A win is left on the board's trail. After FULL, `move_into` a larger traversal and call again.
    """
    state, stack = traversal.state, traversal.stack
    arrived = state[POSITIONS] == 0
    count = -1  # The number of moves listed, if they are the current frame's.
    while True:
        # 1. Enter a position that is new, and back out of one that is not.
        if arrived:
            if reductions.safe_moves:
                play_safe_moves(board)
            first, second = _key(board, traversal.zobrist, reductions.pile_symmetry)
            if _insert(traversal.table, first, second):
                state[POSITIONS] += 1
                state[BEST_HOME] = max(state[BEST_HOME], cards_home(board))
                if state[BEST_HOME] == ALL_CARDS:
                    return WON
                frame = state[_DEPTH] * _FRAME
                stack[frame + _ENTERED] = board.state[TRAIL_LENGTH]
                stack[frame + _TURNS] = stack[frame + _NEXT_MOVE] = 0
                state[_DEPTH] += 1
                count = -1
                if state[POSITIONS] >= capacity(len(traversal.table) // 2):
                    return FULL
                if state[POSITIONS] > limit:
                    return PAUSED
        if state[_DEPTH] == 0:
            return EXHAUSTED
        frame = (state[_DEPTH] - 1) * _FRAME
        turns = stack[frame + _TURNS]
        undo_to(board, stack[frame + _ENTERED] + turns)

        # 2. Try the next move, or else turn a card, or else leave the position.
        if count < 0:
            count = _list_moves(board, traversal.moves, reductions, turns)
        arrived = stack[frame + _NEXT_MOVE] < count
        if arrived:
            move = traversal.moves[stack[frame + _NEXT_MOVE]]
            stack[frame + _NEXT_MOVE] += 1
        elif (
            reductions.late_turns and height(board, STOCK) and not _waste_is_safe(board, reductions)
        ):
            move = TURN
            stack[frame + _TURNS] += 1
            stack[frame + _NEXT_MOVE] = 0
            count = -1
        else:
            state[_DEPTH] -= 1
            count = -1
            continue
        play(board, move)


def move_into(old: Traversal, new: Traversal) -> None:
    for field in range(len(old.state)):
        new.state[field] = old.state[field]
    for field in range(old.state[_DEPTH] * _FRAME):
        new.stack[field] = old.stack[field]
    for slot in range(0, len(old.table), 2):
        if old.table[slot]:
            _insert(new.table, old.table[slot], old.table[slot + 1])


@inlined
def _waste_is_safe(board: Board, reductions: Reductions) -> bool:
    return reductions.safe_moves and has(safe_home(board), top(board, WASTE)) == 1


@inlined
def _list_moves(board: Board, moves: memoryview, reductions: Reductions, turns: int) -> int:
    """After a turn only the waste's card moves: any other move could have come before the turn."""
    if _waste_is_safe(board, reductions):
        moves[0] = pack_move(WASTE, FOUNDATION, 1)
        return 1
    first_source = board.state[PILE_COUNT] if turns else 0
    count = list_card_moves(board, moves, 0, first_source, int(reductions.pile_symmetry))
    # Progress first, so that a win is not found at the end of a long shuffle.
    progress = 0
    for index in range(count):
        source, target, _ = unpack_move(moves[index])
        if target == FOUNDATION or source == WASTE:
            moves[progress], moves[index] = moves[index], moves[progress]
            progress += 1
    if not reductions.late_turns and height(board, STOCK):
        moves[count] = TURN
        count += 1
    return count


@inlined
def _key(board: Board, zobrist: memoryview, symmetric: bool) -> tuple[int, int]:
    """Hash each card with its level and its row's label. The foundations follow from the rest.

    With `symmetric`, a pile is labelled by its bottom card and not by where it stands. Of two piles
    on twin cards the second gets another label, so that no two rows ever share one.
    """
    entry = 2 * (_STOCK_LABEL * _LEVELS + height(board, STOCK)) * FACES
    first, second = zobrist[entry], zobrist[entry + 1]
    bottoms = 0
    for index in range(board.state[PILE_COUNT] + 1):
        place = pile_or_waste(board, index)
        size = height(board, place)
        label = _WASTE_LABEL if place == WASTE else place
        if symmetric and size and place != WASTE:
            bottom = card_at(board, place, 1)
            label = bottom + FACES * has(bottoms, bottom)
            bottoms |= 1 << bottom
        for level in range(1, size + 1):
            entry = 2 * ((label * _LEVELS + level) * FACES + card_at(board, place, level))
            first ^= zobrist[entry]
            second ^= zobrist[entry + 1]
    return (first & _HALF_KEY) | (_HALF_KEY + 1), second & _HALF_KEY  # Never 0, which marks a gap.


@inlined
def _insert(table: memoryview, first: int, second: int) -> bool:
    """Add a key; False if it was there."""
    mask = len(table) - 1
    slot = (second << 1) & mask
    while table[slot]:
        if table[slot] == first and table[slot + 1] == second:
            return False
        slot = (slot + 2) & mask
    table[slot], table[slot + 1] = first, second
    return True
