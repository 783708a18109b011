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
from midship_cli.tabletop.record import Record
from solver import GAMES, Adviser, Move, Rules, deal
from solver.boards import stated_in
from solver.boards.completing import complete
from solver.game.validate import checked_history
from solver.play.fair import DEFAULT_EFFORT
from solver.proof.proving import DEFAULT_CONFLICTS
from solver.search.solving import DEFAULT_BUDGET
from solver.words import plural, suggested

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
    record: Record
    seed: int | None = None
    board: str | None = None
    budget: int = DEFAULT_BUDGET
    prove: bool = False
    conflicts: int = DEFAULT_CONFLICTS

    @property
    def origin(self) -> str:
        return f"seed {self.seed}" if self.seed else "from a board"

    @property
    def title(self) -> str:
        return f"{self.record.start.rules.name}, {self.origin}"

    @property
    def progress(self) -> str:
        """What follows a title."""
        made = len(self.record.moves)
        return f", after your {plural(made, 'move')}" * bool(made)

    @property
    def whose_number(self) -> str:
        """Empty for a board."""
        words = "{0} is PySolFC's number. KPatience's {0} is another deal."
        return words.format(self.seed) if self.seed else ""

    def command(self, name: str, more: Sequence[Move] = (), **options: object) -> str:
        """A command line that sets up the game as it stands, and then makes any more moves."""
        game = self.record.start.rules.name
        line = " ".join([*self.record.written(), *map(str, more)]) or None
        board = "FILE" if self.board == "-" else self.board
        seed = () if self.board else (self.seed,)
        named = game if self.board or game != "midshipman" else None
        budget = self.budget != DEFAULT_BUDGET and self.budget
        conflicts = self.conflicts != DEFAULT_CONFLICTS and self.conflicts
        limits = {"prove": self.prove, "budget": budget, "conflicts": conflicts}
        return suggested(name, *seed, board=board, game=named, moves=line, **limits, **options)

    def adviser(self, effort: int = DEFAULT_EFFORT, fair: bool = False) -> Adviser:
        """One for a person, who is told of a long wait."""
        machine.prepare_search(None if fair else self.budget)
        adviser = Adviser(self.budget, effort, conflicts=self.conflicts)
        adviser.before_proving = lambda: log.warning(
            "The search cannot tell. Trying a SAT solver, which can take a few minutes."
        )
        return adviser


def set_up(
    seed: int | None,
    board: str | None,
    game: Rules | None,
    moves: str,
    fair: bool,
    can_ask: bool = False,
    **limits: Any,
) -> Setup:
    """If the command `can_ask` for a card, the last move may turn up one that is not named."""
    if seed is not None and board is None:
        return Setup(Record(deal(seed, game or GAMES["midshipman"]), moves), seed, **limits)
    if board is None or seed is not None:
        raise click.UsageError("give either a SEED or --board FILE")
    with open_text(board, MEGABYTE) as file:
        position, notice = complete(stated_in(file.rest()), game, allow_unknown=True, fair=fair)
    record = Record(position, moves)
    if not can_ask:
        checked_history(record.start, record.moves)
    if notice:  # Only now, so that a refusal of the moves is all that is said.
        log.warning(notice)
    return Setup(record, None, board, **limits)
