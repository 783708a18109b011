"""The depth-first search that proves losses. docs/proofs.md justifies each reduction.

It keeps 16 bytes a position: two independent 62-bit Zobrist hashes of every card's place.
"""

import functools
from typing import NamedTuple

from solver.game.cards import ALL_CARDS, FACES
from solver.game.moves import FOUNDATION, STOCK, WASTE
from solver.game.rules import MAX_PILES, MAX_REDEALS
from solver.kernel.board import (
    PILE_COUNT,
    REDEAL,
    REDEALS_LEFT,
    RUNS,
    TRAIL_LENGTH,
    TURN,
    Board,
    card_at,
    cards_home,
    height,
    pack_move,
    pile_or_waste,
    play,
    run_mark,
    top,
    undo_to,
    unpack_move,
)
from solver.kernel.movegen import list_card_moves, list_every_run_move, play_safe_moves, safe_home
from solver.kernel.support import EXHAUSTED, FULL, PAUSED, WON, has, inlined, random_words, zeros

# Fields of Traversal.state.
POSITIONS = 0
BEST_HOME = 1
_DEPTH = 2
_REDEALS = 3  # How many the present line has used.
_REDEALT_AT = 4  # For each of those, the trail's length before it.

# Fields of a frame of Traversal.stack.
_ENTERED = 0  # The trail's length on reaching the position.
_TURNS = 1  # How many cards it has turned since.
_NEXT_MOVE = 2
_FRAME = 3

_HALF_KEY = (1 << 62) - 1
_WASTE_LABEL = ALL_CARDS
_STOCK_LABEL = ALL_CARDS + 1
_TALON_LABEL = ALL_CARDS + 2  # The stock's height, by the redeals used.
_LEVELS = ALL_CARDS + 1
_KINDS = FACES + 1  # The cards, and the mark that ends a run.
_SPARE_TRAIL = 2 * ALL_CARDS * (1 + MAX_REDEALS)  # Turns and safe moves take no frame.
_MOST_MOVES = (ALL_CARDS + 1) * (MAX_PILES + 1)  # Each card to each place.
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
    state = zeros("q", _REDEALT_AT + MAX_REDEALS)
    return Traversal(state, zeros("q", 2 * slots), stack, zeros("i", _MOST_MOVES), _zobrist())


def trail_length_for(slots: int) -> int:
    return capacity(slots) + _SPARE_TRAIL


@functools.cache
def _zobrist() -> memoryview:
    return random_words("proof keys", 2 * (_TALON_LABEL + 1) * _LEVELS * _KINDS)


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
            first, second = _key(board, traversal, reductions.pile_symmetry)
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
        while state[_REDEALS] and _last_redeal(state) >= board.state[TRAIL_LENGTH]:
            state[_REDEALS] -= 1

        # 2. Try the next move, or else turn a card, or else leave the position.
        if count < 0:
            count = _list_moves(board, traversal, reductions, turns)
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
        if move == REDEAL:
            _redeal(board, state)
        else:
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
def _redeal(board: Board, state: memoryview) -> None:
    state[_REDEALT_AT + state[_REDEALS]] = board.state[TRAIL_LENGTH]
    state[_REDEALS] += 1
    while height(board, WASTE):
        play(board, REDEAL)


@inlined
def _last_redeal(state: memoryview) -> int:
    return state[_REDEALT_AT + state[_REDEALS] - 1]


@inlined
def _waste_is_safe(board: Board, reductions: Reductions) -> bool:
    return reductions.safe_moves and has(safe_home(board), top(board, WASTE)) == 1


@inlined
def _list_moves(board: Board, traversal: Traversal, reductions: Reductions, turns: int) -> int:
    """After a turn only the waste's card moves: any other move could have come before the turn."""
    moves = traversal.moves
    if _waste_is_safe(board, reductions):
        moves[0] = pack_move(WASTE, FOUNDATION, 1)
        return 1
    first_source = board.state[PILE_COUNT] if turns else 0
    count = list_card_moves(board, moves, first_source, int(reductions.pile_symmetry))
    if board.state[RUNS] and not turns:
        count = list_every_run_move(board, moves, count, int(reductions.pile_symmetry))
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
    has_redeal = traversal.state[_REDEALS] < board.state[REDEALS_LEFT]
    if has_redeal and height(board, WASTE) and not height(board, STOCK):
        moves[count] = REDEAL
        count += 1
    return count


@inlined
def _key(board: Board, traversal: Traversal, symmetric: bool) -> tuple[int, int]:
    """Hash each card with its level and its row's label. The foundations follow from the rest.

    With `symmetric`, a pile is labelled by its bottom card and not by where it stands. Of two piles
    on twin cards the second gets another label, so that no two rows ever share one.
    """
    zobrist, redeals = traversal.zobrist, traversal.state[_REDEALS]
    entry = _entry(_TALON_LABEL, height(board, STOCK), redeals)
    first, second = zobrist[entry], zobrist[entry + 1]
    bottoms = 0
    # Until a redeal, the stock's height says what it holds.
    for index in range(-1 if redeals else 0, board.state[PILE_COUNT] + 1):
        place = STOCK if index < 0 else pile_or_waste(board, index)
        size = height(board, place)
        label = place if place < WASTE else _WASTE_LABEL if place == WASTE else _STOCK_LABEL
        if symmetric and size and place < WASTE:
            bottom = card_at(board, place, 1)
            label = bottom + FACES * has(bottoms, bottom)
            bottoms |= 1 << bottom
        for level in range(1, size + 1):
            entry = _entry(label, level, card_at(board, place, level))
            first ^= zobrist[entry]
            second ^= zobrist[entry + 1]
            if run_mark(board, place, level):
                first ^= zobrist[_entry(label, level, FACES)]
                second ^= zobrist[_entry(label, level, FACES) + 1]
    return (first & _HALF_KEY) | (_HALF_KEY + 1), second & _HALF_KEY  # Never 0, which marks a gap.


@inlined
def _entry(label: int, level: int, kind: int) -> int:
    return 2 * ((label * _LEVELS + level) * _KINDS + kind)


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
