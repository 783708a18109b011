"""Pairing heaps over one pool of nodes. Adding is constant time, and most nodes are never taken."""

from typing import NamedTuple

from solver.kernel.support import inlined, zeros

NO_NODE = 0

_PRIORITY = 0
_CHILD = 1
_SIBLING = 2
_FIELDS = 3
BYTES_PER_NODE = 4 * _FIELDS


class Heaps(NamedTuple):
    roots: memoryview
    nodes: memoryview


def new_heaps(heaps: int, nodes: int) -> Heaps:
    return Heaps(zeros("i", heaps), zeros("i", nodes * _FIELDS))


@inlined
def _meld(nodes: memoryview, one: int, other: int) -> int:
    """Join two trees. The first wins a tie."""
    if nodes[other * _FIELDS + _PRIORITY] > nodes[one * _FIELDS + _PRIORITY]:
        one, other = other, one
    nodes[other * _FIELDS + _SIBLING] = nodes[one * _FIELDS + _CHILD]
    nodes[one * _FIELDS + _CHILD] = other
    return one


@inlined
def push(heaps: Heaps, heap: int, node: int, priority: int) -> None:
    heaps.nodes[node * _FIELDS + _PRIORITY] = priority
    heaps.nodes[node * _FIELDS + _CHILD] = NO_NODE
    root = heaps.roots[heap]
    heaps.roots[heap] = node if root == NO_NODE else _meld(heaps.nodes, node, root)


@inlined
def best_priority(heaps: Heaps, heap: int) -> int:
    return heaps.nodes[heaps.roots[heap] * _FIELDS + _PRIORITY]


@inlined
def pop(heaps: Heaps, heap: int) -> int:
    """Take the node of highest priority from a heap that is not empty."""
    nodes = heaps.nodes
    best = heaps.roots[heap]
    pairs = NO_NODE
    child = nodes[best * _FIELDS + _CHILD]
    while child != NO_NODE:
        tree = child
        child = nodes[tree * _FIELDS + _SIBLING]
        if child != NO_NODE:
            partner = child
            child = nodes[partner * _FIELDS + _SIBLING]
            tree = _meld(nodes, tree, partner)
        nodes[tree * _FIELDS + _SIBLING] = pairs
        pairs = tree
    root = NO_NODE
    while pairs != NO_NODE:
        tree = pairs
        pairs = nodes[tree * _FIELDS + _SIBLING]
        root = tree if root == NO_NODE else _meld(nodes, root, tree)
    heaps.roots[heap] = root
    return best
