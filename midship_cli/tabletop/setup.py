"""What the commands for one deal share: SEED or --board, --moves, and --prove."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import click

from midship_cli import options
from midship_cli.system import machine
from midship_cli.system.files import MEGABYTE
from midship_cli.system.reading import open_text
from solver import GAMES, Adviser, Move, Position, Rules, deal, parse_line
from solver.boards import stated_in
from solver.boards.completing import complete
from solver.game.validate import checked_history
from solver.play.fair import DEFAULT_EFFORT
from solver.proof.proving import DEFAULT_CONFLICTS
from solver.search.solving import DEFAULT_BUDGET
from solver.words import suggested

log = logging.getLogger(__name__)

position_options = options.combined(
    click.argument("seed", type=options.SEED, required=False),
    click.option("--board", metavar="FILE", help="A position in place of a seed; - is stdin."),
    options.game,
    click.option("--moves", default="", help='Moves to make first, such as "d w-3 3-f".'),
)
setup_options = options.combined(
    position_options,
    options.budget,
    click.option("--prove", is_flag=True, help="If the search cannot tell, go on to a SAT solver."),
    options.conflicts,
    options.engine,
)


@dataclass(frozen=True)
class Setup:
    start: Position
    seed: int | None = None
    board: str | None = None
    moves: Sequence[Move] = ()
    budget: int = DEFAULT_BUDGET
    prove: bool = False
    conflicts: int = DEFAULT_CONFLICTS

    @property
    def title(self) -> str:
        return f"{self.start.rules.name}, " + (f"seed {self.seed}" if self.seed else "from a board")

    def history(self) -> list[Position]:
        """The start, and the position after each move."""
        return checked_history(self.start, self.moves)

    def command(self, name: str, moves: Sequence[Move] = (), **options: object) -> str:
        """A command line that sets up the same game."""
        game, line = self.start.rules.name, " ".join(map(str, moves)) or None
        seed = () if self.board else (self.seed,)
        named = game if self.board or game != "midshipman" else None
        budget = self.budget != DEFAULT_BUDGET and self.budget
        conflicts = self.conflicts != DEFAULT_CONFLICTS and self.conflicts
        limits = {"prove": self.prove, "budget": budget, "conflicts": conflicts}
        return suggested(name, *seed, board=self.board, game=named, moves=line, **limits, **options)

    def adviser(self, effort: int = DEFAULT_EFFORT, fair: bool = False) -> Adviser:
        """One for a person, who is told of a long wait."""
        machine.prepare_search(None if fair else self.budget)
        adviser = Adviser(self.budget, effort, conflicts=self.conflicts)
        adviser.before_proving = lambda: log.warning(
            "The search cannot tell. Trying a SAT solver, which can take a few minutes."
        )
        return adviser


def set_up(
    seed: int | None, board: str | None, game: Rules | None, moves: str, fair: bool, **limits: Any
) -> Setup:
    if seed is not None and board is None:
        return Setup(
            deal(seed, game or GAMES["midshipman"]), seed, None, parse_line(moves), **limits
        )
    if board is None or seed is not None:
        raise click.UsageError("give either a SEED or --board FILE")
    with open_text(board, MEGABYTE) as file:
        position, notice = complete(stated_in(file.rest()), game, allow_unknown=True, fair=fair)
    setup = Setup(position, None, board, parse_line(moves), **limits)
    setup.history()  # A refusal of the moves is then all that is said.
    if notice:
        log.warning(notice)
    return setup
