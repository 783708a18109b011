"""What is known of each deal, in `results` and `lines`, and what was tried, in `search_tries`."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from midship_cli.formats.seed_sets import SeedSet
from midship_cli.store.database import Database, Row, seed_key, unsolved_error
from midship_cli.store.deals import DealGroup
from midship_cli.store.table import DealTable
from solver import GAMES, Outcome, Rules

_WEAKEST_FIRST = (Outcome.BUDGET_EXCEEDED, Outcome.LOST, Outcome.WON)


class Verdict(NamedTuple):
    seed: int
    outcome: str
    positions: int
    budget: int
    moves: int | None
    best_score: int
    seconds: float
    solver_version: int
    line: bytes | None
    proof: str | None = None
    won_by_prove: bool = False


class SearchTry(NamedTuple):
    seed: int
    budget: int  # The largest at which one version of the solver has left the deal undecided.


def _strength(verdict: Verdict) -> Row:
    """The table under `merge` in docs/commands.md. A win was replayed, so it outranks a loss."""
    outcome = _WEAKEST_FIRST.index(Outcome(verdict.outcome))
    searched = verdict.budget if verdict.outcome == Outcome.BUDGET_EXCEEDED else 0
    return outcome, searched, not verdict.won_by_prove, verdict.solver_version


class _Results(DealTable[Verdict]):
    """Lines have a table of their own, so that a report need not read them."""

    def _select(self, columns: Sequence[str]) -> str:
        line = "(SELECT lines.moves FROM lines WHERE id = line_id)"
        return super()._select([line if column == "line" else column for column in columns])

    def _put(self, database: Database, columns: list[str], rows: list[Row]) -> None:
        at = columns.index("line")
        old_id = "SELECT line_id FROM results WHERE game = ? AND seed = ?"
        put_line = f"REPLACE INTO lines VALUES (({old_id}), ?)"

        def with_line_id(row: Row) -> Row:
            if row[at] is None:
                return row
            line_id = database.execute(put_line, (*row[:2], row[at])).lastrowid
            return *row[:at], line_id, *row[at + 1 :]

        columns[at] = "line_id"
        super()._put(database, columns, list(map(with_line_id, rows)))


RESULTS = _Results("results", ["game"], Verdict, _strength)
SEARCH_TRIES = DealTable("search_tries", ["game", "solver_version"], SearchTry)


def save(database: Database, game: str, verdicts: Sequence[Verdict]) -> list[int]:
    """Return the seeds that are now both won and proved lost."""
    for new in verdicts:
        if new.outcome == Outcome.BUDGET_EXCEEDED:
            tried = SearchTry(new.seed, new.budget)
            SEARCH_TRIES.save(database, (game, new.solver_version), [tried])
    old = RESULTS.find(database, (game,), (new.seed for new in verdicts))
    RESULTS.save(database, (game,), verdicts)
    return [
        new.seed
        for new in verdicts
        if new.seed in old and contradict(old[new.seed].outcome, new.outcome)
    ]


def contradict(outcome: str, other: str) -> bool:
    return {outcome, other} == {Outcome.WON, Outcome.LOST}


def outcomes(database: Database, game: str, seeds: Iterable[int]) -> dict[int, str]:
    """The outcome of each of these seeds that is stored."""
    rows = RESULTS.among(database, (game,), seeds, ["outcome"])
    return {int(seed): outcome for seed, outcome in rows}


def settled(
    database: Database, game: str, seeds: Sequence[int], budget: int, solver_version: int
) -> dict[int, str | None]:
    """The same, with None for the undecided that no solver this new has given so large a budget."""
    tried = {
        each.seed
        for tried_game, version in SEARCH_TRIES.settings(database)
        if tried_game == game and version >= solver_version
        for each in SEARCH_TRIES.find(database, (game, version), seeds).values()
        if each.budget >= budget
    }
    stored, undecided = outcomes(database, game, seeds).items(), Outcome.BUDGET_EXCEEDED.value
    return {seed: each if each != undecided or seed in tried else None for seed, each in stored}


def having(database: Database, game: str, outcome: Outcome, *columns: str) -> Iterator[Row]:
    """The seed and these columns of each deal with this outcome."""
    return RESULTS.rows(database, (game,), columns, outcome=outcome.value)


def seeds_of(database: Database, game: str, outcome: Outcome) -> Iterator[int]:
    return (seed for (seed,) in having(database, game, outcome))


def count(database: Database, groups: Sequence[DealGroup], outcome: Outcome) -> int:
    return sum(1 for group in groups for _ in having(database, group.key, outcome))


def tally(database: Database, game: str, seeds: SeedSet) -> Counter[str]:
    """The outcomes of those of these seeds that are stored. A range ends at its first gap."""
    sql = """SELECT outcome, count(*) FROM results
             WHERE game = ? AND seed BETWEEN ? AND ? GROUP BY outcome"""

    def within(span: range) -> Counter[str]:
        ends = seed_key(span.start), seed_key(span.stop - 1)
        return Counter(dict(database.query(sql, (game, *ends))))

    def has_gap(count: int) -> bool:
        return within(seeds.ranges[0][:count]).total() < count

    stored = sum(map(within, seeds.ranges), Counter[str]())
    if seeds.listed or stored.total() == seeds.count or not has_gap(stored.total()):
        return stored
    return within(seeds.ranges[0][: bisect_left(range(1, stored.total()), True, key=has_gap)])


def groups(database: Database) -> list[DealGroup]:
    return [DealGroup.from_key(game) for (game,) in RESULTS.settings(database)]


def check_stored(database: Database, games: Sequence[Rules], stored: Collection[Rules]) -> None:
    """`--game all` asks only for those named games that there are."""
    if not stored:
        raise unsolved_error(database.path)
    missing = [rules for rules in games if rules not in stored]
    if set(GAMES.values()) <= set(games) and len(missing) < len(games):
        missing = [rules for rules in missing if rules.name not in GAMES]
    if missing:
        raise unsolved_error(database.path, missing[0])


def groups_of(database: Database, games: Sequence[Rules]) -> list[DealGroup]:
    """Those of these games, which must all be stored, or of every game if none is given."""
    stored = groups(database)
    check_stored(database, games, dict(stored))
    return [group for group in stored if group.rules in games or not games]
