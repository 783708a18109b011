"""What the commands for one deal share: SEED or --board, --moves, and --prove."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import click

from midship_cli import options
from midship_cli.system import files, shell
from solver import GAMES, Adviser, Move, Position, Rules, deal, parse_line
from solver.boards import stated_in
from solver.boards.completing import complete
from solver.boards.splitting import check_file_name
from solver.game.validate import checked_history
from solver.play.fair import DEFAULT_EFFORT

log = logging.getLogger(__name__)

setup_options = options.combined(
    click.argument("seed", type=options.SEED, required=False),
    click.option("--board", metavar="FILE", help="A position in place of a seed; - is stdin."),
    options.game,
    click.option("--moves", default="", help='Moves to make first, such as "d w-3 3-f".'),
)


@dataclass(frozen=True)
class Setup:
    start: Position
    seed: int | None = None
    board: str | None = None
    moves: Sequence[Move] = ()

    @property
    def title(self) -> str:
        return f"{self.start.rules.name}, " + (f"seed {self.seed}" if self.seed else "from a board")

    def history(self) -> list[Position]:
        """The start, and the position after each move."""
        return checked_history(self.start, self.moves)

    def command(self, name: str, moves: Sequence[Move] = ()) -> str:
        """A command line that sets up the same game."""
        words = ["midship", name, *(["--board", self.board] if self.board else [str(self.seed)])]
        if self.board or self.start.rules.name != "midshipman":
            words += ["--game", self.start.rules.name]
        if moves:
            words += ["--moves", " ".join(map(str, moves))]
        return " ".join(map(shell.quote, words))


def set_up(
    seed: int | None, board: str | None, game: Rules | None, moves: str, fair: bool = False
) -> Setup:
    if seed is not None and board is None:
        return Setup(deal(seed, game or GAMES["midshipman"]), seed, None, parse_line(moves))
    if board is None or seed is not None:
        raise click.UsageError("give either a SEED or --board FILE")
    with files.blaming(board):
        check_file_name(board)
        text = "".join(files.read_chunks(board, files.MEGABYTE))
        position, notice = complete(stated_in(text), game, allow_unknown=True, fair=fair)
    setup = Setup(position, None, board, parse_line(moves))
    setup.history()  # A refusal of the moves is then all that is said.
    if notice:
        log.warning(notice)
    return setup


def new_adviser(budget: int, conflicts: int, effort: int = DEFAULT_EFFORT) -> Adviser:
    """One for a person, who is told of a long wait."""
    adviser = Adviser(budget, effort, conflicts=conflicts)
    adviser.before_proving = lambda: log.warning(
        "The search cannot tell. Trying a SAT solver, which can take a few minutes."
    )
    return adviser
