"""Seed lists: our export, a JSON list, a table, or plain text. docs/formats.md has the grammar."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import chain
from json import dumps
from typing import IO, NamedTuple

import click

from midship_cli.formats.export import Export, read_export, seeds_from_json
from midship_cli.formats.export_writing import LOST, OWN, Kind
from midship_cli.formats.seed_plain import plain_ranges
from midship_cli.formats.seed_sets import SeedSet
from midship_cli.formats.seed_tables import check_titles, find_header, table_ranges
from midship_cli.system import files
from solver import InputError, Rules
from solver.boards.json_formats import load_json
from solver.words import plural

_MOST_CHARACTERS = 256 * files.MEGABYTE  # Of a list that is read whole. An export is streamed.
_JSON_OBJECT = re.compile(r"\s*\{(?!\s*[0-9])")
_JSON_LIST = re.compile(r"\s*\[\s*[\"0-9\[\]]")
_NOT_WINNABLE_SEEDS = {
    OWN: "it is an export of own deals (`export --own`, format 2), which has ids and no seeds. "
    "With --details, such an export can be given to --boards",
    LOST: "it is an export of lost deals (`export --lost`, format 3), and not of winnable ones. "
    "`midship verify` checks it",
}


class SeedList(NamedTuple):
    seeds: SeedSet
    rules: Rules | None  # Only an export is of one named game.
    export: Export | None
    by_game: Mapping[str, list[range]]  # By the text of a table's `game` column, or else "".


def read_seed_list(name: str, also: Container[Kind] = ()) -> SeedList:
    """Read a user's list, and say what was read. Of exports, only `also` may be a special kind."""
    with accepting_seed_list(name, also=also) as listed:
        return listed


@contextlib.contextmanager
def accepting_seed_list(
    name: str, entries: IO[str] | None = None, also: Container[Kind] = ()
) -> Iterator[SeedList]:
    """Likewise, but the block may still refuse the list, and then the refusal is all we say.

    An export's deals are written to `entries`, one a line.
    """
    with files.blaming(name):
        listed = _parse(files.read_chunks(name), entries)
        kind = listed.export and listed.export.kind
        if kind in _NOT_WINNABLE_SEEDS and kind not in also:
            raise InputError(_NOT_WINNABLE_SEEDS[kind])
        yield listed
    if (seeds := listed.seeds).count:  # An export of own deals has none.
        click.echo(f"Read {plural(seeds.count, 'seed')}: {seeds.abridged()}", err=True)


def parse_seed_list(text: str) -> SeedList:
    return _parse(iter([text]), None)


def _parse(chunks: Iterator[str], entries: IO[str] | None) -> SeedList:
    export = None
    by_game: defaultdict[str, list[range]] = defaultdict(list)
    opening = next(chunks, "")  # Far more than any blank lines above an export.
    chunks = chain([opening], chunks)
    if _JSON_OBJECT.match(opening):
        export = read_export(chunks, lambda deal: entries and entries.write(f"{dumps(deal)}\n"))
        if export.kind is OWN:
            return SeedList(SeedSet([]), export.rules, export, {"": []})
        by_game[""] = SeedSet.of(export.names).ranges
    elif _JSON_LIST.match(text := _join(chunks)):
        by_game[""] = SeedSet.of(seeds_from_json(load_json(text))).ranges
    else:
        for game, span in _text_ranges(text.splitlines()):
            by_game[game].append(span)
    if not any(by_game.values()):
        raise InputError("no seeds found")
    seeds = SeedSet(chain.from_iterable(by_game.values()), listed=True)
    return SeedList(seeds, export.rules if export else None, export, by_game)


def _text_ranges(lines: list[str]) -> Iterator[tuple[str, range]]:
    if header := find_header(lines):
        check_titles(lines, header)
    if header and len(header.names) > 1:
        return table_ranges(lines, header)
    return (("", span) for span in plain_ranges(lines, header))


def _join(chunks: Iterable[str]) -> str:
    kept, size = [], 0
    for chunk in chunks:
        kept.append(chunk)
        size += len(chunk)
        if size > _MOST_CHARACTERS:
            raise InputError(
                f"it is too large: the limit is {_MOST_CHARACTERS // files.MEGABYTE} MB"
            )
    return "".join(kept)
