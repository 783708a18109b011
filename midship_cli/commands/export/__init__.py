"""`midship export`."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import click

from midship_cli import options
from midship_cli.batch.command import BatchOptions, batch_options
from midship_cli.commands.export import filling
from midship_cli.commands.export.choosing import Request, choose_losses, choose_wins, other_games
from midship_cli.formats.export import LOST, NUMBERED, OWN, Entry, Win, write_export
from midship_cli.store import verdicts
from midship_cli.store.database import Database, in_blocks, open_store
from midship_cli.store.deals import DealGroup
from midship_cli.store.line_codec import decode_line
from midship_cli.store.plays import FAIR_GAMES, FairSetting
from midship_cli.store.verdicts import RESULTS
from midship_cli.system import files
from midship_cli.system.reading import blaming
from solver import GAMES, InputError, Outcome, Rules, deal
from solver.game.deals import seed_to_json
from solver.play import EXPERT
from solver.play.grades import DIFFICULTIES, cuts_of
from solver.words import listing, plural, shell_line

_ONE_GRADE = (
    "Some lower seeds are graded but not solved, so these deals may all be of one grade. "
    "For a mix, give --limit and --fill."
)

log = logging.getLogger(__name__)


@click.command()
@options.game
@click.option("--own", is_flag=True, help="Your own deals, by id, in place of numbered ones.")
@click.option("--lost", is_flag=True, help="The deals proved lost instead, with cards and proofs.")
@click.option("--limit", type=options.Whole(1, 10**12), help="Exactly this many: the lowest seeds.")
@click.option("--fill", is_flag=True, help="First work through seeds from 1 up, until --limit fit.")
@click.option("--graded", is_flag=True, help="Only deals that have a grade, with their --details.")
@click.option(
    "--difficulty",
    type=click.Choice(DIFFICULTIES, case_sensitive=False),
    help="Only deals of this grade, by how well a player does. It implies --graded.",
)
@click.option("--details", is_flag=True, help="Add each deal's cards and winning line.")
@click.option("--fair-won", is_flag=True, help="Only deals that the fair player won too.")
@click.option("--player", type=options.PLAYER, default=EXPERT, help="Whose fair games count.")
@click.option("--effort", type=options.EFFORT, help="Which simulation --fair-won goes by.")
@click.option("--face-down", type=options.FACE_DOWN, help="Likewise.  [default: the game's own]")
@click.option("-o", "--output", type=options.FILE, default="-", help="A file; - is stdout.")
@batch_options
def export(
    game: Rules | None,
    own: bool,
    lost: bool,
    fill: bool,
    details: bool,
    output: Path,
    **given: Any,
) -> None:
    """Write the deals that are proved winnable, as JSON.

    \b
      midship export --limit 50 --difficulty easy --fill -o easy.json
      midship export -o winnable.json
      midship export --own --graded -o levels.json
      midship export --game forty-thieves --lost -o lost.json

    --fill grades for --graded, plays for --fair-won, and solves the seeds that fit. It skips what
    is stored, and takes the workers, cluster and logs of `solve`.
    """
    chosen = BatchOptions(**{name: given.pop(name) for name in BatchOptions.__dataclass_fields__})
    given["graded"] |= bool(given["difficulty"])
    request = Request(DealGroup(game or GAMES["midshipman"], own), **given)
    details |= request.graded  # The format has no entry for a deal without its cards and line.
    _check_options(request, chosen, lost, fill, details)
    files.refuse_to_overwrite(output, chosen.db)
    with files.atomic_writer(output) as stream:  # First, so that it is refused before any work.
        if fill and request.limit:
            filling.fill(request, request.limit, chosen)
        with open_store(chosen.db) as database:
            if own and not game:
                request = replace(request, group=DealGroup(_usual_game(database), own))
            if lost:
                count = _write_losses(stream, database, request)
            else:
                count = _write_wins(stream, database, request, details)
            outcome = Outcome.LOST if lost else Outcome.WON
            others = [] if game else other_games(database, request.group, outcome)
    if others or str(output) != "-":
        what = f"{'lost' if lost else 'winnable'} {request.group.label} {'deal' if own else 'seed'}"
        where = f" to {output}" * (str(output) != "-")
        again = f"export again with {shell_line(['--game', *others[:1]])}, to another file"
        more = f" The store also has {listing(others, 3)}: {again}." * bool(others)
        click.echo(f"Wrote {plural(count, what)}{where}.{more}", err=True)


def _check_options(
    request: Request, chosen: BatchOptions, lost: bool, fill: bool, details: bool
) -> None:
    own, is_named = request.group.own, request.player != EXPERT
    if lost and (own or fill or is_named or request.graded or request.fair_won):
        raise click.UsageError(
            "--lost lists numbered deals, and chooses only by --game and --limit"
        )
    if fill and own:
        raise click.UsageError("--fill makes numbered deals, so it cannot be used with --own")
    if fill and not request.limit:
        raise click.UsageError("--fill needs --limit, to know when to stop")
    if not fill and (chosen.workers or chosen.scheduler or chosen.verbose or chosen.log_file):
        raise click.UsageError("--workers, --scheduler, --verbose and --log-file go with --fill")
    if not request.fair_won and (request.effort or request.face_down is not None):
        raise click.UsageError("--effort and --face-down only choose the simulation for --fair-won")
    if is_named and not (request.fair_won or details):
        raise click.UsageError("--player chooses the fair games for --fair-won or --details")


def _usual_game(database: Database) -> Rules:
    """Midshipman, unless all the own deals are of one other game."""
    games = [group.rules for group in verdicts.groups(database) if group.own]
    return games[0] if len(games) == 1 else GAMES["midshipman"]


def _write_losses(stream: IO[str], database: Database, request: Request) -> int:
    """Return how many deals, as `_write_wins` does."""
    losses, rules = choose_losses(database, request.group, request.limit), request.group.rules
    entries = (loss.entry(deal(seed, rules)) for seed, loss in losses.items())
    write_export(stream, LOST, rules, {}, list(map(seed_to_json, losses)), entries)
    return len(losses)


def _write_wins(stream: IO[str], database: Database, request: Request, details: bool) -> int:
    wanted, group = request.resolved(database), request.group
    names, solver_version = choose_wins(database, wanted)
    if not (wanted.difficulty or wanted.fair or group.own):
        highest = max(names)
        lower = [seed for seed in wanted.showings if seed < highest]
        if len(verdicts.outcomes(database, group.key, lower)) < len(lower):
            log.warning(_ONE_GRADE)
    chosen = {
        "difficulty": wanted.difficulty,
        "fair_won": wanted.fair and _fair_fields(wanted.fair),
        "difficulty_by": wanted.graded and cuts_of(group.rules).by,
    }
    about = {"solver_version": solver_version} | {k: value for k, value in chosen.items() if value}
    entries = _entries(database, wanted, names) if details else None
    kind = OWN if group.own else NUMBERED
    write_export(stream, kind, group.rules, about, list(names.values()), entries)
    return len(names)


def _fair_fields(setting: FairSetting) -> Entry:
    """The expert goes unnamed, as it did when it was the only player."""
    _, face_down, effort, version, player = setting
    named = {} if player == EXPERT else {"player": player}
    return {"face_down": face_down, "effort": effort, "player_version": version, **named}


def _entries(database: Database, wanted: Request, seeds: Iterable[int]) -> Iterator[Entry]:
    group, settings = wanted.group, wanted.settings_in(database)
    damaged = f"the store {database.path} is damaged, so nothing was exported: {group.label}"
    for block in in_blocks(seeds):
        fair_play = defaultdict(list)
        for setting in settings:
            for seed, won, score in FAIR_GAMES.find(database, setting, block).values():
                fair_play[seed].append(_fair_fields(setting) | {"won": bool(won), "score": score})
        results = RESULTS.find(database, (group.key,), block)
        deals = group.deals(database, block)
        for seed in block:
            with blaming(f"{damaged} {deals[seed].name}"):
                if not (result := results.get(seed)):
                    raise InputError("its result is missing")
                line, showing = decode_line(result.line), wanted.showings.get(seed)
                win = Win(line, result.positions, result.solver_version, fair_play[seed], showing)
                yield win.entry(deals[seed].position(group.rules))
