"""Numbered deals, and those that users brought as cards, which are in the `own_deals` table.

The other tables know an own deal by a number in their `seed` column. It is a hash of the id, so it
is the same in every store. An id is kept as JSON, so that a number stays a number.
"""

import hashlib
import json
from collections.abc import Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from midship_cli.formats.export import Id
from midship_cli.store.database import Database, Row, seed_key
from midship_cli.store.table import DealTable
from solver import InputError, Position, Rules, deal, parse_game
from solver.errors import quoted
from solver.game.packing import pack, unpack, without_face_down
from solver.game.validate import check_fully_known

_NUMBER_BITS = 62  # So that pandas holds it as a plain integer.
_OWN = "own:"


class Deal(NamedTuple):
    """A numbered deal, or an own deal with its id and cards."""

    seed: int
    id: Id | None = None
    cards: bytes = b""

    @classmethod
    def named(cls, name: Any, own: bool) -> "Deal":
        """From the seed or id that an export gives. An own deal's is only for messages."""
        return cls(0, name) if own else cls(name)

    @property
    def name(self) -> str:
        return f"seed {self.seed}" if self.id is None else f"id {quoted(self.id)}"

    @property
    def short_name(self) -> str:
        return str(self.seed) if self.id is None else self.name

    def position(self, rules: Rules) -> Position:
        if self.id is None:
            return deal(self.seed, rules)
        try:
            check_fully_known(position := unpack(rules, self.cards))
        except (ValueError, AttributeError, TypeError):
            raise InputError("its stored cards are damaged") from None
        return position


class _Stored(NamedTuple):
    seed: int
    id: str  # Of 7 and "7", the same one is kept whichever came first.
    cards: bytes


OWN_DEALS = DealTable("own_deals", ["game"], _Stored)


class DealGroup(NamedTuple):
    """One game's numbered deals, or its own deals. The store keeps the two apart."""

    rules: Rules
    own: bool = False

    @classmethod
    def from_key(cls, key: str) -> "DealGroup":
        return cls(parse_game(key.removeprefix(_OWN)), key.startswith(_OWN))

    @property
    def key(self) -> str:
        """What the tables hold in their `game` column."""
        return _OWN * self.own + self.rules.name

    @property
    def label(self) -> str:
        return "own " * self.own + self.rules.name

    def deals(self, database: Database, seeds: Sequence[int]) -> dict[int, Deal]:
        if not self.own:
            return {seed: Deal(seed) for seed in seeds}
        rows = OWN_DEALS.find(database, (self.key,), seeds).values()
        if len(rows) < len(seeds):
            raise InputError(f"the store {database.path} is damaged: an own deal has no cards")
        return {seed: Deal(seed, json.loads(written), cards) for seed, written, cards in rows}

    def ids(self, database: Database) -> dict[int, Id]:
        """By number, in order of id: numbers first, and then text."""
        found: list[tuple[int, Id]] = []
        for page in OWN_DEALS.pages(database, (self.key,), ["id"]):
            seeds, written = zip(*page, strict=True)
            found += zip(map(int, seeds), json.loads(f"[{','.join(written)}]"), strict=True)
        return dict(sorted(found, key=lambda pair: (isinstance(pair[1], str), pair[1])))


class IdClashError(InputError):
    def __init__(self, row: Row) -> None:
        game, _, written_id, _ = self.row = row
        name = f"{DealGroup.from_key(game).rules.name} id {quoted(json.loads(written_id))}"
        super().__init__(f"{name} has two different sets of cards or of face-down counts")


def number_of(deal_id: Id) -> int:
    """7 and "7" are one id, since a CSV file could not tell them apart."""
    digest = hashlib.sha256(str(deal_id).encode(errors="surrogatepass")).digest()
    return int.from_bytes(digest[:8]) >> (64 - _NUMBER_BITS)


def row_of(game: str, number: int, deal_id: Id, position: Position) -> Row:
    return game, seed_key(number), json.dumps(deal_id), pack(position)


def save_own(database: Database, rows: Sequence[Row]) -> None:
    """Raises IdClashError for an id that is there already with other cards, or other counts."""
    insert = "INSERT OR IGNORE INTO own_deals VALUES (?, ?, ?, ?)"
    # In order of key, rows touch far fewer pages. Of two with one key, the first still goes first.
    if database.executemany(insert, sorted(rows, key=itemgetter(1))).rowcount == len(rows):
        return
    find = "SELECT id, cards FROM own_deals WHERE game = ? AND seed = ?"
    for row in rows:
        game, seed, written_id, cards = row
        stored_id, stored_cards = database.execute(find, (game, seed)).fetchone()
        sparer, fuller = sorted((stored_cards, cards), key=len)  # One may not give its counts.
        if sparer != fuller and sparer != without_face_down(fuller):
            raise IdClashError(row)
        if (kept := (max(stored_id, written_id), fuller)) != (stored_id, stored_cards):
            database.execute("REPLACE INTO own_deals VALUES (?, ?, ?, ?)", (game, seed, *kept))


def count_own(database: Database, rules: Rules) -> int:
    key = DealGroup(rules, own=True).key
    return int(database.query("SELECT count(*) FROM own_deals WHERE game = ?", [key])[0][0])
