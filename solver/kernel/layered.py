"""The layered best-first search, which finds wins. It never proves a loss: its key is too weak.

A position's layer is how far the stock has been turned and then, once it is out, how many cards are
home. A pass expands the best few positions of each layer in turn, and each pass is wider than the
last. One queue for everything would drown in pile shuffling.
"""

from typing import NamedTuple

from solver.game.cards import ALL_CARDS, UNKNOWN
from solver.game.moves import STOCK, WASTE
from solver.game.rules import MAX_PILES
from solver.kernel import heap
from solver.kernel.board import (
    PILE_COUNT,
    SAVED_FIELDS,
    STOCK_KEY,
    TRAIL_LENGTH,
    WASTE_KEY,
    Board,
    height,
    home_key,
    pack_move,
    play,
    quick_key,
    reset_keys,
    restore,
    save,
    top,
    undo_to,
)
from solver.kernel.evaluation import Evaluator, evaluate, forget
from solver.kernel.forecast import expect, foresee
from solver.kernel.heap import NO_NODE, Heaps, new_heaps, pop, push
from solver.kernel.movegen import MAX_MOVES, list_card_moves, list_run_moves, play_safe_moves
from solver.kernel.status import EXHAUSTED, FULL, PAUSED, WON, cards_home
from solver.kernel.support import inlined, zeros
from solver.kernel.terms import PHASES, Weights, blend

# What counts as the best position when there is no win.
MOST_HOME = 0  # For a solver, which turns the stock because it knows what is there.
BEST_VALUE = 1  # For the fair player, who cannot search through a turn.
TURN_A_CARD_UP = 2  # For the fair player once the stock is out.

# Fields of Tree.state.
POSITIONS = 0
BEST_HOME = 1
_BEST_NODE = 2
_BEST_MERIT = 3
_LAYER = 4
_LEFT_IN_LAYER = 5
_WIDTH = 6
_SNAPSHOTS_END = 7

WIDTH_UNIT = 100
_ROOT = 1
_LAYERS = ALL_CARDS + ALL_CARDS // 2 + 1
_MERIT_STEP = 1 << 32  # More than any value.
_LARGEST_SNAPSHOT = SAVED_FIELDS + 2 + (MAX_PILES + 1) + (ALL_CARDS + 2 * (MAX_PILES + 1)) // 8
_SNAPSHOT_WORDS_PER_NODE = 10  # Only expanded nodes have one, and they are about a fifth.
# The most that a node can cost: its links, its snapshot's share, and four slots of each table.
BYTES_PER_NODE = 8 + heap.BYTES_PER_NODE + 8 * _SNAPSHOT_WORDS_PER_NODE + 4 * (8 + 1)


class Plan(NamedTuple):
    """The settings of one search. Widths are in WIDTH_UNITs."""

    goal: int
    capacity: int
    full_stock: int
    first_width: int
    growth: int  # Percent, from one pass to the next.
    endgame_width: int  # Percent of the width, for the layers after the stock is out.


class Tree(NamedTuple):
    """A node is a move from its parent's snapshot. Only an expanded node gets a snapshot itself."""

    state: memoryview
    parent_snapshot: memoryview
    last_move: memoryview
    snapshots: memoryview  # Each is the node's number, then the board.
    queues: Heaps
    seen: memoryview  # Quick keys, by open addressing.
    crowds: memoryview  # Counts by hash. A collision only blurs a penalty.
    moves: memoryview


