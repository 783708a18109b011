"""`midship verify`."""

import functools
import json
import shlex
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import click

from midship_cli import files, options
from midship_cli.seeds.lists import SeedList, read_seed_list, seed_from_json
from midship_cli.seeds.sets import SeedSet
from midship_cli.store import verdicts
from midship_cli.store.database import Database, empty_store_error, open_store
from midship_cli.store.line_codec import decode_line
from reports.words import plural
from solver import GAMES, InputError, Outcome, Position, Rules, deal, parse_game, parse_line, replay
from solver import solve as solve_position
from solver.boards import read_board
from solver.kernel.engine import EngineName

_LINES_AT_ONCE = 500


class Check(NamedTuple):
    rules: Rules
    seed: int
    test: Callable[[Position], None]  # Given the fresh deal, it raises InputError for a fault.


@click.command()
@click.argument("file", required=False)
@click.option(
    "--game", type=options.GAME, help="Check this game only. A list that names none is midshipman."
)
@options.budget
@options.engine
@options.db
def verify(file: str | None, game: Rules | None, budget: int, engine: EngineName, db: Path) -> None:
    """Check that an export's seeds, or the store's wins, really can be won.

    \b
      midship verify winnable.json
      midship verify

    Each seed is dealt afresh and its line is replayed. A seed without a line is solved.
    """
    if file is None:
        with open_store(db) as database:
            _run(_store_checks(database, game))
        return
    if files.is_database(Path(file)):
        raise InputError(f"{file} is a store: run `midship verify --db {shlex.quote(file)}`")
    listed = read_seed_list(file)
    with files.blaming(file):
        by_game, entries = _seeds_by_game(listed, game), _entries_by_seed(listed)
    solvable = functools.partial(_test_solvable, budget, engine)
    _run(
        Check(
            rules,
            seed,
            functools.partial(_test_entry, entries[seed]) if seed in entries else solvable,
        )
        for rules, seeds in by_game.items()
        for seed in seeds
    )


def _run(checks: Iterator[Check]) -> None:
    from tqdm import tqdm

    counts: Counter[str] = Counter()
    failed = 0
    for rules, seed, test in tqdm(checks, unit=" deals", disable=None, leave=False, delay=1):
        counts[rules.name] += 1
        try:
            test(deal(seed, rules))
        except InputError as error:
            failed += 1
            tqdm.write(f"{rules.name} seed {seed}: {error}")
    if not counts:
        raise InputError("there are no wins to verify")
    if failed:
        raise InputError(f"{failed:,} of {plural(counts.total(), 'deal')} failed")
    click.echo(
        f"Verified {plural(counts.total(), 'deal')} of {', '.join(counts)}: "
        "each was dealt afresh and replayed to a win."
    )


def _seeds_by_game(listed: SeedList, only: Rules | None) -> dict[Rules, SeedSet]:
    """An export names its game, and a CSV may name one in each row."""
    unnamed = listed.rules or only or GAMES["midshipman"]
    ranges: defaultdict[Rules, list[range]] = defaultdict(list)
    for name, spans in listed.by_game.items():
        ranges[parse_game(name) if name else unnamed] += spans
    if only and only not in ranges:
        names = ", ".join(rules.name for rules in ranges)
        raise InputError(f"it lists {names} deals, not {only.name}")
    return {rules: SeedSet(spans) for rules, spans in ranges.items() if only in (None, rules)}


def _entries_by_seed(listed: SeedList) -> dict[int, dict[str, Any]]:
    export = listed.export or {}
    if (
        export
        and not export.get("count", listed.seeds.count)
        == len(export["seeds"])
        == listed.seeds.count
    ):
        raise InputError(
            f'its "count" or a repeated seed disagrees with its {listed.seeds.count:,} seeds'
        )
    entries = export.get("deals", [])
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise InputError('"deals" must be a list of objects')
    by_seed = {seed_from_json(entry.get("seed")): entry for entry in entries}
    if "deals" in export:
        if unmatched := sorted(by_seed.keys() ^ set(listed.seeds)):
            raise InputError(f'seed {unmatched[0]} is in only one of "seeds" and "deals"')
        if len(by_seed) < len(entries):
            raise InputError('"deals" repeats a seed')
    return by_seed


def _store_checks(database: Database, only: Rules | None) -> Iterator[Check]:
    if (health := database.query("PRAGMA quick_check(1)")[0][0]) != "ok":
        raise InputError(f"the store {database.path} is damaged: {health}")
    names = verdicts.games(database)
    if not names:
        raise empty_store_error(database.path)
    if only and only.name not in names:
        raise InputError(f"the store holds no {only.name} deals")
    for rules in [only] if only else map(parse_game, names):
        seeds = (seed for seed, _, _ in verdicts.wins(database, rules.name))
        while block := list(islice(seeds, _LINES_AT_ONCE)):
            for key, _, _, line in verdicts.lines(database, rules.name, block):
                yield Check(rules, int(key), functools.partial(_test_stored, line))


def _test_stored(line: bytes, start: Position) -> None:
    _expect_win(replay(start, decode_line(line)))


def _test_entry(entry: dict[str, Any], start: Position) -> None:
    if "position" in entry:
        if not isinstance(entry["position"], dict):
            raise InputError('its "position" is not an object')
        given, other_game = read_board(json.dumps(entry["position"]), start.rules)
        if other_game:
            raise InputError("its position names another game")
        if given._replace(face_down=start.face_down) != start:
            raise InputError("its cards are not the ones that this seed deals")
        if "face_down" in entry["position"] and given != start:
            raise InputError("its face-down counts are not the game's")
    solution = entry.get("solution")
    if not isinstance(solution, list) or not all(isinstance(move, str) for move in solution):
        raise InputError('its "solution" is missing, or is not a list of moves')
    _expect_win(replay(start, parse_line(solution)))


def _test_solvable(budget: int, engine: EngineName, start: Position) -> None:
    outcome = solve_position(start, budget, engine).outcome
    if outcome is Outcome.LOST:
        raise InputError("it is proved lost")
    if outcome is Outcome.BUDGET_EXCEEDED:
        raise InputError(f"undecided after {budget:,} positions: a larger --budget may win it")


def _expect_win(end: Position) -> None:
    if not end.is_won:
        raise InputError(f"its line ends with {end.score} of 104 cards home")
