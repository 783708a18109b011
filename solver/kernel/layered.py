"""The layered best-first search, which finds wins. It never proves a loss: its key is too weak.

A position's layer is how far the stock has been turned and then, once it is out, how many cards are
home. A pass expands the best few positions of each layer in turn, and each pass is wider than the
last. One queue for everything would drown in pile shuffling.

With a guide's pull, a position's layer is the number of first moves made, and the best position is
the one that has gone furthest along the guide's order.
"""

from typing import NamedTuple

from solver.game.cards import ALL_CARDS, UNKNOWN
from solver.game.moves import STOCK, WASTE
from solver.kernel.board import (
    MOVES_MADE,
    PILE_COUNT,
    STOCK_KEY,
    TRAIL_LENGTH,
    TURN,
    WASTE_KEY,
    Board,
    cards_home,
    has_just_turned,
    height,
    home_key,
    reset_keys,
    top,
    undo_to,
)
from solver.kernel.evaluation import Evaluator, evaluate
from solver.kernel.guide import IN_TURN, MOVED, is_pulling
from solver.kernel.heap import NO_NODE, best_priority, pop, push
from solver.kernel.linear.terms import blend, earliness_of
from solver.kernel.movegen import list_card_moves, list_run_moves
from solver.kernel.steps import keep_due, play_step, send_home
from solver.kernel.support import EXHAUSTED, FULL, PAUSED, SETTLED, WON, inlined
from solver.kernel.tree import (
    BEST_HOME,
    BEST_IS_QUEUED,
    BEST_MERIT,
    BEST_NODE,
    EAGERNESS,
    EXPANSIONS,
    HALF_EXPANDED,
    HAS_ANSWER,
    LAYER,
    LAYERS,
    LEFT_IN_LAYER,
    NO_RECORD,
    POSITIONS,
    ROOT,
    START_PROGRESS,
    WIDTH,
    Tree,
    add_node,
    go_to,
    is_full,
    join_crowd,
    keep_parent,
    plant,
)

# What counts as the best position when there is no win.
END_OF_PASS = -1  # The best value once the stock is down to `last_stock`, as before a redeal.
MOST_HOME = 0  # For a solver, which turns the stock because it knows what is there.
BEST_VALUE = 1  # For one decision, which ends with a new card. It has a single layer.
PROGRESS = 2  # Likewise once the stock is out, when only a move that cannot be undone will do.

WIDTH_UNIT = 100
_MERIT_STEP = 1 << 32  # More than any evaluation.


class Plan(NamedTuple):
    """The settings of one search. Widths are in WIDTH_UNITs."""

    goal: int
    capacity: int
    effort: int  # Positions after which one decision is settled, unless it is still improving.
    first_width: int
    growth: int  # Percent, from one pass to the next.
    endgame_width: int  # Percent of the width, for the layers after the stock is out.
    eagerness: int  # See steps.py. At 0 it is careful, and at 13 it sends every card home at once.
    # Each is a `pair`, added to a position's evaluation for
    move: int  # each move onto a pile, which keeps lines short;
    crowd_same_home: int  # each doubling of the positions with its stock and foundations;
    crowd_same_waste: int  # the same, with its waste too;
    put_off: int  # having only its less urgent moves left to try.
    last_stock: int = 0  # So many cards are never turned.


def search(board: Board, tree: Tree, evaluator: Evaluator, plan: Plan, limit: int) -> int:
    """Search from the loaded board until there are more than `limit` positions; return a status.

    Call again with a higher limit to go on. Set POSITIONS to 0 to start afresh, with an evaluator
    that has been prepared for the board.
    """
    state = tree.state
    if state[POSITIONS] == 0:
        _start(board, tree, plan)
    while state[BEST_HOME] < ALL_CARDS:
        if state[POSITIONS] > limit:
            return PAUSED
        if is_full(tree, plan.capacity):
            return FULL
        if state[POSITIONS] > plan.effort and state[HAS_ANSWER] and not state[BEST_IS_QUEUED]:
            return SETTLED
        if not _choose_layer(tree, plan):
            return EXHAUSTED
        _expand(board, tree, evaluator, plan)
    return WON


@inlined
def _start(board: Board, tree: Tree, plan: Plan) -> None:
    state = tree.state
    reset_keys(board)
    plant(board, tree)
    state[START_PROGRESS] = _progress(board)
    state[EAGERNESS] = plan.eagerness
    send_home(board, plan.eagerness)
    state[BEST_NODE] = add_node(board, tree, 0)
    push(tree.queues, 0, ROOT, NO_RECORD + 1)
    state[BEST_HOME] = cards_home(board)
    state[HAS_ANSWER] = state[BEST_HOME] == ALL_CARDS
    state[BEST_IS_QUEUED] = 1
    state[LAYER] = 0
    state[LEFT_IN_LAYER] = state[WIDTH] = plan.first_width


@inlined
def _choose_layer(tree: Tree, plan: Plan) -> bool:
    """Move on to the layer that is due an expansion. False if every queue is empty.

    A position that beats its layer's record is always due, so a pass climbs as far as it can.
    """
    state = tree.state
    layer = state[LAYER]
    empty_in_a_row = 0
    while empty_in_a_row <= LAYERS:
        if tree.queues.roots[layer] == NO_NODE:
            empty_in_a_row += 1
        else:
            empty_in_a_row = 0
            state[LAYER] = layer
            if best_priority(tree.queues, layer) > tree.records[layer]:
                tree.records[layer] = best_priority(tree.queues, layer)
                return True
            if state[LEFT_IN_LAYER] >= WIDTH_UNIT or plan.goal > MOST_HOME:
                state[LEFT_IN_LAYER] -= WIDTH_UNIT
                return True
        layer += 1
        if layer == LAYERS:
            layer = 0
            wider = state[WIDTH] * plan.growth // 100 + 1
            state[WIDTH] = min(wider, (plan.capacity + 100) * WIDTH_UNIT)
        share = plan.endgame_width if layer >= ALL_CARDS else 100
        state[LEFT_IN_LAYER] = state[WIDTH] * share // 100
    return False


