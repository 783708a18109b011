"""Taking a file of deals into the store. The whole file is checked before the store is touched."""

import logging
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import click

from midship_cli.formats.own_deals import PlayedAt, read_deals
from midship_cli.store import own_deals
from midship_cli.store.database import Row, open_store, scratch_store
from midship_cli.store.deal_groups import DealGroup
from midship_cli.store.merging import copy_own_deals
from midship_cli.store.own_deals import IdClashError
from midship_cli.system import files
from solver import InputError, Rules
from solver.boards.splitting import check_file_name
from solver.words import plural

log = logging.getLogger(__name__)

MOST_DEALS = 2_000_000
_MOST_BYTES = 8_192 * files.MEGABYTE
_SAVED_AT_ONCE = 20_000


def take_in(
    name: str, games: Sequence[Rules], db: Path, played_at: PlayedAt = None
) -> dict[DealGroup, list[int]]:
    """Store the deals, and return their numbers in the file's order. `games` override its own."""
    intake = _Intake(name, games, played_at)
    with scratch_store() as waiting:
        with files.blaming(name):
            check_file_name(name)
            waiting.write(intake.read)
        with open_store(db, create=True) as database:
            try:
                copy_own_deals(waiting, database)
            except IdClashError as clash:
                raise InputError(
                    f"{files.shown_name(name)}: the deal at line {intake.line_of(clash)}: {clash}, "
                    f"here and in {db}. Give it a new id, or use another --db"
                ) from None
    intake.tell()
    return {group: list(lines) for group, lines in intake.lines.items()}


class _Intake:
    def __init__(self, name: str, games: Sequence[Rules], played_at: PlayedAt) -> None:
        self.lines: dict[DealGroup, dict[int, int]] = defaultdict(dict)  # By a deal's number.
        self._name, self._played_at = name, played_at
        self._games: list[Rules | None] = [*games] or [None]
        self._notices: dict[str, int] = {}
        self._repeats = 0

    def read(self, connection: sqlite3.Connection) -> None:
        deals = read_deals(files.read_chunks(self._name, _MOST_BYTES), self._games, self._played_at)
        group, unsaved = None, list[Row]()
        for count, (line, deal_id, position, notice) in enumerate(deals, 1):
            if count > MOST_DEALS:
                raise InputError(f"it has too many deals: the limit is {MOST_DEALS:,}")
            if group is None or group.rules is not position.rules:
                group = DealGroup(position.rules, own=True)
                game, lines = group.key, self.lines[group]
            number = own_deals.number_of(deal_id)
            unsaved.append(own_deals.row_of(game, number, deal_id, position))
            if number in lines or len(unsaved) == _SAVED_AT_ONCE:  # Only a repeat can clash.
                try:
                    own_deals.save(connection, unsaved)
                except IdClashError as clash:
                    raise InputError(f"lines {self.line_of(clash)} and {line}: {clash}") from None
                unsaved.clear()
            self._repeats += number in lines
            lines.setdefault(number, line)
            if notice:
                self._notices.setdefault(notice, line)
        own_deals.save(connection, unsaved)
        if not self.lines:
            raise InputError("no deals found")

    def line_of(self, clash: IdClashError) -> int:
        game, seed, *_ = clash.row
        return self.lines[DealGroup.from_key(game)][int(seed)]

    def tell(self) -> None:
        for notice, line in self._notices.items():
            log.warning("Line %d, and any like it: %s", line, notice)
        counts = (
            plural(len(each), f"{group.rules.name} deal") for group, each in self.lines.items()
        )
        repeats = f", and {plural(self._repeats, 'repeat')}" if self._repeats else ""
        click.echo(f"Read {', '.join(counts)}{repeats}.", err=True)
