"""Moves and advice in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from midship_cli.tabletop.drawing import Pen
from solver import UNKNOWN, WASTE, Hint, Move, Outcome, Position, Proof, Review, Rules, replay
from solver.game.cards import RANKS, Card, make_card
from solver.game.moves import DRAW, FOUNDATION, place_in_words
from solver.game.position import positions_along, talon_index
from solver.game.view import unknown_on_top, view_of
from solver.play.aids import looks_stuck
from solver.words import plural

_MOST_FOLDED = 99  # `parse_line` reads a count of up to two digits.
_WON = "The game is won: all 104 cards are home."
_NO_MOVE = "No move is left: no card can be moved or turned."
_MOST_NAMED = 8  # Of the cards that lie on one.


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


def describe_step(position: Position, moves: Sequence[Move], pen: Pen) -> str:
    """One move, a run that is shifted a card at a time, or the last cards going home."""
    first, last = moves[0], moves[-1]
    if len(moves) == 1:
        return describe(position, first, pen)
    if last.target == FOUNDATION:
        return f"send the last {len(moves)} cards home"
    cards = len(replay(position, moves).piles[last.target]) - len(position.piles[last.target])
    whole = describe(position, Move(first.source, last.target, cards), pen)
    return f"{whole}, in {len(moves)} moves"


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
        card = pen.card(before_last.stock[0]) if before_last.stock[0] != UNKNOWN else "a new one"
        if len(run) == 1:
            named = f": {card}" * (before_last.stock[0] != UNKNOWN)
            yield f"{last_number:>7}. {'d':<{width}} turn a card{named}"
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


def verdict(position: Position, hint: Hint) -> str:
    """What is known of the position, and how."""
    searched = plural(hint.positions, "position")
    if position.is_won:
        return _WON
    if hint.outcome is Outcome.WON:
        return f"This line wins in {plural(len(hint.solution), 'move')}."
    if hint.outcome is Outcome.LOST:
        return f"Proved lost: no sequence of moves wins from here. {_proof(position, hint)}"
    if hint.unknown and hint.plan:
        return "Some cards are unknown, so these moves are unproved."
    if hint.unknown:
        return f"Some cards are unknown. No way on was found{' in the time' * hint.out_of_time}."
    limit = f"the time, after {searched}" if hint.out_of_time else f"the budget of {searched}"
    return f"No win found within {limit}, but there may be one."


def _proof(position: Position, hint: Hint) -> str:
    if not position.legal_moves():
        return _NO_MOVE
    if hint.unknown:
        return "Whatever the unknown cards are, none of them can turn up, and no card can go home."
    if hint.proof is Proof.EXHAUSTIVE:
        searched = plural(hint.positions, "position")
        return f"Every way to play on was tried, and each comes to a stop ({searched} searched)."
    lifting = ", given that a run must be taken apart to be moved" * (hint.proof is Proof.LIFTING)
    return (
        "In any order of play, the piles run out of room: a time comes when they cannot hold all "
        f"the cards that have moved but cannot go home yet{lifting}. "
        f"A SAT solver showed this, with the {hint.proof} formula."
    )


def advice(position: Position, hint: Hint, pen: Pen) -> str:
    said = verdict(position, hint)
    if hint.move is None:
        return said
    plan = planned(position, hint.plan, pen)
    if hint.unknown:
        return f"{said}\n{plan}"
    words = f"{describe(position, hint.move, pen)} ({hint.move})"
    rows = f"\nThe plan, up to a move that cannot be undone:\n{plan}" if hint.plan[1:] else ""
    if hint.outcome is Outcome.WON:
        return f"Winning move: {words}.\n{said}{rows}"
    return f"{said}\nMost promising move, unproved: {words}.{rows}"


def planned(position: Position, plan: Sequence[Move], pen: Pen) -> str:
    return "\n".join(numbered_line(position, plan, pen))


def card_to_type(position: Position, plan: Sequence[Move]) -> str:
    """Where the unknown card that a plan ends on is written, in the board that it starts from."""
    end = replay(position, plan)
    if (place := unknown_on_top(end)) is None:
        return "They turn up no unknown card, so the game may be lost."
    if place != WASTE:
        where = f"card {len(end.piles[place])} of pile {place + 1}, from the bottom"
    elif (index := talon_index(position, plan)) < len(position.waste):
        where = f"card {index + 1} of the waste, from the bottom"
    else:
        where = f"card {index + 1 - len(position.waste)} of the stock"
    return f"Next, type the card that turns up on {place_in_words(place)}. It is {where}."


def best_effort(hint: Hint) -> str:
    if not hint.best_line:
        return f"No line was found that brings more than the present {hint.best_score} cards home."
    moves = plural(len(hint.best_line), "move")
    return f"The best line found brings {hint.best_score} of 104 cards home, in {moves}."


def review(history: Sequence[Position], moves: Sequence[Move], found: Review, pen: Pen) -> str:
    """It blames a move only if the position after it is proved lost."""
    number, better = found.last_winnable_move, found.better_move
    if number is None:
        if found.proved:
            return "This deal is proved lost from the start, so no move of yours threw it away."
        return "No win was found even from the start, though there may be one."
    if better is None or number == len(moves):
        return "The game can still be won from here."
    played, instead = (
        f"{describe(history[number], move, pen)} ({move})" for move in (moves[number], better)
    )
    if found.proved:
        said = (
            f"Move {number + 1} threw the game away: it was winnable before, and is proved lost "
            "after."
        )
    else:
        when = f"after move {number}" if number else "at the start"
        said = f"The game was last shown winnable {when}."
    return f"{said}\nMove {number + 1} was to {played}.\nInstead, {instead}."


def fair_advice(position: Position, plan: Sequence[Move], pen: Pen) -> str:
    if position.is_won:
        return _WON
    if not position.legal_moves():
        return _NO_MOVE
    if plan:
        return f"Without peeking, and unproved:\n{planned(view_of(position), plan, pen)}"
    if looks_stuck(position):
        return "No move helps: no card can go home, and no new card can turn up."
    return "The fair player sees no way to get further. That is not a proof."


def cards_needed(position: Position, pen: Pen) -> list[str]:
    """A sentence for each card that a foundation takes next, with where its copies lie.

    At the end of a line they illustrate a loss, and prove nothing.
    """
    needed = dict.fromkeys(
        make_card(height, foundation // 2)
        for foundation, height in enumerate(position.foundations)
        if height < len(RANKS)
    )
    places = {card: ", and ".join(_whereabouts(position, card, pen)) for card in needed}
    return [
        f"{pen.card(card)} is {at or 'among the unknown cards'}." for card, at in places.items()
    ]


def _whereabouts(position: Position, card: Card, pen: Pen) -> Iterator[str]:
    for place, cards in (*enumerate(position.piles), (WASTE, position.waste)):
        for level in (level for level, each in enumerate(cards, 1) if each == card):
            above, where = list(map(pen.card, cards[level:])), place_in_words(place)
            if len(above) > _MOST_NAMED:
                ends = " ".join([*above[: _MOST_NAMED // 2], "...", *above[-_MOST_NAMED // 2 :]])
                yield f"in {where} under {len(above)} cards ({ends})"
            else:
                yield f"in {where} under {' '.join(above)}" if above else f"on top of {where}"
    for turns in (turns for turns, each in enumerate(position.stock, 1) if each == card):
        yield f"in the stock, {plural(turns, 'turn')} away"
