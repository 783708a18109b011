"""The terminal game: it reads commands and prints. The rules and the aids are the solver's."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import click

from midship_cli.tabletop import narration
from midship_cli.tabletop.drawing import Pen, draw
from midship_cli.tabletop.record import Record
from midship_cli.tabletop.setup import Setup
from midship_cli.tabletop.steps import describe
from midship_cli.tabletop.typed import QUIT, UNDO, WhichCardError, moves_named, read_commands
from solver import Adviser, IllegalMoveError, InputError, Move, Position
from solver.boards import position_to_text
from solver.game.cards import UNKNOWN, parse_card
from solver.game.moves import DRAW, place_in_words
from solver.game.view import has_unknown_cards, unknown_on_top
from solver.play.aids import auto_completion
from solver.words import plural

HELP = """\
  Enter or d     turn a card, or the waste over if the game has a redeal left
  3-7, w-2, 3-f  move from a pile or the waste to a pile or a foundation
  3-7:4          move a run of four cards, if need be by way of the empty piles
  3, w or 7H     quick move: home, else onto a pile, else into an empty one
  9S or 9S-4     name a card under an ordered run to move the whole run
  1-f d x4 w     several commands on a line; x4 repeats one
  u, u 5         undo one move, or five
  r, restart     redo; go back to the start
  h              hint, from every card that is known (or fair, under --fair)
  fair           hint without peeking
  y              make the move that was just hinted; again for the next
  review         find the move that threw the game away
  a              switch auto-complete off or on
  b              show the board
  q              quit, and print the command that resumes"""
_HELP = ("?", "help")
_WHILE_A_CARD_IS_AWAITED = (*QUIT, *UNDO, *_HELP, "b", "restart")


class Game:
    def __init__(
        self, setup: Setup, adviser: Adviser, pen: Pen, fair: bool, auto_complete: bool
    ) -> None:
        self._setup, self._adviser, self._pen = setup, adviser, pen
        self._fair, self._auto_complete = fair, auto_complete
        self._record = setup.record
        self._on_yes: Callable[[], None] | None = None
        self._must_recall = bool(setup.record.moves)  # A resumed game may be on an earlier line.
        self._must_show = self._has_quit = False
        commands: dict[tuple[str, ...], Callable[[], object]] = {
            ("", "d", "turn", "draw"): lambda: self._make([DRAW]),
            UNDO: self._undo,
            ("r", "redo"): self._redo,
            ("restart",): lambda: self._go_back_to(0),
            ("h", "hint"): self._fair_hint if fair else self._hint,
            ("fair", "hint fair", "hint --fair"): self._fair_hint,
            ("y", "yes"): self._yes,
            ("review",): self._review,
            ("a", "auto"): self._switch_auto_complete,
            ("b", "board", "score"): self._show,
            _HELP: lambda: click.echo(HELP),
            QUIT: self._quit,
        }
        self._commands = {word: action for words, action in commands.items() for word in words}

    @property
    def position(self) -> Position:
        return self._record.position

    def how_to_resume(self, **options: object) -> str:
        flags = options | {"no_auto_complete": not self._auto_complete}
        if unknown_on_top(self.position) is not None:
            self._record.undo()
        if self._record.start == self._record.given:
            return f"To resume:\n{self._setup.command('play', (), **flags)}"
        # The board's own file lacks the cards that were typed in.
        again = replace(self._setup, record=Record(self.position), board="FILE").command(
            "play", (), **flags
        )
        return f"To resume, save this board and run `{again}`:\n{position_to_text(self.position)}"

    def run(self, lines: Iterable[str]) -> None:
        rules = narration.rules_of_play(self.position.rules)
        click.echo(f"{self._setup.title}. {rules} Type ? for the commands.")
        self._after_a_move()
        self._show()
        for line in () if self.position.is_won else lines:
            try:
                self._obey(line)
            except WhichCardError as question:
                click.echo(f"{question}.")
            except InputError as error:
                click.echo(f"Cannot do that: {error}.")
            if self._must_show:
                self._show()
            if self.position.is_won or self._has_quit:
                return

    def _obey(self, line: str) -> None:
        is_awaited = unknown_on_top(self.position) is not None
        if is_awaited and line.strip().lower() not in _WHILE_A_CARD_IS_AWAITED:
            self._identify(line)
            return
        commands = read_commands(line, self._commands)
        words = [word for word, times in commands for _ in range(times)]
        for done, word in enumerate(words, 1):
            try:
                if word in self._commands:
                    self._commands[word]()
                else:
                    self._make(moves_named(self.position, word))
            except InputError as error:
                raise type(error)(f"{error}{_skipped(len(words) - done)}") from None
            if self.position.is_won or self._has_quit:
                return
            if unknown_on_top(self.position) is not None and words[done:]:
                raise InputError(f"a new card has turned up{_skipped(len(words) - done)}")

    def _make(self, moves: Sequence[Move]) -> None:
        if objection := self.position.objection(moves[0]):
            raise IllegalMoveError(objection)
        click.echo(f"You {describe(self.position, moves, self._pen)}.")
        self._record.make(moves)
        self._after_a_move()

    def _after_a_move(self) -> None:
        self._on_yes, self._must_show = None, True
        known = unknown_on_top(self.position) is None
        if self._auto_complete and known and (rest := auto_completion(self.position)):
            click.echo(f"Auto-complete sends the last {plural(len(rest), 'card')} home.")
            self._record.make(rest)

    def _identify(self, name: str) -> None:
        self._record.identify(parse_card(name) if name.strip() else UNKNOWN)
        on_yes = self._on_yes  # Someone who was following the hints can go on with `y`.
        self._after_a_move()
        self._on_yes = on_yes

    def _undo(self) -> None:
        moves = self._record.undo()
        click.echo(f"Took back: {describe(self.position, moves, self._pen)}.")
        self._on_yes, self._must_show = None, True

    def _redo(self) -> None:
        before = self.position
        click.echo(f"Made again: {describe(before, self._record.redo(), self._pen)}.")
        self._after_a_move()

    def _go_back_to(self, number: int) -> None:
        self._record.go_back_to(number)
        click.echo(f"Back to {f'the board after move {number}' if number else 'the start'}.")
        self._on_yes, self._must_show = None, True

    def _show(self) -> None:
        self._must_show = False
        as_drawn = self.position._replace(face_down=tuple(self.position.face_down))  # Given or not.
        click.echo(f"\n{draw(self.position, self._pen)}\n")
        if self.position.is_won:
            click.echo(f"You won, in {len(self._record.moves)} moves.")
        elif (place := unknown_on_top(self.position)) is not None:
            click.echo(
                f"An unknown card has turned up on {place_in_words(place)}. "
                "Type that card, as in 7H, or u to take the move back."
            )
        elif self._adviser.status(as_drawn, fair=self._fair).stuck:
            review = "" if has_unknown_cards(self._record.start) else " Type review to see why."
            click.echo(
                "You are stuck: no further card can reach a foundation. "
                f"{narration.NOTHING_COMES_BACK}\nUndo (u), restart or quit (q).{review}"
            )

    def _hint(self, aloud: bool = True) -> Move | None:
        record = self._record
        # Following a line with `y` should not wait for a proof at each move.
        prove = self._setup.prove and aloud and not has_unknown_cards(self.position)
        if self._must_recall:
            hint = self._adviser.hint(record.start, record.moves, recall=True, prove=prove)
        else:
            hint = self._adviser.hint(self.position, prove=prove)
        self._must_recall = False
        if aloud or not (hint.solution or (hint.unknown and hint.plan)):
            click.echo(narration.advice(self.position, hint, self._pen))
        return self._offer(hint.move, self._hint)

    def _fair_hint(self, aloud: bool = True) -> Move | None:
        hint = self._adviser.fair(self.position)
        if aloud or not hint.plan:
            click.echo(narration.fair_advice(self.position, hint.plan, self._pen))
        return self._offer(hint.move, self._fair_hint)

    def _offer(self, move: Move | None, ask: Callable[[bool], Move | None]) -> Move | None:
        """`y` makes this move, and after that, whatever the same kind of hint gives next."""

        def follow(hinted: Move | None) -> None:
            if hinted is None:
                raise InputError("there is no hinted move to make")
            self._make([hinted])
            self._on_yes = lambda: follow(ask(False))

        self._on_yes = lambda: follow(move)
        return move

    def _yes(self) -> None:
        if self._on_yes is None:
            raise InputError("no move has been hinted here; type h first")
        self._on_yes()

    def _review(self) -> None:
        record = self._record
        found = self._adviser.review(record.start, record.moves, prove=self._setup.prove)
        if self._fair:
            click.echo("The review looks at the hidden cards, which you could not see.")
        click.echo(narration.review(record.history, record.moves, found, self._pen))
        if not (found.proved or self._setup.prove or found.last_winnable_move == len(record.moves)):
            click.echo("Under `play --prove`, a SAT solver would try to make sure.")
        self._on_yes = None
        if found.better_move and (number := found.last_winnable_move) is not None:
            click.echo("Type y to go back there, and y again to make that move.")

            def go_back() -> None:
                self._go_back_to(number)
                self._offer(found.better_move, self._fair_hint if self._fair else self._hint)

            self._on_yes = go_back

    def _switch_auto_complete(self) -> None:
        self._auto_complete = not self._auto_complete
        click.echo(f"Auto-complete is {'on' if self._auto_complete else 'off'}.")
        self._after_a_move()

    def _quit(self) -> None:
        self._has_quit = True


def _skipped(count: int) -> str:
    return f" (and skipped {count:,} more on that line)" if count else ""
