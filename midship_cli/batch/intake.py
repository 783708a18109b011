"""Taking files of deals into the store. They are all checked before the store is touched."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import click

from midship_cli.formats.own_deals import PlayedAt, read_deals
from midship_cli.store.database import Database, Row, open_store, scratch_store
from midship_cli.store.deals import DealGroup, IdClashError, number_of, row_of, save_own
from midship_cli.store.merging import take_own_deals
from midship_cli.system import files
from midship_cli.system.reading import TextFile, open_text
from solver import InputError, Rules
from solver.words import plural

log = logging.getLogger(__name__)

MOST_DEALS = 2_000_000
_MOST_BYTES = 8_192 * files.MEGABYTE
_SAVED_AT_ONCE = 20_000


def take_in(
    names: Sequence[str], games: Sequence[Rules], db: Path, played_at: PlayedAt = None
) -> dict[DealGroup, list[int]]:
    """Store the deals, and return their numbers in the files' order. `games` override their own."""
    intake = _Intake(games, played_at)
    with scratch_store() as waiting:
        for name in names:
            with open_text(name, _MOST_BYTES) as file:
                waiting.write(intake.read, file, f" of {name}" * (len(names) > 1))
        with open_store(db, create=True) as database:
            try:
                database.write(take_own_deals, waiting)
            except IdClashError as clash:
                raise InputError(
                    f"the deal at {intake.place_of(clash)}: {clash}, here and in {db}. "
                    "Give it a new id, or use another --db"
                ) from None
    intake.tell()
    return {group: list(places) for group, places in intake.places.items()}


class _Intake:
    def __init__(self, games: Sequence[Rules], played_at: PlayedAt) -> None:
        self.places: dict[DealGroup, dict[int, str]] = defaultdict(dict)  # By a deal's number.
        self._played_at = played_at
        self._games: list[Rules | None] = [*games] or [None]
        self._notices: dict[str, str] = {}
        self._count = 0

    def read(self, database: Database, file: TextFile, of_file: str) -> None:
        group, unsaved = None, list[Row]()
        for place, deal_id, position, notice in read_deals(file, self._games, self._played_at):
            self._count += 1
            if self._count > MOST_DEALS:
                raise InputError(f"there are too many deals: the limit is {MOST_DEALS:,}")
            if group is None or group.rules is not position.rules:
                group = DealGroup(position.rules, own=True)
                game, places = group.key, self.places[group]
            number = number_of(deal_id)
            unsaved.append(row_of(game, number, deal_id, position))
            if number in places or len(unsaved) == _SAVED_AT_ONCE:  # Only a repeat can clash.
                try:
                    save_own(database, unsaved)
                except IdClashError as clash:
                    raise InputError(f"{self.place_of(clash)} and {place}: {clash}") from None
                unsaved.clear()
            places.setdefault(number, place + of_file)
            if notice:
                self._notices.setdefault(notice, place + of_file)
        save_own(database, unsaved)
        if group is None:
            raise InputError("no deals found")

    def place_of(self, clash: IdClashError) -> str:
        game, seed, *_ = clash.row
        return self.places[DealGroup.from_key(game)][int(seed)]

    def tell(self) -> None:
        for notice, place in self._notices.items():
            log.warning("At %s, and any like it: %s", place, notice)
        counts = (
            plural(len(each), f"{group.rules.name} deal") for group, each in self.places.items()
        )
        repeats = self._count - sum(map(len, self.places.values()))
        also = f", and {plural(repeats, 'repeat')}" * bool(repeats)
        click.echo(f"Read {', '.join(counts)}{also}.", err=True)
