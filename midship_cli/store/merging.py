"""Joining stores. Of two rows for one thing the stronger is kept, whichever came first."""

import functools
import sqlite3
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from midship_cli.export.deals import check_line
from midship_cli.store import own_deals
from midship_cli.store.database import LOOKED_UP_AT_ONCE, Database, Row
from midship_cli.store.deal_groups import DealGroup
from midship_cli.store.line_codec import decode_line
from solver import Answer, InputError, Outcome

Fields = dict[str, Any]

_DEAL = ("game", "seed")
_OUTCOMES = (Outcome.BUDGET_EXCEEDED, Outcome.LOST, Outcome.WON)


class _Table(NamedTuple):
    name: str
    key: Sequence[str]
    strength: Callable[[Fields], tuple[Any, ...]] = lambda _: ()


def _try_strength(row: Fields) -> tuple[Any, ...]:
    refuted, finished = row["answer"] == Answer.UNSATISFIABLE, row["answer"] != Answer.RAN_OUT
    return refuted, row["formula_version"], finished, row["conflicts"]


def _verdict_strength(row: Fields) -> tuple[Any, ...]:
    searched = row["budget"] if row["outcome"] == Outcome.BUDGET_EXCEEDED else 0
    by_search_alone = row["positions"] <= row["budget"]  # Such a win says more than `prove`'s.
    return _OUTCOMES.index(row["outcome"]), searched, by_search_alone, row["solver_version"]


_RESULTS = _Table("results", _DEAL, _verdict_strength)
_PLAIN_TABLES = (
    _Table("proof_tries", _DEAL, _try_strength),
    _Table("fair_games", ("game", "face_down", "effort", "player_version", "player", "seed")),
    _Table("grades", ("game", "player_version", "plays", "seed")),
    _Table("tip_games", ("game", "player_version", "seed")),
    _Table("walks", ("from_game", "to_game", "effort", "player_version")),
    # Last, so that a merge that is stopped vouches for no run whose rows have not arrived.
    _Table(
        "runs",
        ("command", "game", "face_down", "work", "listed", "first_seed", "last_seed", "player"),
        lambda row: (row["finished"],),
    ),
)


def copy_own_deals(source: Database, target: Database) -> None:
    """All of them, or none if an id has other cards there."""

    def copy(connection: sqlite3.Connection) -> None:
        for page in source.every_row("own_deals", _DEAL):
            own_deals.save(connection, page)

    target.write(copy)


class Merge:
    """Own deals must be in the target first."""

    def __init__(self, target: Database) -> None:
        self.changed = 0
        self.contradicted: set[str] = set()  # Deals that are won, though proved lost.
        self._target = target

    def take(self, source: Database) -> None:
        for table in (_RESULTS, *_PLAIN_TABLES):
            columns = [row[1] for row in source.query(f"PRAGMA table_info({table.name})")]
            for page in source.every_row(table.name, table.key):
                rows = [dict(zip(columns, row, strict=True)) for row in page]
                if table is _RESULTS:
                    _attach_lines(source, rows)
                store = functools.partial(self._store, source, table, rows)
                self.changed += self._target.write(store)

    def _store(
        self, source: Database, table: _Table, rows: list[Fields], connection: sqlite3.Connection
    ) -> int:
        changed = 0
        for row in rows:
            stored = _stored(connection, table, row)
            if table is _RESULTS and stored and stored["outcome"] != row["outcome"]:
                self._check_agreement(source, row, stored)
            if stored is None or _rank(table, row) > _rank(table, stored):
                _replace(connection, table, row, stored)
                changed += 1
        return changed

    def _check_agreement(self, source: Database, row: Fields, stored: Fields) -> None:
        if Outcome.BUDGET_EXCEEDED in (row["outcome"], stored["outcome"]):
            return
        group = DealGroup.from_key(row["game"])
        (deal,) = own_deals.deals(source, group, [int(row["seed"])])
        win, holder = (row, source) if row["outcome"] == Outcome.WON else (stored, self._target)
        try:
            check_line(decode_line(win["line"]), deal.position(group.rules))
        except InputError as error:
            raise InputError(
                f"{group.label} {deal.name} is both won and lost, and the win in {holder.path} "
                f"is damaged: {error}"
            ) from None
        self.contradicted.add(f"{group.label} {deal.short_name}")


def _rank(table: _Table, row: Fields) -> tuple[Any, ...]:
    """Equal strength is settled by the contents, so that order never matters."""
    contents = ((value is not None, value) for name, value in row.items() if name != "line_id")
    return *table.strength(row), *contents


def _attach_lines(source: Database, rows: list[Fields]) -> None:
    lines: dict[int, bytes] = {}
    ids = [row["line_id"] for row in rows if row["line_id"] is not None]
    for first in range(0, len(ids), LOOKED_UP_AT_ONCE):
        block = ids[first : first + LOOKED_UP_AT_ONCE]
        select = f"SELECT id, moves FROM lines WHERE id IN ({','.join('?' * len(block))})"
        lines.update(source.query(select, block))
    for row in rows:
        row["line"] = lines.get(row["line_id"])
        if row["outcome"] == Outcome.WON and row["line"] is None:
            raise InputError(f"the store {source.path} is damaged: a win has lost its line")


def _stored(connection: sqlite3.Connection, table: _Table, row: Fields) -> Fields | None:
    line = ", (SELECT moves FROM lines WHERE id = line_id)" if table is _RESULTS else ""
    same_key = " AND ".join(f"{name} = :{name}" for name in table.key)
    select = f"SELECT *{line} FROM {table.name} WHERE {same_key}"
    found: Row | None = connection.execute(select, row).fetchone()
    return dict(zip(row, found, strict=True)) if found else None


def _replace(
    connection: sqlite3.Connection, table: _Table, row: Fields, stored: Fields | None
) -> None:
    values = dict(row)
    if (line := values.pop("line", None)) is not None:
        old_id = stored and stored["line_id"]
        written = connection.execute("INSERT OR REPLACE INTO lines VALUES (?, ?)", (old_id, line))
        values["line_id"] = written.lastrowid
    marks = ", ".join("?" * len(values))
    connection.execute(f"INSERT OR REPLACE INTO {table.name} VALUES ({marks})", [*values.values()])
