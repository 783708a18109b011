"""What a layered search remembers: its nodes, the positions that it has seen, and the way back."""

from typing import NamedTuple

from solver.game.cards import ALL_CARDS
from solver.game.rules import MAX_PILES
from solver.kernel import heap
from solver.kernel.board import SAVED_FIELDS, TRAIL_LENGTH, Board, quick_key, restore, save
from solver.kernel.heap import NO_NODE, Heaps, new_heaps
from solver.kernel.movegen import MAX_MOVES
from solver.kernel.steps import play_step, send_home
from solver.kernel.support import inlined, zeros

# Fields of Tree.state.
POSITIONS = 0
EXPANSIONS = 1
BEST_HOME = 2
BEST_NODE = 3
BEST_MERIT = 4
BEST_IS_QUEUED = 5
HAS_ANSWER = 6
START_PROGRESS = 7
LAYER = 8
LEFT_IN_LAYER = 9
WIDTH = 10
EAGERNESS = 11
_ON_BOARD = 12  # The snapshot that the board still matches, or 0.
_SNAPSHOTS_END = 13

ROOT = 1
# One layer for each height of the stock and then, once it is out, for each two cards home.
LAYERS = ALL_CARDS + ALL_CARDS // 2 + 1
NO_RECORD = -(1 << 31)
HALF_EXPANDED = 1 << 20  # Added to a node's move while it waits for its second expansion.

_LARGEST_SNAPSHOT = SAVED_FIELDS + 2 + (MAX_PILES + 1) + (ALL_CARDS + 2 * (MAX_PILES + 1)) // 8
_SNAPSHOT_WORDS_PER_NODE = 12  # A snapshot takes some 22, and about half the nodes have children.
# The most that a node can cost: its links, its snapshot's share, and four slots of each table.
BYTES_PER_NODE = 8 + heap.BYTES_PER_NODE + 8 * _SNAPSHOT_WORDS_PER_NODE + 4 * (4 + 1)


class Tree(NamedTuple):
    """A node is a move from its parent's snapshot. Only a node with children has one itself."""

    state: memoryview
    parent_snapshot: memoryview  # By node.
    last_move: memoryview  # By node.
    snapshots: memoryview  # Each is the node's number, then the board.
    queues: Heaps  # One for each layer.
    records: memoryview  # The highest priority expanded in each layer.
    seen: memoryview  # Half of each quick key, by open addressing.
    crowds: memoryview  # Counts by hash. A collision only blurs a penalty.
    moves: memoryview  # Those of the node that is being expanded.


def new_tree(capacity: int) -> Tree:
    nodes = capacity + MAX_MOVES + 2  # An expansion that has begun always finishes.
    slots = 1 << (2 * nodes).bit_length()
    return Tree(
        state=zeros("q", _SNAPSHOTS_END + 1),
        parent_snapshot=zeros("i", nodes),
        last_move=zeros("i", nodes),
        snapshots=zeros("q", nodes * _SNAPSHOT_WORDS_PER_NODE),
        queues=new_heaps(LAYERS, nodes),
        records=zeros("i", LAYERS),
        seen=zeros("i", slots),
        crowds=zeros("i", slots // 4),
        moves=zeros("i", MAX_MOVES),
    )


def trace_best(board: Board, tree: Tree) -> int:
    """Play the line to the best position onto the board's trail; return its length.

    This ends the search, as it turns the parent links around.
    """
    node = tree.state[BEST_NODE]
    child = NO_NODE
    while node != ROOT:
        parent = tree.snapshots[tree.parent_snapshot[node]]
        tree.parent_snapshot[node] = child
        child = node
        node = parent
    restore(board, tree.snapshots, 1)
    send_home(board, tree.state[EAGERNESS])
    while child != NO_NODE:
        play_step(board, tree.last_move[child] & ~HALF_EXPANDED, tree.state[EAGERNESS])
        child = tree.parent_snapshot[child]
    return board.state[TRAIL_LENGTH]


@inlined
def plant(board: Board, tree: Tree) -> None:
    """Empty the tree, and keep the board as the root's parent. The root is then added to it."""
    for slot in range(len(tree.seen)):
        tree.seen[slot] = 0
    for slot in range(len(tree.crowds)):
        tree.crowds[slot] = 0
    for layer in range(LAYERS):
        tree.queues.roots[layer] = NO_NODE
        tree.records[layer] = NO_RECORD
    tree.state[EXPANSIONS] = 0
    tree.state[_SNAPSHOTS_END] = save(board, tree.snapshots, 1)


@inlined
def is_full(tree: Tree, capacity: int) -> bool:
    no_snapshot_fits = tree.state[_SNAPSHOTS_END] + _LARGEST_SNAPSHOT > len(tree.snapshots)
    return tree.state[POSITIONS] > capacity or no_snapshot_fits


@inlined
def go_to(board: Board, tree: Tree, node: int) -> None:
    if node == ROOT or tree.parent_snapshot[node] != tree.state[_ON_BOARD]:
        restore(board, tree.snapshots, tree.parent_snapshot[node] + 1)
    board.state[TRAIL_LENGTH] = tree.state[_ON_BOARD] = 0
    if node == ROOT:
        send_home(board, tree.state[EAGERNESS])
    else:
        play_step(board, tree.last_move[node] & ~HALF_EXPANDED, tree.state[EAGERNESS])


@inlined
def add_node(board: Board, tree: Tree, move: int) -> int:
    """Add the board, if it is new, as a child of the snapshot that `keep_parent` will make next."""
    key = quick_key(board)
    slot = _slot(key, tree.seen)
    mark = (key >> 30) & 0x7FFFFFFF | 1
    while tree.seen[slot]:
        if tree.seen[slot] == mark:
            return NO_NODE
        slot = (slot + 1) & (len(tree.seen) - 1)
    tree.seen[slot] = mark
    tree.state[POSITIONS] += 1
    node = tree.state[POSITIONS]
    tree.parent_snapshot[node] = tree.state[_SNAPSHOTS_END] * (node != ROOT)
    tree.last_move[node] = move
    return node


@inlined
def keep_parent(board: Board, tree: Tree, node: int) -> None:
    tree.snapshots[tree.state[_SNAPSHOTS_END]] = node
    tree.state[_ON_BOARD] = tree.state[_SNAPSHOTS_END]
    tree.state[_SNAPSHOTS_END] = save(board, tree.snapshots, tree.state[_SNAPSHOTS_END] + 1)


@inlined
def join_crowd(tree: Tree, key: int) -> int:
    """Count one more position with this key; return the count's base-2 logarithm."""
    slot = _slot(key, tree.crowds)
    count = tree.crowds[slot] + 1
    tree.crowds[slot] = count
    for shift in (1, 2, 4, 8, 16):
        count |= count >> shift
    return count.bit_count() - 1


@inlined
def _slot(key: int, table: memoryview) -> int:
    return (key ^ (key >> 27)) & (len(table) - 1)
