"""Moves and advice in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from midship_cli.table.drawing import Pen
from reports.words import plural
from solver import Move, Outcome, Position, Proof, Result
from solver.game.moves import DRAW, FOUNDATION, place_in_words
from solver.game.position import walk


def describe(position: Position, move: Move, pen: Pen) -> str:
    """It never names a card that the player cannot see yet."""
    if move == DRAW:
        return "turn a card from the stock"
    target = place_in_words(move.target)
    if move.target != FOUNDATION:
        pile = position.piles[move.target]
        target = f"{pen.card(pile[-1])} on {target}" if pile else f"empty {target}"
    card = pen.card(position.cards_at(move.source)[-1])
    return f"move {card} from {place_in_words(move.source)} to {target}"


def numbered_line(start: Position, line: Sequence[Move], pen: Pen, first: int = 1) -> Iterator[str]:
    """One row a move, but one for a whole run of turns."""
    steps = enumerate(zip([start, *walk(start, line)], line, strict=False), first)
    for turning, group in groupby(steps, key=lambda step: step[1][1] == DRAW):
        run = list(group)
        if not turning:
            for number, (position, move) in run:
                yield f"{number:>7}. {move!s:<5} {describe(position, move, pen)}"
            continue
        last_number, (before_last, _) = run[-1]
        card = pen.card(before_last.stock[0])
        if len(run) == 1:
            yield f"{last_number:>7}. {'d':<5} turn a card: {card}"
        else:
            numbers = f"{run[0][0]}-{last_number}"
            yield f"{numbers:>7}. {f'd x{len(run)}':<5} turn {len(run)} cards, to {card}"


def suggested_move(position: Position, result: Result) -> Move | None:
    if result.outcome is Outcome.LOST:
        return None
    return next(iter(result.solution or result.promising or position.legal_moves()), None)


def advice(position: Position, result: Result, pen: Pen) -> str:
    if position.is_won:
        return "The game is won: all 104 cards are home."
    searched = plural(result.positions, "position")
    if result.proof is Proof.ROOM:
        return "Proved lost: in any order of play, the piles run out of room."
    if result.outcome is Outcome.LOST:
        return f"Proved lost: no sequence of moves wins from here ({searched} searched)."
    move = suggested_move(position, result)
    words = f"{describe(position, move, pen)} ({move})" if move else "there is no legal move"
    if result.outcome is Outcome.WON:
        return f"Winning move: {words}.\nThis line wins in {plural(len(result.solution), 'move')}."
    return (
        f"No win found within the budget of {searched}, but there may be one.\n"
        f"Most promising move, unproved: {words}."
    )


def fair_advice(position: Position, plan: Sequence[Move], pen: Pen) -> str:
    if position.is_won:
        return "The game is won: all 104 cards are home."
    if not plan:
        return "The fair player sees no way to get further. That is not a proof."
    then = f"\nThen: {' '.join(map(str, plan[1:]))}" if len(plan) > 1 else ""
    return f"Without peeking, and unproved: {describe(position, plan[0], pen)} ({plan[0]}).{then}"
