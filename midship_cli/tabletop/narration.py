"""Verdicts and advice in words."""

from collections.abc import Iterator, Sequence

from midship_cli.tabletop.drawing import Pen
from midship_cli.tabletop.steps import Step, describe, rows, steps_of
from solver import WASTE, Hint, Move, Outcome, Position, Proof, Review, Rules
from solver.game.cards import RANKS, Card, make_card
from solver.game.moves import place_in_words
from solver.game.view import view_of
from solver.play.aids import looks_stuck
from solver.words import plural

WON = "The game is won: all 104 cards are home."
NOTHING_COMES_BACK = (
    "This assumes that no card comes back from a foundation. PySolFC lets them come back."
)
_NO_MOVE = "No move is left: no card can be moved or turned."
_MOST_NAMED = 8  # Of the cards that lie on one.


def rules_of_play(rules: Rules) -> str:
    """The rules that the drawing does not show."""
    return f"Piles build {rules.build.in_words}{', and runs move as one' * rules.runs}."


def verdict(position: Position, hint: Hint) -> str:
    """What is known of the position, and how."""
    searched = plural(hint.positions, "position")
    if position.is_won:
        return WON
    if hint.outcome is Outcome.WON:
        steps = plural(len(steps_of(position, hint.solution)), "step")
        return f"This line wins in {plural(len(hint.solution), 'move')}, which make {steps}."
    if hint.outcome is Outcome.LOST:
        said = f"Proved lost: no sequence of moves wins from here. {_proof(position, hint)}"
        return said + f" {NOTHING_COMES_BACK}" * needs_cards_to_stay_home(position, hint)
    if hint.unknown and hint.plan:
        return "Some cards are unknown, so these steps are unproved."
    if hint.unknown:
        return f"Some cards are unknown. No way on was found{' in the time' * hint.out_of_time}."
    limit = f"the time, after {searched}" if hint.out_of_time else f"the budget of {searched}"
    return f"No win found within {limit}, but there may be one."


def needs_cards_to_stay_home(position: Position, loss: Hint) -> bool:
    """The room formula lets a card come back, unless it is home already. No win needs an Ace."""
    return loss.proof is not Proof.ROOM or max(position.foundations) > 1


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
    steps = planned_steps(position, hint)
    if hint.unknown:
        return f"{said}\n{rows(steps, pen)}"
    words = f"{describe(position, [hint.move], pen)} ({hint.move})"
    plan = f"\nUp to a step that cannot be undone:\n{rows(steps, pen)}" * (steps[-1].end > 1)
    if hint.outcome is Outcome.WON:
        return f"Winning move: {words}.\n{said}{plan}"
    return f"{said}\nMost promising move, unproved: {words}.{plan}"


def planned_steps(position: Position, hint: Hint) -> list[Step]:
    """The plan's steps. If it ends inside a step of the hint's line, that step is given whole."""
    line = hint.line if hint.line[: len(hint.plan)] == hint.plan else hint.plan
    return [step for step in steps_of(position, line) if step.made < len(hint.plan)]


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
            said = "This deal is proved lost from the start, so no move of yours threw it away."
            return f"{said} {NOTHING_COMES_BACK}"
        return "No win was found even from the start, though there may be one."
    if better is None or number == len(moves):
        return "The game can still be won from here."
    played, instead = (
        f"{describe(history[number], [move], pen)} ({move})" for move in (moves[number], better)
    )
    if found.proved:
        said = (
            f"Move {number + 1} threw the game away: it was winnable before, and is proved lost "
            f"after. {NOTHING_COMES_BACK}"
        )
    else:
        when = f"after move {number}" if number else "at the start"
        said = f"The game was last shown winnable {when}."
    return f"{said}\nMove {number + 1} was to {played}.\nInstead, {instead}."


def fair_advice(position: Position, plan: Sequence[Move], pen: Pen) -> str:
    if position.is_won:
        return WON
    if not position.legal_moves():
        return _NO_MOVE
    if plan:
        return f"Without peeking, and unproved:\n{rows(steps_of(view_of(position), plan), pen)}"
    if looks_stuck(position):
        return (
            f"No move helps: no card can go home, and no new card can turn up. {NOTHING_COMES_BACK}"
        )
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