@inlined
def _expand(board: Board, tree: Tree, evaluator: Evaluator, plan: Plan) -> None:
    # 1. Build the best position of the layer.
    state = tree.state
    priority = best_priority(tree.queues, state[LAYER])
    node = pop(tree.queues, state[LAYER])
    go_to(board, tree, node)
    state[EXPANSIONS] += 1
    state[BEST_IS_QUEUED] &= node != state[BEST_NODE]

    # 2. List its card moves. Most gains come from the urgent ones, so the rest wait.
    is_second_visit = tree.last_move[node] >= HALF_EXPANDED
    count, left = _list_card_moves(board, tree, plan, node), 0
    if node != ROOT and plan.put_off:
        count, left = keep_due(board, tree.moves, count, not is_second_visit, plan.eagerness > 0)
    has_moves_left = left > 0
    tree.moves[count] = TURN
    count += _can_turn(board, plan)

    # 3. Evaluate and queue each child that is new. The root is evaluated first, as the one to beat.
    trail_length, positions = board.state[TRAIL_LENGTH], state[POSITIONS]
    is_outdone = False
    for index in range(-1 if node == ROOT else 0, count):
        child = ROOT
        if index >= 0:
            # A child that is better will turn the same card, so this turn can wait too.
            if is_outdone and tree.moves[index] == TURN and node != ROOT and not is_second_visit:
                has_moves_left = True
                break
            play_step(board, tree.moves[index], plan.eagerness)
            child = add_node(board, tree, tree.moves[index])
        if child != NO_NODE:
            is_outdone |= _rank(board, tree, evaluator, plan, child) > priority
        undo_to(board, trail_length)
        if state[BEST_HOME] == ALL_CARDS:
            break
    if state[POSITIONS] > positions:
        keep_parent(board, tree, node)

    # 4. Queue it again for the moves that wait.
    if has_moves_left and not is_second_visit:
        tree.last_move[node] += HALF_EXPANDED
        push(tree.queues, state[LAYER], node, priority + blend(plan.put_off, earliness_of(board)))


@inlined
def _can_turn(board: Board, plan: Plan) -> bool:
    return plan.goal <= MOST_HOME and height(board, STOCK) > plan.last_stock


@inlined
def _list_card_moves(board: Board, tree: Tree, plan: Plan, node: int) -> int:
    if node == ROOT and _ends_decision(board, plan):
        return 0
    # Straight after a turn only the waste's card moves: any other move could have come before it.
    only_turned = _can_turn(board, plan) and has_just_turned(board)
    count = list_card_moves(board, tree.moves, board.state[PILE_COUNT] * only_turned, 1)
    return count if only_turned else list_run_moves(board, tree.moves, count)


@inlined
def _rank(board: Board, tree: Tree, evaluator: Evaluator, plan: Plan, node: int) -> int:
    """Note the node if it is the best so far, and queue it behind those that crowd it.

    Return its priority.
    """
    state, fields = tree.state, board.state
    value = evaluate(board, evaluator)
    stock, home, earliness = height(board, STOCK), cards_home(board), earliness_of(board)
    value += blend(plan.move * fields[MOVES_MADE], earliness)
    layer, headway = ALL_CARDS - stock if stock else ALL_CARDS + (home >> 1), home
    if is_pulling(evaluator.guide):
        layer = evaluator.guide.progress[MOVED]
        headway = evaluator.guide.progress[IN_TURN] + (home == ALL_CARDS)
    is_leaf = _ends_decision(board, plan)
    is_answer = plan.goal != PROGRESS or is_leaf or _progress(board) > state[START_PROGRESS]
    is_answer &= plan.goal != END_OF_PASS or stock == plan.last_stock
    counts_home = home == ALL_CARDS or plan.goal == MOST_HOME
    merit = value + (headway * counts_home + is_answer) * _MERIT_STEP
    if node == ROOT or merit > state[BEST_MERIT]:
        state[BEST_NODE], state[BEST_MERIT], state[HAS_ANSWER] = node, merit, is_answer
        state[BEST_IS_QUEUED] = node != ROOT and not is_leaf
    state[BEST_HOME] = max(state[BEST_HOME], home)
    if node == ROOT or is_leaf:
        return NO_RECORD

    same_home = (fields[STOCK_KEY] >> 2) + home_key(board)
    crowding = plan.crowd_same_home * join_crowd(tree, same_home)
    crowding += plan.crowd_same_waste * join_crowd(tree, same_home + fields[WASTE_KEY] + 1)
    priority = value + blend(crowding, earliness)
    push(tree.queues, layer * (plan.goal <= MOST_HOME), node, priority)
    return priority


@inlined
def _progress(board: Board) -> int:
    """With the stock out, no move lowers this."""
    return cards_home(board) - height(board, WASTE)


@inlined
def _ends_decision(board: Board, plan: Plan) -> bool:
    """Whether a hidden card has been uncovered, so that the player must look before going on."""
    found = False
    if plan.goal > MOST_HOME:
        for pile in range(board.state[PILE_COUNT]):
            found |= top(board, pile) == UNKNOWN
    return found
