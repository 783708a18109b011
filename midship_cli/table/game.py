"""The terminal game: it reads commands and prints. The rules and the aids are the solver's."""

import re
from collections.abc import Callable, Iterable, Sequence

import click

from midship_cli.table import narration
from midship_cli.table.drawing import Pen, draw
from midship_cli.table.setup import Setup
from reports.words import plural
from solver import InputError, Move, Outcome, Position, parse_move, replay
from solver.errors import quoted
from solver.game.cards import card_name, parse_card
from solver.game.moves import DRAW, FOUNDATION, WASTE, place_in_words
from solver.game.view import view_of
from solver.play.aids import auto_completion, quick_move
from solver.play.hints import Guide

HELP = """\
  Enter or d     turn a card
  3-7, w-2, 3-f  move from a pile or the waste to a pile or a foundation
  3, w or 7H     quick move: home, else onto a pile, else into an empty one
  u              undo
  h              hint, knowing every card (or fair, under --fair)
  fair           hint without peeking
  y              make the move that was just hinted
  a              switch auto-complete off or on
  b              show the board
  q              quit, and print the command that resumes"""


class Game:
    def __init__(
        self, setup: Setup, guide: Guide, pen: Pen, fair: bool, auto_complete: bool
    ) -> None:
        self._setup, self._guide, self._pen = setup, guide, pen
        self._fair, self._auto_complete = fair, auto_complete
        self._moves = list(setup.moves)
        self._history = setup.history()
        self._hinted: Move | None = None
        commands: dict[tuple[str, ...], Callable[[], None]] = {
            ("", "d", "turn", "draw"): lambda: self._make([DRAW]),
            ("u", "undo"): self._undo,
            ("h", "hint"): self._fair_hint if fair else self._hint,
            ("fair", "hint fair", "hint --fair"): self._fair_hint,
            ("y", "yes"): self._follow_hint,
            ("a", "auto"): self._switch_auto_complete,
            ("b", "board", "score"): self._show,
            ("?", "help"): lambda: click.echo(HELP),
        }
        self._commands = {word: action for words, action in commands.items() for word in words}

    @property
    def position(self) -> Position:
        return self._history[-1]

    def resume_command(self) -> str:
        flags = " --fair" * self._fair + " --no-auto-complete" * (not self._auto_complete)
        return self._setup.command("play", self._moves) + flags

    def run(self, lines: Iterable[str]) -> None:
        build = self.position.rules.build.in_words
        click.echo(f"{self._setup.title}. Piles build {build}. Type ? for the commands.")
        self._make([])
        for line in () if self.position.is_won else lines:
            command = " ".join(line.lower().split())
            if command in ("q", "quit", "exit"):
                return
            try:
                self._obey(command)
            except InputError as error:
                click.echo(f"Cannot do that: {error}.")
            if self.position.is_won:
                return

    def _obey(self, command: str) -> None:
        if command in self._commands:
            self._commands[command]()
        elif places := re.fullmatch(r"(w|f|[0-9]+)(?: ?- ?| )(f|[0-9]+)", command):
            self._make([parse_move(f"{places[1]}-{places[2]}")])
        else:
            self._make([self._quick_move(self._sources_named(command))])

    def _sources_named(self, name: str) -> list[int]:
        places = {str(pile + 1): pile for pile in range(len(self.position.piles))} | {"w": WASTE}
        if name in places:
            return [places[name]]
        try:
            card = parse_card(name)
        except InputError:
            raise InputError(
                f"{quoted(name)} is not a move, a pile or a card; type ? for help"
            ) from None
        sources = [
            place for place in places.values() if self.position.cards_at(place)[-1:] == (card,)
        ]
        if not sources:
            raise InputError(f"{card_name(card)} is not on top of a pile or the waste")
        return sources

    def _quick_move(self, sources: list[int]) -> Move:
        for source in sources:
            if move := quick_move(self.position, source):
                return move
        if not (cards := self.position.cards_at(sources[0])):
            raise InputError(f"{place_in_words(sources[0])} is empty")
        raise InputError(
            f"neither {place_in_words(FOUNDATION)} nor a pile takes {card_name(cards[-1])}"
        )

    def _make(self, moves: Sequence[Move]) -> None:
        for move in moves:
            after = self.position.play(move)
            click.echo(f"You {narration.describe(self.position, move, self._pen)}.")
            self._moves.append(move)
            self._history.append(after)
        if self._auto_complete and (rest := auto_completion(self.position)):
            click.echo(f"Auto-complete sends the last {plural(len(rest), 'card')} home.")
            self._moves += rest
            self._history.append(replay(self.position, rest))
        self._show()

    def _undo(self) -> None:
        if not self._moves:
            raise InputError("there is nothing to undo")
        self._history.pop()
        click.echo(f"Took back {self._moves.pop()}.")
        self._show()

    def _show(self) -> None:
        self._hinted = None
        click.echo(f"\n{draw(self.position, self._pen)}\n")
        if self.position.is_won:
            click.echo(f"You won, in {len(self._moves)} moves.")
        elif self._is_stuck():
            click.echo(
                "You are stuck: no further card can reach a foundation. Undo (u) or quit (q)."
            )

    def _is_stuck(self) -> bool:
        if self._fair:
            return self._guide.looks_stuck(view_of(self.position))
        return self._guide.is_stuck(self.position)

    def _hint(self) -> None:
        result = self._guide.advise(self.position)
        if result.outcome is Outcome.BUDGET_EXCEEDED:  # A resumed game may be on an earlier line.
            result = self._guide.advise_after(self._history)
        self._hinted = narration.suggested_move(self.position, result)
        click.echo(narration.advice(self.position, result, self._pen))

    def _fair_hint(self) -> None:
        plan = self._guide.advise_fairly(view_of(self.position))
        self._hinted = plan[0] if plan else None
        click.echo(narration.fair_advice(self.position, plan, self._pen))

    def _follow_hint(self) -> None:
        if self._hinted is None:
            raise InputError("no move has been hinted here; type h first")
        self._make([self._hinted])

    def _switch_auto_complete(self) -> None:
        self._auto_complete = not self._auto_complete
        click.echo(f"Auto-complete is {'on' if self._auto_complete else 'off'}.")
        self._make([])
