"""Which moves the searches try. docs/proofs.md shows that the ones left out never lose a win."""

from solver.game.cards import FACES
from solver.game.moves import FOUNDATION, WASTE
from solver.game.rules import MAX_PILES
from solver.kernel.board import (
    EVERY_CARD,
    HOME_TWICE,
    PILE_COUNT,
    RUNS,
    SAME_SUIT,
    Board,
    card_at,
    continues_run,
    height,
    next_in_suit,
    pack_move,
    pile_or_waste,
    play,
    top,
    wanted_home,
)
from solver.kernel.support import has, inlined, lowest_bit

# Each source to each target, once singly and once as a run, with room to spare for a draw.
MAX_MOVES = 2 * (MAX_PILES + 1) * (MAX_PILES + 1)


@inlined
def safe_home(board: Board) -> int:
    """The cards that can be sent home without ever being missed."""
    twice = board.state[HOME_TWICE]
    ready_for_both_copies = next_in_suit(twice)
    if board.state[SAME_SUIT]:
        return ready_for_both_copies
    lowest = ready_for_both_copies & -ready_for_both_copies
    # Spread the lowest card still out over its rank and the next.
    lowest_rank = ((lowest | lowest >> 1 | lowest >> 2 | lowest >> 3) & 0x1111111111111) * 0xFF
    return ready_for_both_copies & lowest_rank & ((1 << FACES) - 1)


@inlined
def play_safe_moves(board: Board) -> None:
    safe = safe_home(board)
    index = 0
    while index <= board.state[PILE_COUNT]:
        source = pile_or_waste(board, index)
        index += 1
        if has(safe, top(board, source)):
            play(board, pack_move(source, FOUNDATION, 1))
            safe = safe_home(board)
            index = 0


@inlined
def list_card_moves(board: Board, moves: memoryview, first_index: int, symmetric: int) -> int:
    """List single-card moves from the sources numbered `first_index` and up; return how many.

    With `symmetric`, moves that only change the order of the piles are left out.
    """
    piles = board.state[PILE_COUNT]
    wanted = wanted_home(board)
    count = accepted = empty_piles = 0
    for pile in range(piles):
        accepted |= board.accepts[top(board, pile)]
        empty_piles |= int(height(board, pile) == 0) << pile
    sources = 0  # Sifting them first saves many a mispredicted branch.
    movable = EVERY_CARD if empty_piles else wanted | accepted
    for index in range(first_index, piles + 1):
        source = pile_or_waste(board, index)
        sources |= has(movable, top(board, source)) << source
    while sources:
        source = lowest_bit(sources)
        sources &= sources - 1
        card = top(board, source)
        if has(wanted, card):
            moves[count] = pack_move(source, FOUNDATION, 1)
            count += 1
        may_fill = not symmetric or source == WASTE or height(board, source) > 1
        if symmetric and not has(accepted, card):  # The usual case, which needs no loop.
            moves[count] = pack_move(source, lowest_bit(empty_piles | 1 << MAX_PILES), 1)
            count += may_fill & (empty_piles != 0)
            continue
        fills = (empty_piles & -empty_piles if symmetric else empty_piles) * may_fill
        for target in range(piles):
            moves[count] = pack_move(source, target, 1)
            count += has(board.accepts[top(board, target)], card) | has(fills, target)
    return count


@inlined
def list_run_moves(board: Board, moves: memoryview, count: int) -> int:
    """Append the likely moves of runs; return the total.

    Unless the rules move a run as one, it goes by way of the empty piles. Single moves then reach
    the same positions, but through ones that look bad.
    """
    piles = board.state[PILE_COUNT]
    empty_piles = an_empty_pile = accepted = 0
    for pile in range(piles):
        accepted |= board.accepts[top(board, pile)]
        if height(board, pile) == 0:
            empty_piles += 1
            an_empty_pile = pile
    longest = FACES if board.state[RUNS] else 1 << empty_piles
    if longest == 1:
        return count
    for source in range(piles):
        level = height(board, source)
        run = 1
        while level > 1 and continues_run(board, source, level):
            level -= 1
            run += 1
            card = card_at(board, source, level)
            if run <= longest and has(accepted, card):
                for target in range(piles):
                    moves[count] = pack_move(source, target, run)
                    count += has(board.accepts[top(board, target)], card)
        if level > 1 and 1 < run <= longest >> 1 and empty_piles:
            moves[count] = pack_move(source, an_empty_pile, run)
            count += 1
    return count


@inlined
def list_every_run_move(board: Board, moves: memoryview, count: int, symmetric: int) -> int:
    """For rules that move a run as one: append every move of two or more cards."""
    for source in range(board.state[PILE_COUNT]):
        level = height(board, source)
        while level > 1 and continues_run(board, source, level):
            level -= 1
            may_fill = not symmetric or level > 1
            for target in range(board.state[PILE_COUNT]):
                if height(board, target):
                    fits = has(board.accepts[top(board, target)], card_at(board, source, level))
                else:
                    fits = int(may_fill)
                    may_fill = not symmetric
                moves[count] = pack_move(source, target, height(board, source) - level + 1)
                count += fits
    return count
