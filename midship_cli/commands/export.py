"""`midship export`."""

import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import click

from midship_cli import files, options, shell
from midship_cli.store import fair_games, verdicts
from midship_cli.store.database import Database, empty_store_error, open_store
from midship_cli.store.fair_games import Setting
from midship_cli.store.line_codec import decode_line
from reports.export import writing
from reports.export.deals import Entry, fair_result, fair_setting, make_entry
from reports.export.difficulty import DIFFICULTIES, difficulty_of
from solver import GAMES, InputError, Rules
from solver.play.fair import DEFAULT_EFFORT

_DETAILS_AT_ONCE = 500


@click.command()
@options.game
@click.option("--limit", type=options.Whole(1, 10**12), help="Exactly this many: the lowest seeds.")
@click.option(
    "--difficulty",
    type=click.Choice(DIFFICULTIES, case_sensitive=False),
    help="Only deals of this grade, which is a proxy: the positions that the solver needed.",
)
@click.option("--details", is_flag=True, help="Add each deal's cards and winning line.")
@click.option("--fair-won", is_flag=True, help="Only deals that the fair player won too.")
@click.option("--effort", type=options.EFFORT, help="Which simulation --fair-won goes by.")
@click.option("--face-down", type=options.FACE_DOWN, help="Likewise.  [default: the game's own]")
@click.option("-o", "--output", type=options.FILE, help="A file.  [default: standard output]")
@options.db
def export(
    game: Rules | None,
    limit: int | None,
    difficulty: str | None,
    details: bool,
    fair_won: bool,
    effort: int | None,
    face_down: int | None,
    output: Path | None,
    db: Path,
) -> None:
    """Write the seeds that are proved winnable, as JSON.

    \b
      midship export -o winnable.json
      midship export --game indian --difficulty easy --limit 500 --details
    """
    rules = game or GAMES["midshipman"]
    if not fair_won and (effort or face_down is not None):
        raise click.UsageError("--effort and --face-down only choose the simulation for --fair-won")
    if str(output) == "-":
        output = None
    if output:
        files.refuse_to_overwrite(output, db)
    # The output is opened first, or /dev/fd/4 could name one of the store's own files.
    with (
        files.atomic_writer(output) if output else files.held_back(sys.stdout) as stream,
        open_store(db) as database,
    ):
        fair = _choose_setting(database, rules, effort, face_down) if fair_won else None
        seeds, versions = _choose(database, rules, difficulty, fair, limit)
        head = writing.header(rules, versions, difficulty, _fair_fields(fair) if fair else None)
        writing.write(stream, head, seeds, _details(database, rules, seeds) if details else None)
    if output and not files.is_standard_error(output):
        click.echo(f"Wrote {len(seeds):,} winnable {rules.name} seeds to {output}.", err=True)


def _choose(
    database: Database,
    rules: Rules,
    difficulty: str | None,
    fair: Setting | None,
    limit: int | None,
) -> tuple[list[int], set[int]]:
    """The seeds to export, and the versions of the solver that won them."""
    if not verdicts.games(database):
        raise empty_store_error(database.path)
    wins = verdicts.wins(database, rules.name)
    if difficulty:
        wins = (win for win in wins if difficulty_of(*win[1:]) == difficulty)
    if fair:
        pages = fair_games.pages(database, fair)
        won_fairly = {int(seed) for page in pages for seed, won, _ in page if won}
        wins = (win for win in wins if win[0] in won_fairly)
    seeds, versions = [], set()
    for seed, _, version in islice(wins, limit):
        seeds.append(seed)
        versions.add(version)
    if len(seeds) < (limit or 1):
        raise _too_few(database, rules, len(seeds), limit, difficulty, fair)
    return seeds, versions


def _too_few(
    database: Database,
    rules: Rules,
    found: int,
    limit: int | None,
    difficulty: str | None,
    fair: Setting | None,
) -> InputError:
    solved = sum(map(len, verdicts.pages(database, rules.name)))
    wanted = limit or 1
    count = max(round(1.2 * wanted * (solved + 1) / (found + 1)), solved + wanted, 100)
    tail = f"--game {shell.quote(rules.name)} --count {count}{options.db_suffix(database.path)}"
    kind = " ".join(filter(None, [difficulty, "winnable", rules.name, "deals"]))
    return InputError(
        f"the store has {f'only {found:,}' if found else 'no'} {kind}"
        + (" that the fair player won" if fair else "")
        + (f", not {limit:,}" if limit else "")
        + f": run `midship solve {tail}`"
        + (", and `midship simulate` likewise" if fair else "")
    )


def _choose_setting(
    database: Database, rules: Rules, effort: int | None, face_down: int | None
) -> Setting:
    """One setting, so that "won" is never the best of several tries."""
    face_down = rules.face_down if face_down is None else face_down
    stored = [
        setting
        for setting in fair_games.settings(database)
        if (setting.game, setting.face_down) == (rules.name, face_down)
        and effort in (None, setting.effort)
    ]
    if not stored:
        flags = f"--game {shell.quote(rules.name)} --face-down {face_down}"
        flags += f" --effort {effort}" if effort else ""
        raise InputError(
            "the store has no such fair games: "
            f"run `midship simulate {flags}{options.db_suffix(database.path)}`"
        )
    efforts = sorted({setting.effort for setting in stored})
    if len(efforts) > 1 and DEFAULT_EFFORT not in efforts:
        raise InputError(f"the store has fair games at efforts {efforts}: choose one with --effort")
    return max(
        stored, key=lambda setting: (setting.effort == DEFAULT_EFFORT, setting.player_version)
    )


def _fair_fields(setting: Setting) -> dict[str, int]:
    return fair_setting(setting.face_down, setting.effort, setting.player_version)


def _details(database: Database, rules: Rules, seeds: Sequence[int]) -> Iterator[Entry]:
    settings = [setting for setting in fair_games.settings(database) if setting.game == rules.name]
    for first in range(0, len(seeds), _DETAILS_AT_ONCE):
        block = seeds[first : first + _DETAILS_AT_ONCE]
        fair_play: dict[int, list[dict[str, int]]] = {seed: [] for seed in block}
        for setting in settings:
            for seed, won, score in fair_games.played(database, setting, block):
                fair_play[seed].append(fair_result(_fair_fields(setting), won, score))
        rows = {int(key): row for key, *row in verdicts.lines(database, rules.name, block)}
        for seed in block:
            try:
                if seed not in rows:
                    raise InputError("its result is missing")
                positions, version, line = rows[seed]
                yield make_entry(
                    rules, seed, positions, version, decode_line(line), fair_play[seed]
                )
            except InputError as error:
                raise InputError(
                    f"the store {database.path} is damaged, so nothing was exported: "
                    f"{rules.name} seed {seed}: {error}"
                ) from None
