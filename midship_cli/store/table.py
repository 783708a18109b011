"""A table with one row for each deal under each setting, such as a game or a player.

Runs and merges both write through `save`, so they always agree on which of two rows is kept.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from midship_cli.store.database import Database, Row, in_blocks, seed_key

_PAGE_ROWS = 20_000

Record = TypeVar("Record", bound=NamedTuple)


class DealTable(Generic[Record]):
    """Its key is the `setting` columns and the seed. A `record` is the seed and the rest."""

    def __init__(
        self,
        name: str,
        setting: Sequence[str],
        record: type[Record],
        strength: Callable[[Record], Row] = lambda _: (),
    ) -> None:
        self.name, self._setting, self._strength = name, setting, strength
        self._make: Callable[..., Record] = record
        self._fields = record._fields[1:]
        self._under_setting = " AND ".join(f"{column} = ?" for column in setting)

    def settings(self, database: Database) -> Iterator[Row]:
        """In order, by jumping from each to the next instead of scanning."""
        names = ", ".join(self._setting)
        select, order = f"SELECT {names} FROM {self.name}", f"ORDER BY {names} LIMIT 1"
        after = f"WHERE ({names}, seed) > ({'?, ' * len(self._setting)}'~')"  # No seed follows "~".
        rows = database.query(f"{select} {order}")
        while rows:
            yield rows[0]
            rows = database.query(f"{select} {after} {order}", rows[0])

    def pages(
        self, database: Database, setting: Row, columns: Sequence[str], **equal: object
    ) -> Iterator[list[Row]]:
        """The seed's key and these columns, in order of seed, where other columns are `equal`."""
        only = "".join(f" AND {column} = ?" for column in equal)
        sql = f"{self._select(columns)}{only} AND seed > ? ORDER BY seed LIMIT {_PAGE_ROWS}"
        after = ""
        while page := database.query(sql, [*setting, *equal.values(), after]):
            yield page
            after = page[-1][0]

    def rows(
        self, database: Database, setting: Row, columns: Sequence[str], **equal: object
    ) -> Iterator[Row]:
        """The same one at a time, with the seed as a number."""
        for page in self.pages(database, setting, columns, **equal):
            yield from ((int(row[0]), *row[1:]) for row in page)

    def record_pages(self, database: Database, setting: Row) -> Iterator[list[Record]]:
        for page in self.pages(database, setting, self._fields):
            yield list(map(self._record, page))

    def among(
        self, database: Database, setting: Row, seeds: Iterable[int], columns: Sequence[str]
    ) -> Iterator[Row]:
        """The seed's key and these columns, in order of seed."""
        for block in in_blocks(sorted(set(seeds))):
            wanted = f"IN ({', '.join('?' * len(block))})"
            if block[-1] - block[0] < len(block):
                wanted, block = "BETWEEN ? AND ?", [block[0], block[-1]]
            sql = f"{self._select(columns)} AND seed {wanted} ORDER BY seed"
            yield from database.query(sql, (*setting, *map(seed_key, block)))

    def find(self, database: Database, setting: Row, seeds: Iterable[int]) -> dict[int, Record]:
        rows = self.among(database, setting, seeds, self._fields)
        return {int(row[0]): self._record(row) for row in rows}

    def save(self, database: Database, setting: Row, records: Sequence[Record]) -> int:
        """Keep the stronger of each new and stored row. Return how many new ones were kept."""
        best, kept = self.find(database, setting, (record[0] for record in records)), {}
        for record in records:
            if (seed := record[0]) not in best or self._rank(record) > self._rank(best[seed]):
                best[seed] = kept[seed] = record
        rows = [(*setting, seed_key(seed), *record[1:]) for seed, record in kept.items()]
        self._put(database, [*self._setting, "seed", *self._fields], rows)
        return len(kept)

    def _rank(self, record: Record) -> Row:
        """Equal strength is settled by the contents, so that order never matters."""
        return *self._strength(record), *((value is not None, value) for value in record)

    def _record(self, row: Row) -> Record:
        return self._make(int(row[0]), *row[1:])

    def _select(self, columns: Sequence[str]) -> str:
        names = ", ".join(["seed", *columns])
        return f"SELECT {names} FROM {self.name} WHERE {self._under_setting}"

    def _put(self, database: Database, columns: list[str], rows: list[Row]) -> None:
        names, marks = ", ".join(columns), ", ".join("?" * len(columns))
        database.executemany(f"REPLACE INTO {self.name} ({names}) VALUES ({marks})", rows)