def new_tree(capacity: int) -> Tree:
    nodes = capacity + MAX_MOVES + 2  # An expansion that has begun always finishes.
    slots = 1 << (2 * nodes).bit_length()
    return Tree(
        state=zeros("q", _SNAPSHOTS_END + 1),
        parent_snapshot=zeros("i", nodes),
        last_move=zeros("i", nodes),
        snapshots=zeros("q", nodes * _SNAPSHOT_WORDS_PER_NODE),
        queues=new_heaps(_LAYERS, nodes),
        seen=zeros("q", slots),
        crowds=zeros("i", slots // 4),
        moves=zeros("i", MAX_MOVES),
    )


def search(
    board: Board, tree: Tree, evaluator: Evaluator, weights: Weights, plan: Plan, limit: int
) -> int:
    """Search from the loaded board until there are more than `limit` positions; return a status.

    Call again with a higher limit to go on. Set POSITIONS to 0 to start afresh.
    """
    state = tree.state
    if state[POSITIONS] == 0:
        _start(board, tree, evaluator, plan)
    while state[BEST_HOME] < ALL_CARDS:
        if state[POSITIONS] > limit:
            return PAUSED
        if state[POSITIONS] > plan.capacity or (
            state[_SNAPSHOTS_END] + _LARGEST_SNAPSHOT > len(tree.snapshots)
        ):
            return FULL
        if not _choose_layer(tree, plan):
            return EXHAUSTED
        _expand(board, tree, evaluator, weights, plan, pop(tree.queues, state[_LAYER]))
    return WON


def trace_best(board: Board, tree: Tree) -> int:
    """Play the line to the best position onto the board's trail; return its length.

    This ends the search, as it turns the parent links around.
    """
    node = tree.state[_BEST_NODE]
    child = NO_NODE
    while node != _ROOT:
        parent = tree.snapshots[tree.parent_snapshot[node]]
        tree.parent_snapshot[node] = child
        child = node
        node = parent
    restore(board, tree.snapshots, 1)
    play_safe_moves(board)
    while child != NO_NODE:
        play(board, tree.last_move[child])
        play_safe_moves(board)
        child = tree.parent_snapshot[child]
    return board.state[TRAIL_LENGTH]


@inlined
def _start(board: Board, tree: Tree, evaluator: Evaluator, plan: Plan) -> None:
    for slot in range(len(tree.seen)):
        tree.seen[slot] = 0
    for slot in range(len(tree.crowds)):
        tree.crowds[slot] = 0
    for layer in range(_LAYERS):
        tree.queues.roots[layer] = NO_NODE
    if plan.goal == MOST_HOME:
        foresee(board, evaluator.forecast)
    else:
        expect(board, evaluator.forecast)
    forget(evaluator)
    reset_keys(board)

    state = tree.state
    state[_SNAPSHOTS_END] = save(board, tree.snapshots, 1)
    play_safe_moves(board)
    _is_new(tree, quick_key(board))
    tree.parent_snapshot[_ROOT] = 0
    push(tree.queues, 0, _ROOT, 0)
    state[POSITIONS] = state[_BEST_NODE] = _ROOT
    state[BEST_HOME] = cards_home(board)
    state[_LAYER] = 0
    state[_LEFT_IN_LAYER] = state[_WIDTH] = plan.first_width


@inlined
def _choose_layer(tree: Tree, plan: Plan) -> bool:
    """Move on to the layer that is due an expansion. False if every queue is empty."""
    state = tree.state
    layer = state[_LAYER]
    for _ in range(_LAYERS + 1):
        if state[_LEFT_IN_LAYER] > 0 and tree.queues.roots[layer] != NO_NODE:
            state[_LAYER] = layer
            state[_LEFT_IN_LAYER] -= WIDTH_UNIT
            return True
        layer += 1
        if layer == _LAYERS:
            layer = 0
            state[_WIDTH] = min(state[_WIDTH] * plan.growth // 100, plan.capacity * WIDTH_UNIT)
        share = plan.endgame_width if layer >= ALL_CARDS else 100
        state[_LEFT_IN_LAYER] = max(1, state[_WIDTH] * share // 100)
    return False


@inlined
def _expand(
    board: Board, tree: Tree, evaluator: Evaluator, weights: Weights, plan: Plan, node: int
) -> None:
    # 1. Build the node's position, and keep it for its children.
    restore(board, tree.snapshots, tree.parent_snapshot[node] + 1)
    if node != _ROOT:
        play(board, tree.last_move[node])
    play_safe_moves(board)
    snapshot = tree.state[_SNAPSHOTS_END]
    tree.snapshots[snapshot] = node
    tree.state[_SNAPSHOTS_END] = save(board, tree.snapshots, snapshot + 1)

    # 2. List its moves.
    count = list_run_moves(board, tree.moves, list_card_moves(board, tree.moves, 0, 0, 1))
    if plan.goal == MOST_HOME and height(board, STOCK):
        tree.moves[count] = pack_move(STOCK, WASTE, 1)
        count += 1

    # 3. Evaluate and queue each child that is new. The root is evaluated first, as the one to beat.
    trail_length = board.state[TRAIL_LENGTH]
    for index in range(-1 if node == _ROOT else 0, count):
        child = _ROOT
        if index >= 0:
            play(board, tree.moves[index])
            play_safe_moves(board)
            child = _add_node(board, tree, snapshot, tree.moves[index])
        if child != NO_NODE:
            _rank(board, tree, weights, plan, child, evaluate(board, evaluator, weights))
            if tree.state[BEST_HOME] == ALL_CARDS:
                return
        undo_to(board, trail_length)


@inlined
def _add_node(board: Board, tree: Tree, snapshot: int, move: int) -> int:
    if not _is_new(tree, quick_key(board)):
        return NO_NODE
    tree.state[POSITIONS] += 1
    node = tree.state[POSITIONS]
    tree.parent_snapshot[node] = snapshot
    tree.last_move[node] = move
    return node


@inlined
def _rank(board: Board, tree: Tree, weights: Weights, plan: Plan, node: int, paired: int) -> None:
    """Note the node if it is the best so far, and queue it behind those that crowd it."""
    state = tree.state
    stock, home = height(board, STOCK), cards_home(board)
    earliness = min(PHASES, stock * PHASES // plan.full_stock)
    merit = blend(paired, earliness)
    if home == ALL_CARDS:
        merit = 2 * ALL_CARDS * _MERIT_STEP
    elif plan.goal == TURN_A_CARD_UP and _turns_a_card_up(board):
        merit += ALL_CARDS * _MERIT_STEP
    elif plan.goal != BEST_VALUE:
        merit += home * _MERIT_STEP
    if node == _ROOT or merit > state[_BEST_MERIT]:
        state[_BEST_NODE], state[_BEST_MERIT] = node, merit
    state[BEST_HOME] = max(state[BEST_HOME], home)
    if node == _ROOT:
        return

    fields = board.state
    same_home = (fields[STOCK_KEY] >> 2) + home_key(board)
    paired += weights.crowd_same_home * _join_crowd(tree, same_home)
    paired += weights.crowd_same_waste * _join_crowd(tree, same_home + fields[WASTE_KEY] + 1)
    layer = ALL_CARDS - stock if stock else ALL_CARDS + (home >> 1)
    push(tree.queues, layer, node, blend(paired, earliness))


@inlined
def _turns_a_card_up(board: Board) -> bool:
    found = False
    for pile in range(board.state[PILE_COUNT]):
        found |= top(board, pile) == UNKNOWN
    return found


@inlined
def _slot(key: int, table: memoryview) -> int:
    return (key ^ (key >> 27)) & (len(table) - 1)


@inlined
def _join_crowd(tree: Tree, key: int) -> int:
    """Count one more position with this key; return the count's base-2 logarithm."""
    slot = _slot(key, tree.crowds)
    count = tree.crowds[slot] + 1
    tree.crowds[slot] = count
    doublings = 0
    for step in (16, 8, 4, 2, 1):
        doublings += step * (count >> (doublings + step) != 0)
    return doublings


@inlined
def _is_new(tree: Tree, key: int) -> bool:
    slot = _slot(key, tree.seen)
    while tree.seen[slot]:
        if tree.seen[slot] == key:
            return False
        slot = (slot + 1) & (len(tree.seen) - 1)
    tree.seen[slot] = key
    return True
