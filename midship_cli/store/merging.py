"""Joining stores. Of two rows for one thing the stronger is kept, whichever came first."""

from collections.abc import Iterator, Sequence
from typing import Any

from midship_cli.formats.export import check_line
from midship_cli.store import plays, runs, verdicts
from midship_cli.store.database import Database, in_blocks
from midship_cli.store.deals import OWN_DEALS, DealGroup, save_own
from midship_cli.store.line_codec import decode_line
from midship_cli.store.plays import FAIR_GAMES, GRADES, TIP_GAMES
from midship_cli.store.proof_tries import PROOF_TRIES
from midship_cli.store.table import DealTable
from midship_cli.store.verdicts import RESULTS, SEARCH_TRIES
from solver import InputError, Outcome

_TABLES: Sequence[DealTable[Any]] = (
    RESULTS,
    SEARCH_TRIES,
    PROOF_TRIES,
    FAIR_GAMES,
    GRADES,
    TIP_GAMES,
)


def check_whole(source: Database) -> None:
    source.check_health()
    no_line = "NOT EXISTS (SELECT 1 FROM lines WHERE id = line_id)"
    if source.query(f"SELECT 1 FROM results WHERE outcome = 'won' AND {no_line} LIMIT 1"):
        raise InputError(f"the store {source.path} is damaged: a win has lost its line")


def contradictions(source: Database, target: Database) -> Iterator[str]:
    """The deals that one store has won and the other has proved lost. Each win is replayed."""
    for group in verdicts.groups(source):
        for block in in_blocks(RESULTS.rows(source, (group.key,), ["outcome"])):
            arriving: dict[int, str] = dict(block)
            for seed, outcome in verdicts.outcomes(target, group.key, list(arriving)).items():
                if verdicts.contradict(outcome, arriving[seed]):
                    yield _replayed(target if outcome == Outcome.WON else source, group, seed)


def _replayed(winner: Database, group: DealGroup, seed: int) -> str:
    deal = group.deals(winner, [seed])[seed]
    win = RESULTS.find(winner, (group.key,), [seed])[seed]
    try:
        check_line(decode_line(win.line), deal.position(group.rules))
    except InputError as error:
        raise InputError(
            f"{group.label} {deal.name} is both won and lost, and the win is damaged ({error})"
        ) from None
    return f"{group.label} {deal.short_name}"


def take_own_deals(target: Database, source: Database) -> None:
    """For one write, which then takes all of them, or none if an id has other cards there."""
    for setting in OWN_DEALS.settings(source):
        for page in OWN_DEALS.pages(source, setting, ["id", "cards"]):
            save_own(target, [(*setting, *row) for row in page])


def copy_rows(source: Database, target: Database) -> int:
    """All but the own deals, which must be there first. Return how many rows were kept."""
    # Runs are read first and written last, so none vouches for rows that have not arrived.
    noted, why_runs, kept = runs.all_runs(source), plays.why_runs(source), 0
    for table in _TABLES:
        for setting in table.settings(source):
            for page in table.record_pages(source, setting):
                kept += target.write(table.save, setting, page)
    return kept + target.write(
        lambda database: (
            sum(plays.save_why_run(database, why_run) for why_run in why_runs)
            + sum(runs.save(database, run) for run in noted)
        )
    )
