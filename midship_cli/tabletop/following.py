"""`play --follow`: it leads a player who has the cards at hand, and types only the new ones."""

from collections.abc import Iterable, Sequence

import click

from midship_cli.tabletop import narration
from midship_cli.tabletop.drawing import Pen, draw
from midship_cli.tabletop.setup import Setup
from midship_cli.tabletop.steps import rows, steps_of
from solver import Adviser, InputError, Move, Outcome
from solver.game.cards import parse_card
from solver.game.moves import place_in_words
from solver.game.view import has_unknown_cards, unknown_on_top

_STEPS_AT_A_TIME = 5
_UNDER_PROVE = " Under --prove, a SAT solver would try to settle it."
_HELP = """\
  7H, 10S or QD  the card that has turned up
  Enter          the next few steps, when no card is asked for
  u              go back to the last card that you typed, or else a few steps
  b              show the board as it should be now
  q              quit, and print the command that resumes"""


class Follower:
    """Every step that it prints is taken as made."""

    def __init__(self, setup: Setup, adviser: Adviser, pen: Pen, fair: bool) -> None:
        self._setup, self._adviser, self._pen, self._fair = setup, adviser, pen, fair
        self._record = setup.record
        self._ahead: Sequence[Move] = ()  # The rest of a line, for which no card must be typed.
        self._is_at_a_stop = False
        self._must_recall = True  # A resumed game may be on an earlier line.

    def how_to_resume(self) -> str:
        return f"To resume:\n{self._setup.command('play', follow=True, fair=self._fair)}"

    def run(self, lines: Iterable[str]) -> None:
        click.echo(f"{self._setup.title}{self._setup.progress}. {self._setup.whose_number}".strip())
        click.echo("Make each step with your own cards. Type ? for the commands.")
        if self._fair:
            click.echo("The steps are chosen without peeking, and are unproved.")
        self._draw()
        self._go_on()
        self._ask()
        for line in () if self._record.position.is_won else lines:
            if (word := line.strip().lower()) in ("q", "quit", "exit"):
                return
            try:
                self._obey(word)
            except InputError as error:
                click.echo(f"Cannot do that: {error}.")
            self._ask()
            if self._record.position.is_won:
                return

    def _obey(self, word: str) -> None:
        if word in ("u", "undo"):
            self._go_back()
        elif word in ("b", "board"):
            self._draw()
        elif word in ("?", "h", "help"):
            click.echo(_HELP)
        else:
            if word:
                self._record.identify(parse_card(word))
            self._go_on()

    def _draw(self) -> None:
        click.echo(f"\n{draw(self._record.position, self._pen)}\n")

    def _ask(self) -> None:
        position = self._record.position
        if position.is_won:
            click.echo(narration.WON)
        elif (place := unknown_on_top(position)) is not None:
            click.echo(f"Which card is now on top of {place_in_words(place)}?")
        elif self._is_at_a_stop:
            click.echo("Type u to go back, or q to leave.")
        else:
            click.echo("Press Enter for the next steps.")

    def _go_on(self) -> None:
        record, position = self._record, self._record.position
        if position.is_won or unknown_on_top(position) is not None:
            return
        line = self._ahead or self._new_line()
        most = None if has_unknown_cards(position) else _STEPS_AT_A_TIME
        steps = steps_of(position, line, len(record.moves))[:most]
        made = [move for step in steps for move in step.moves]
        for move in made:
            record.make([move])
        self._ahead, self._is_at_a_stop = line[len(made) :], not steps
        if steps:
            click.echo(rows(steps, self._pen))

    def _new_line(self) -> Sequence[Move]:
        """It says what is known of the game, unless that is only that cards are unknown."""
        record, position = self._record, self._record.position
        if self._fair:
            if not (plan := self._adviser.fair(position).plan):
                click.echo(narration.fair_advice(position, plan, self._pen))
            return plan
        is_known = not has_unknown_cards(position)
        since = (
            max(record.named, default=0) if is_known and self._must_recall else len(record.moves)
        )
        hint = self._adviser.hint(
            record.history[since],
            record.moves[since:],
            recall=True,
            prove=self._setup.prove and is_known,
        )
        self._must_recall = False
        if hint.outcome is Outcome.WON:
            click.echo(f"Proved won. {narration.verdict(position, hint)}")
            return hint.solution
        if is_known or not hint.plan:
            click.echo(narration.verdict(position, hint))
        if is_known and hint.plan:
            click.echo("These steps are unproved." + _UNDER_PROVE * (not self._setup.prove))
        return [move for step in narration.planned_steps(position, hint) for move in step.moves]

    def _go_back(self) -> None:
        record, moves = self._record, self._record.moves
        if not moves:
            raise InputError("there is nothing to go back to")
        number = max(record.named, default=0)
        steps = steps_of(record.history[number], moves[number:], number)
        if not has_unknown_cards(record.position):
            steps = steps[-_STEPS_AT_A_TIME:]
        number = steps[0].made if steps else number
        while len(record.history) > number + 1:
            record.undo()
        if steps:
            click.echo(f"Take back these steps, the last one first:\n{rows(steps, self._pen)}")
        self._ahead, self._is_at_a_stop = [*moves[number:], *self._ahead], False
        if (card := record.named.get(number)) is not None:
            record.forget_card()
            self._ahead = ()
            click.echo(f"There you had typed {self._pen.card(card)}.")
        self._draw()
