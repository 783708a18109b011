"""Why a hint's line stops where it does, and which command to run next."""

from dataclasses import replace
from typing import NamedTuple

from midship_cli.tabletop import narration
from midship_cli.tabletop.record import Record
from midship_cli.tabletop.setup import Setup
from solver import Answer, Hint, Outcome, replay
from solver.game.moves import place_in_words
from solver.game.view import unknown_on_top
from solver.proof.proving import MAX_CONFLICTS
from solver.search.solving import MAX_BUDGET


class Ending(NamedTuple):
    words: str
    command: str = ""

    def __str__(self) -> str:
        return self.words + f"\n{self.command}" * bool(self.command)


def ending(setup: Setup, hint: Hint, name: str, **options: object) -> Ending:
    """`name` and `options` are those of the command that asks, in case it should be run again."""
    if hint.outcome is Outcome.WON:
        return Ending(narration.WON)
    if (place := unknown_on_top(replay(setup.record.position, hint.line))) is not None:
        why = f"The line stops at the unknown card on top of {place_in_words(place)}."
        return Ending(f"{why} To type it and go on:", setup.command("play", hint.line, follow=True))
    if hint.unknown:
        why = "No way was found to turn up another unknown card."
    else:
        cause = "No line wins." if hint.outcome is Outcome.LOST else "The search got no further."
        why = f"{narration.best_effort(hint)} {cause}"
    if hint.unknown or hint.outcome is Outcome.LOST:
        words, command = _after_a_loss(setup, hint, name, options)
    else:
        words, stronger = _trying_harder(setup, hint)
        command = stronger.command(name, (), **options)
    return Ending(f"{why} {words}", command)


def _after_a_loss(setup: Setup, hint: Hint, name: str, options: dict[str, object]) -> Ending:
    if setup.record.moves and not hint.unknown:
        return Ending("To find your last move that kept a win:", setup.command("hint"))
    afresh = replace(setup, record=Record(setup.record.given))
    if setup.seed:
        afresh, words = replace(afresh, seed=setup.seed + 1), "To try the next deal:"
    else:
        words = "If you can undo some moves, save that earlier board, and run:"
    return Ending(words, afresh.command(name, (), **options))


def _trying_harder(setup: Setup, hint: Hint) -> tuple[str, Setup]:
    if hint.formula is Answer.SATISFIABLE:
        words = "The formulas cannot prove it lost. A larger budget may win it:"
        return words, replace(setup, budget=min(10 * setup.budget, MAX_BUDGET))
    if hint.formula is Answer.RAN_OUT:
        words = "The proof ran out of work. More conflicts may finish it:"
        return words, replace(setup, conflicts=min(10 * setup.conflicts, MAX_CONFLICTS))
    return "To try to settle it with a SAT solver:", replace(setup, prove=True)
