"""Moves and advice in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from midship_cli.table.drawing import Pen
from solver import Hint, Move, Outcome, Position, Proof, Review, Rules
from solver.game.moves import DRAW, FOUNDATION, place_in_words
from solver.game.position import positions_along
from solver.words import plural

_MOST_FOLDED = 99  # `parse_line` reads a count of up to two digits.


def rules_of_play(rules: Rules) -> str:
    """The rules that the drawing does not show."""
    return f"Piles build {rules.build.in_words}{', and runs move as one' * rules.runs}."


def describe(position: Position, move: Move, pen: Pen) -> str:
    """It never names a card that the player cannot see yet."""
    if move == DRAW:
        return "turn a card from the stock" if position.stock else "turn the waste over"
    target = place_in_words(move.target)
    if move.target != FOUNDATION:
        pile = position.piles[move.target]
        target = f"{pen.card(pile[-1])} on {target}" if pile else f"empty {target}"
    cards = " ".join(map(pen.card, position.cards_at(move.source)[-move.cards :]))
    moved = f"the run {cards}" if move.cards > 1 else cards
    return f"move {moved} from {place_in_words(move.source)} to {target}"


def numbered_line(start: Position, line: Sequence[Move], pen: Pen, first: int = 1) -> Iterator[str]:
    """One row a move, but one for a whole run of turns."""
    steps = enumerate(zip([start, *positions_along(start, line)], line, strict=False), first)
    width = max([5, *(len(str(move)) for move in line)])
    for turning, group in groupby(steps, key=lambda step: _turns_a_card(*step[1])):
        run = list(group)
        if not turning:
            for number, (position, move) in run:
                yield f"{number:>7}. {move!s:<{width}} {describe(position, move, pen)}"
            continue
        last_number, (before_last, _) = run[-1]
        card = pen.card(before_last.stock[0])
        if len(run) == 1:
            yield f"{last_number:>7}. {'d':<{width}} turn a card: {card}"
        else:
            numbers = f"{run[0][0]}-{last_number}"
            yield f"{numbers:>7}. {f'd x{len(run)}':<{width}} turn {len(run)} cards, to {card}"


def _turns_a_card(position: Position, move: Move) -> bool:
    return move == DRAW and bool(position.stock)


def folded(line: Sequence[Move]) -> str:
    """A line as --moves reads it, with runs of turns as `d x4`."""
    words: list[str] = []
    for move, group in groupby(line):
        count = len(list(group))
        most = _MOST_FOLDED if move == DRAW else 1
        sizes = (min(most, count - done) for done in range(0, count, most))
        words += (f"{move} x{size}" if size > 1 else str(move) for size in sizes)
    return " ".join(words)


def advice(position: Position, hint: Hint, pen: Pen) -> str:
    if position.is_won:
        return "The game is won: all 104 cards are home."
    searched = plural(hint.positions, "position")
    if hint.proof in (Proof.ROOM, Proof.LIFTING):
        return "Proved lost: in any order of play, the piles run out of room."
    if hint.outcome is Outcome.LOST:
        return f"Proved lost: no sequence of moves wins from here ({searched} searched)."
    words = f"{describe(position, hint.move, pen)} ({hint.move})" if hint.move else "none is left"
    if hint.outcome is Outcome.WON:
        return f"Winning move: {words}.\nThis line wins in {plural(len(hint.solution), 'move')}."
    limit = f"the time, after {searched}" if hint.out_of_time else f"the budget of {searched}"
    return (
        f"No win found within {limit}, but there may be one.\n"
        f"Most promising move, unproved: {words}."
    )


def best_effort(hint: Hint, with_line: bool = True) -> str:
    if not hint.best_line:
        return f"No line was found that brings more than the present {hint.best_score} cards home."
    line = f": {folded(hint.best_line)}" if with_line else "."
    return f"The best line found brings {hint.best_score} of 104 cards home{line}"


def review(history: Sequence[Position], moves: Sequence[Move], found: Review, pen: Pen) -> str:
    """It blames a move only if the position after it is proved lost."""
    number, better = found.last_winnable_move, found.better_move
    if number is None:
        if found.proved:
            return "This deal is proved lost from the start, so no move of yours threw it away."
        return "No win was found even from the start, though there may be one."
    if better is None or number == len(moves):
        return "The game can still be won from here."
    instead = f"{describe(history[number], better, pen)} ({better})"
    played = f"move {number + 1} ({moves[number]})"
    if found.proved:
        return (
            f"{played.capitalize()} threw the game away: it was winnable before, and is proved "
            f"lost after. Instead, {instead}."
        )
    when = f"after move {number} ({moves[number - 1]})" if number else "at the start"
    return f"The game was last shown winnable {when}. Instead of {played}, {instead}."


def fair_advice(position: Position, plan: Sequence[Move], pen: Pen) -> str:
    if position.is_won:
        return "The game is won: all 104 cards are home."
    if not plan:
        return "The fair player sees no way to get further. That is not a proof."
    then = f"\nThen: {folded(plan[1:])}" if len(plan) > 1 else ""
    return f"Without peeking, and unproved: {describe(position, plan[0], pen)} ({plan[0]}).{then}"
