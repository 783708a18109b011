"""`midship verify`."""

import functools
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

import click

from midship_cli import files, machine, options, shell
from midship_cli.seeds.lists import SeedList, accepting_seed_list
from midship_cli.seeds.sets import SeedSet
from midship_cli.store import proof_tries, verdicts
from midship_cli.store.database import Database, empty_store_error, open_store
from midship_cli.store.line_codec import decode_line
from reports.export.deals import check_entry, check_line
from reports.export.reading import seed_of
from reports.words import plural
from solver import (
    GAMES,
    Answer,
    InputError,
    Outcome,
    Position,
    Proof,
    Rules,
    deal,
    parse_game,
    prove,
)
from solver import solve as solve_position
from solver.kernel.engine import EngineName
from solver.proof.proving import DEFAULT_CONFLICTS
from solver.search.solving import solve_exhaustively

_LINES_AT_ONCE = 500


class Check(NamedTuple):
    rules: Rules
    seed: int
    test: Callable[[Position], None]  # Given the fresh deal, it raises InputError for a fault.


class Claim(NamedTuple):
    name: str
    shown_by: str


_WINS, _LOSSES = Claim("wins", "replayed to a win"), Claim("losses", "proved lost again")


@click.command()
@click.argument("file", required=False)
@click.option(
    "--game", type=options.GAME, help="Check this game only. A list that names none is midshipman."
)
@click.option("--losses", is_flag=True, help="Also prove each of the store's losses again.")
@options.budget
@options.engine
@options.db
def verify(
    file: str | None, game: Rules | None, losses: bool, budget: int, engine: EngineName, db: Path
) -> None:
    """Check that an export's seeds, or the store's wins, really can be won.

    \b
      midship verify winnable.json
      midship verify --losses

    Each seed is dealt afresh and its line is replayed. A seed without a line is solved.
    """
    if file is None:
        with open_store(db) as database:
            games = _games_in(database, game)
            if losses:
                _run(_loss_checks(database, games, budget, engine), _LOSSES, may_be_none=True)
            _run(_win_checks(database, games), may_be_none=losses)
        return
    if losses:
        raise click.UsageError("--losses checks the store, so it takes no FILE")
    if files.is_database(Path(file)):
        raise InputError(f"{file} is a store: run `midship verify --db {shell.quote(file)}`")
    # A pipe can be read only once, and the whole export is checked before any of its deals.
    with files.scratch_text() as entries:
        with accepting_seed_list(
            file, lambda entry: entries.write(json.dumps(entry) + "\n")
        ) as listed:
            by_game = _seeds_by_game(listed, game)
            if listed.export:
                listed.export.check_consistent()
        if listed.export and listed.export.deal_seeds:
            (rules,) = by_game
            _run(_entry_checks(rules, entries))
        else:
            machine.prepare_search(engine, budget)
            solvable = functools.partial(_test_solvable, budget, engine)
            _run(Check(rules, seed, solvable) for rules, seeds in by_game.items() for seed in seeds)


def _run(checks: Iterator[Check], claim: Claim = _WINS, may_be_none: bool = False) -> None:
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
    if not counts and may_be_none:
        click.echo(f"There are no {claim.name} to verify.")
        return
    if not counts:
        raise InputError(f"there are no {claim.name} to verify")
    if failed:
        raise InputError(f"{failed:,} of {plural(counts.total(), 'deal')} failed")
    click.echo(
        f"Verified {plural(counts.total(), 'deal')} of {', '.join(counts)}: "
        f"each was dealt afresh and {claim.shown_by}."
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


def _entry_checks(rules: Rules, entries: IO[str]) -> Iterator[Check]:
    entries.seek(0)
    for entry in map(json.loads, entries):
        yield Check(rules, seed_of(entry), functools.partial(check_entry, entry))


def _games_in(database: Database, only: Rules | None) -> list[Rules]:
    if (health := database.query("PRAGMA quick_check(1)")[0][0]) != "ok":
        raise InputError(f"the store {database.path} is damaged: {health}")
    names = verdicts.games(database)
    if not names:
        raise empty_store_error(database.path)
    if only and only.name not in names:
        raise InputError(f"the store holds no {only.name} deals")
    return [only] if only else list(map(parse_game, names))


def _win_checks(database: Database, games: list[Rules]) -> Iterator[Check]:
    for rules in games:
        seeds = (seed for seed, _, _ in verdicts.wins(database, rules.name))
        while block := list(islice(seeds, _LINES_AT_ONCE)):
            for key, _, _, line in verdicts.lines(database, rules.name, block):
                yield Check(rules, int(key), functools.partial(_test_stored, line))


def _loss_checks(
    database: Database, games: list[Rules], budget: int, engine: EngineName
) -> Iterator[Check]:
    """Each gets the proof that it is stored with, and at least the work that it had then."""
    for rules in games:
        for seed, proof, stored_budget in verdicts.losses(database, rules.name):
            if proof == Proof.ROOM:
                conflicts = proof_tries.conflicts_for(database, rules.name, seed)
                test = functools.partial(_test_room, max(conflicts, DEFAULT_CONFLICTS))
            else:
                test = functools.partial(_test_exhaustive, max(budget, stored_budget), engine)
            yield Check(rules, seed, test)


def _test_room(conflicts: int, start: Position) -> None:
    answer = prove(start, conflicts)
    if answer is Answer.SATISFIABLE:
        raise InputError("it is stored as lost, but its room formula is satisfiable")
    if answer is Answer.RAN_OUT:
        raise InputError(f"its room formula was not refuted within {conflicts:,} conflicts")


def _test_exhaustive(budget: int, engine: EngineName, start: Position) -> None:
    machine.prepare_search(engine, budget)
    outcome = solve_exhaustively(start, budget, engine).outcome
    if outcome is Outcome.WON:
        raise InputError("it is stored as lost, but it can be won")
    if outcome is Outcome.BUDGET_EXCEEDED:
        raise InputError(f"its exhaustive search did not end within {budget:,} positions")


def _test_stored(line: bytes, start: Position) -> None:
    check_line(decode_line(line), start)


def _test_solvable(budget: int, engine: EngineName, start: Position) -> None:
    outcome = solve_position(start, budget, engine).outcome
    if outcome is Outcome.LOST:
        raise InputError("it is proved lost")
    if outcome is Outcome.BUDGET_EXCEEDED:
        raise InputError(f"undecided after {budget:,} positions: a larger --budget may win it")
