"""`play --follow`: it leads a player who has the cards at hand, and types only the new ones."""

from collections.abc import Iterable, Sequence

import click

from midship_cli.tabletop import narration
from midship_cli.tabletop.drawing import Pen, draw
from midship_cli.tabletop.setup import Setup
from midship_cli.tabletop.steps import Step, rows, steps_of
from midship_cli.tabletop.typed import QUIT, UNDO
from solver import Adviser, Hint, InputError, Move, Outcome
from solver.game.cards import parse_card
from solver.game.moves import place_in_words
from solver.game.view import has_unknown_cards, unknown_on_top

_STEPS_AT_A_TIME = 5
_UNDER_PROVE = " Under --prove, a SAT solver would try to settle it."
_MISTYPED = " If an earlier card was mistyped, u goes back to it."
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
        self._last_said: tuple[Outcome, bool] | None = None  # With whether every card was known.

    def how_to_resume(self, **options: object) -> str:
        command = self._setup.command("play", (), follow=True, **options)
        return f"Every step above is taken as made. To resume:\n{command}"

    def run(self, lines: Iterable[str]) -> None:
        click.echo(f"{self._setup.title}{self._setup.progress}. {self._setup.whose_number}".strip())
        click.echo("Make each step with your own cards. Type ? for the commands.")
        if self._fair:
            click.echo("The steps are chosen without peeking, and are unproved.")
        if steps := self._latest_steps():
            click.echo(
                f"These were the last steps, which are taken as made:\n{rows(steps, self._pen)}"
            )
        self._draw()
        self._go_on()
        self._ask()
        for line in () if self._record.position.is_won else lines:
            if (word := line.strip().lower()) in QUIT:
                return
            try:
                self._obey(word)
            except InputError as error:
                click.echo(f"Cannot do that: {error}.{_MISTYPED * bool(self._record.named)}")
            self._ask()
            if self._record.position.is_won:
                return

    def _obey(self, word: str) -> None:
        if word in UNDO:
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
            click.echo(f"Type {'u to go back, or ' * bool(self._record.moves)}q to leave.")
        else:
            click.echo("Press Enter for the next steps.")

    def _go_on(self) -> None:
        """To the next unknown card, or else for a few steps."""
        record, given = self._record, 0
        while not record.position.is_won and unknown_on_top(record.position) is None:
            most = None if has_unknown_cards(record.position) else _STEPS_AT_A_TIME - given
            if most == 0:
                return
            line = self._ahead or self._new_line()
            steps = steps_of(record.position, line, len(record.moves))[:most]
            self._is_at_a_stop = not steps
            if not steps:
                return
            click.echo(rows(steps, self._pen))
            count = steps[-1].end - steps[0].made
            for move in line[:count]:
                record.make([move])
            self._ahead, given = line[count:], given + len(steps)

    def _new_line(self) -> Sequence[Move]:
        """It says what is known of the game whenever that changes."""
        record, position = self._record, self._record.position
        if self._fair:
            if not (plan := self._adviser.fair(position).plan):
                click.echo(narration.fair_advice(position, plan, self._pen))
            return plan
        is_known, since = not has_unknown_cards(position), len(record.moves)
        if is_known and self._last_said is None:  # A resumed game may be on an earlier line.
            since = max(record.named, default=0)
        hint = self._adviser.hint(
            record.history[since],
            record.moves[since:],
            recall=True,
            prove=self._setup.prove and is_known,
        )
        if self._last_said != (hint.outcome, is_known) or not hint.plan:
            self._last_said = hint.outcome, is_known
            click.echo(self._verdict(hint))
        if hint.solution:
            return hint.solution
        return [move for step in narration.planned_steps(position, hint) for move in step.moves]

    def _verdict(self, hint: Hint) -> str:
        said = narration.verdict(self._record.position, hint)
        if hint.solution:
            return f"Proved won. {said}"
        if hint.unknown or not hint.plan:
            return said
        return f"{said}\nThese steps are unproved." + _UNDER_PROVE * (not self._setup.prove)

    def _latest_steps(self) -> list[Step]:
        """Those since the last card that was typed. If every card is known, only the last few."""
        record = self._record
        since = max(record.named, default=0)
        steps = steps_of(record.history[since], record.moves[since:], since)
        return steps if has_unknown_cards(record.position) else steps[-_STEPS_AT_A_TIME:]

    def _go_back(self) -> None:
        record = self._record
        if not record.moves:
            raise InputError("there is nothing to go back to")
        if steps := self._latest_steps():
            click.echo(f"Take back these steps, the last one first:\n{rows(steps, self._pen)}")
            while len(record.moves) > steps[0].made:
                record.undo()
        if (card := record.named.get(len(record.moves))) is not None:
            record.forget_card()
            click.echo(f"There you had typed {self._pen.card(card)}.")
        # The steps may have been the player's own, or the ones that lost, so it thinks again.
        self._ahead, self._is_at_a_stop, self._last_said = (), False, None
        self._draw()
