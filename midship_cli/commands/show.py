"""`midship show`."""

import json
import logging
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO, Any

import click

from midship_cli import options
from midship_cli.store.database import DEFAULT_DB
from midship_cli.system import files
from midship_cli.tabletop import narration
from midship_cli.tabletop.drawing import Pen, draw
from midship_cli.tabletop.endings import ending
from midship_cli.tabletop.setup import Setup, set_up, setup_options
from midship_cli.tabletop.steps import describe, rows, steps_of
from solver import GAMES, Hint, InputError, Outcome, Position, Proof, Rules, replay
from solver.boards import position_to_json, position_to_solvitaire, position_to_text
from solver.game.view import has_unknown_cards
from solver.proof import proving
from solver.words import shell_line

log = logging.getLogger(__name__)
# PySolFC 3.6.1's names for the games that it lays out as we do. The tests hold each to its cards.
_ONLY_FACE_UP = {"midshipman-alternate": "Maria"}
PYSOLFC_NAMES = {name: rules.title for name, rules in GAMES.items()} | _ONLY_FACE_UP

_FOLLOWING_A_LINE = "It may turn a card before you do, so go by the cards that each step names."


@click.command()
@setup_options
@click.option("--reveal", is_flag=True, help="Show the face-down cards and the stock.")
@click.option("--solution", is_flag=True, help="Print a winning line, step by step.")
@click.option("--html", type=options.FILE, help="Write a page that steps through the line.")
@click.option("--step", type=options.Whole(0, 10**6), help="The board after this move of the line.")
@click.option(
    "--json", "as_json", is_flag=True, help="Print the position as JSON, with every card."
)
@click.option("--solvitaire", is_flag=True, help="Print it as a Solvitaire deal file.")
@click.option("--text", is_flag=True, help="Print it as a text board that --board reads.")
@click.option("--cnf", is_flag=True, help="Print a formula that `prove` solves, as DIMACS.")
@click.option(
    "--formula",
    type=click.Choice([each.value for each in proving.FORMULAS], case_sensitive=False),
    help="Which one: a loss's proof names it.  [default: room]",
)
def show(
    reveal: bool,
    solution: bool,
    html: Path | None,
    step: int | None,
    as_json: bool,
    solvitaire: bool,
    text: bool,
    cnf: bool,
    formula: str | None,
    **given: Any,
) -> None:
    """Draw a deal or a position, and its solution.

    \b
      midship show 24
      midship show 24 --html solution.html
      midship show 24 --solution
      midship show 24 --step 50 --reveal
    """
    options.at_most_one(html=html, json=as_json, solvitaire=solvitaire, text=text, cnf=cnf)
    options.at_most_one(solution=solution, solvitaire=solvitaire, text=text, cnf=cnf)
    if formula and not cnf:
        raise click.UsageError("--formula goes with --cnf")
    needs_line = solution or html or step is not None
    if given["prove"] and not needs_line:
        raise click.UsageError("--prove goes with --solution, --html or --step")
    setup = set_up(**given, fair=False)
    start = position = setup.record.position
    if cnf and has_unknown_cards(start):
        raise InputError("--cnf needs every card, and the board has unknown ones (##)")
    with _page_file(html, setup) as stream:
        result = None
        if needs_line:
            result = setup.adviser().hint(start, prove=setup.prove)
            if step is not None and not html:
                _check_has_line(result)
            position = _after_step(start, result, step or 0)
        if html and stream and result:
            from midship_cli.tabletop.page import page

            stream.write(page(setup, result, step or 0, reveal, html.name))
    if html and result:
        click.echo(narration.verdict(start, result), err=True)
        if result.outcome is not Outcome.WON:
            click.echo(ending(setup, result, "show", html=html), err=True)
        if str(html) != "-":
            click.echo(f"Open {click.format_filename(html)} in a browser.", err=True)
    elif as_json:
        line = _solution_fields(result, step) if result and solution else {}
        click.echo(json.dumps(position_to_json(position) | line))
    elif solvitaire:
        click.echo(json.dumps(position_to_solvitaire(position)))
        if position.score > position.rules.starting_score:
            log.warning("Solvitaire itself cannot load a two-pack position that has cards home.")
    elif cnf:
        about = f"{_heading(setup, start, result, step, Pen())}\n{position_to_text(position)}"
        lines = proving.dimacs(position, about.splitlines(), Proof(formula or Proof.ROOM))
        sys.stdout.writelines(f"{line}\n" for line in lines)
    elif text:
        click.echo(position_to_text(position))
    else:
        pen = Pen.for_stdout()
        click.echo(_heading(setup, start, result, step, pen))
        click.echo(f"\n{draw(position, pen, reveal)}")
        if result and solution:
            click.echo(f"\n{_solution_text(setup, position, result, step or 0, pen)}")
        if setup.seed and (where := _how_to_open_in_pysolfc(start.rules, setup.seed)):
            click.echo(f"\n{where}")
            if solution and result and result.solution:
                click.echo(_FOLLOWING_A_LINE)


def _page_file(path: Path | None, setup: Setup) -> AbstractContextManager[IO[str] | None]:
    """It is opened before the search, which may be long, and written only if that ends well."""
    if path is None:
        return nullcontext()
    files.refuse_to_overwrite(path, DEFAULT_DB)
    if setup.board and path.resolve() == Path(setup.board).resolve():
        raise InputError(f"{path} is the board itself: choose another file")
    return files.atomic_writer(path)


def _check_has_line(result: Hint) -> None:
    if result.outcome is Outcome.LOST:
        raise InputError("there is no line to step through: the position is proved lost")
    if result.outcome is Outcome.BUDGET_EXCEEDED and not result.unknown:
        other = "--conflicts" if result.formula else "add --prove"
        raise InputError(f"no line to step through was found: raise --budget, or {other}")


def _after_step(start: Position, result: Hint, step: int) -> Position:
    if step > len(result.line):
        raise InputError(f"--step {step} is past the end: the line has {len(result.line)} moves")
    return replay(start, result.line[:step])


def _solution_fields(result: Hint, step: int | None) -> dict[str, Any]:
    fields = result.as_json()
    keys = ("best_score", "best_line", *["plan", "unknown"] * result.unknown)
    best = {key: fields[key] for key in keys if key in fields}
    return {"outcome": result.outcome, "solution": fields["solution"][step:]} | best


def _heading(setup: Setup, start: Position, result: Hint | None, step: int | None, pen: Pen) -> str:
    heading = f"{setup.title}{setup.progress}. {narration.rules_of_play(start.rules)}"
    if result and step:
        *before, move = result.line[:step]
        last = describe(replay(start, before), [move], pen)
        heading += f"\nAfter move {step} of {len(result.line)}: {last}."
    return heading


def _solution_text(setup: Setup, position: Position, result: Hint, step: int, pen: Pen) -> str:
    said = [
        narration.verdict(setup.record.position, result),
        rows(steps_of(position, result.line[step:], step), pen),
        "" if result.outcome is Outcome.WON else str(ending(setup, result, "show", solution=True)),
    ]
    return "\n".join(filter(None, said))


def _how_to_open_in_pysolfc(rules: Rules, seed: int) -> str | None:
    if rules.name not in PYSOLFC_NAMES:
        return None
    difference = ", with every card face up" if rules.name in _ONLY_FACE_UP else ""
    game = shell_line([PYSOLFC_NAMES[rules.name]])
    return f"In PySolFC{difference}: pysol.py --game={game} --deal={seed}"
