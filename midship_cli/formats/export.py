"""Reading an export, however it has been indented or its keys ordered."""

import math
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeAlias

from midship_cli.formats.export_entries import Entry
from midship_cli.formats.export_writing import LOST, NUMBERED, OWN, Kind
from midship_cli.formats.json_stream import JsonStream
from solver import InputError, Rules
from solver.boards.stated import game_from_json
from solver.errors import quoted
from solver.game.deals import parse_seed

Id: TypeAlias = str | int | float

_LONGEST_ID = 200


class Export(NamedTuple):
    """All but the deals themselves, which may not fit in memory."""

    kind: Kind
    rules: Rules | None
    names: list[Any]  # The seeds or the ids.
    stated_count: object
    deal_names: list[object] | None  # As written, and None without `deals`.
    deals_are_objects: bool

    def check_consistent(self) -> None:
        """Its parts must agree before it is verified, though not for its seeds to be used."""
        names, key = set(self.names), self.kind.key
        if not self.stated_count == len(self.names) == len(names):
            raise InputError(
                f'its "count" or a repeated {key} disagrees with its {len(names):,} {key}s'
            )
        if not self.deals_are_objects:
            raise InputError('"deals" must be a list of objects')
        if self.deal_names is not None:
            read = id_from_json if self.kind is OWN else seed_from_json
            detailed = set(map(read, self.deal_names))
            if unmatched := detailed ^ names:
                name = quoted(min(map(str, unmatched))) if self.kind is OWN else min(unmatched)
                raise InputError(f'{key} {name} is in only one of "{key}s" and "deals"')
            if len(detailed) < len(self.deal_names):
                raise InputError(f'"deals" repeats {"an id" if self.kind is OWN else "a seed"}')


def read_export(chunks: Iterable[str], on_entry: Callable[[Entry], object] | None = None) -> Export:
    """Each deal or loss goes to `on_entry`, which may be before its game is known."""
    stream = JsonStream(chunks)
    fields: dict[str, Any] = {}
    deal_names: list[object] | None = None
    deals_are_objects = True
    for key in stream.keys():  # noqa: SIM118
        if key == "deals" and stream.peek() == "[":
            deal_names = deal_names or []
            for _ in stream.members():
                if not isinstance(entry := stream.value(), dict):
                    deals_are_objects = False
                    continue
                deal_names.append(entry.get("seed", entry.get("id")))
                if on_entry:
                    on_entry(entry)
        else:
            fields[key] = stream.value()
    stream.expect_end()
    kind, rules = _kind(fields), _rules(fields)
    if kind is LOST:
        if deal_names is not None or "seeds" in fields:
            raise InputError('it is an export of losses, but has "deals" or "seeds"')
        fields["seeds"] = _seeds_of_losses(fields.get(LOST.entries), on_entry)
    names = _ids_in(fields) if kind is OWN else seeds_from_json(fields.get("seeds"))
    deals_are_objects &= "deals" not in fields
    count = fields.get("count", len(names))
    return Export(kind, rules, names, count, deal_names, deals_are_objects)


def _seeds_of_losses(losses: object, on_entry: Callable[[Entry], object] | None) -> list[object]:
    if not isinstance(losses, list) or not all(isinstance(entry, dict) for entry in losses):
        raise InputError('it is an export of losses, but has no "losses" list of objects')
    if on_entry:
        for entry in losses:
            on_entry(entry)
    return [entry.get("seed") for entry in losses]


def seeds_from_json(values: object) -> list[int]:
    if not isinstance(values, list):
        raise InputError('it is JSON, but has no "seeds" list')
    seeds = []
    for number, value in enumerate(values, 1):
        try:
            seeds.append(seed_from_json(value))
        except InputError as error:
            raise InputError(f"entry {number} of the seeds: {error}") from None
    return seeds


def seed_from_json(value: object) -> int:
    if isinstance(value, float):
        raise InputError(f"{value!r} is not a whole number, and may have been rounded")
    if isinstance(value, bool) or not isinstance(value, int | str):
        raise InputError("a seed must be a number, or a string of digits")
    return parse_seed(str(value))


def _ids_in(export: dict[str, Any]) -> list[Any]:
    if not isinstance(values := export.get("ids"), list):
        raise InputError('it is an export of own deals, but has no "ids" list')
    return list(map(id_from_json, values))


def id_from_json(value: object) -> Id:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise InputError("an id must be text or a number")
    if isinstance(value, float) and not math.isfinite(value):
        raise InputError("an id must be text or a finite number")
    if not 1 <= len(str(value)) <= _LONGEST_ID:
        raise InputError(f"an id must have from 1 to {_LONGEST_ID} characters")
    return value


def _kind(export: dict[str, Any]) -> Kind:
    stated = export.get("format", NUMBERED.format), export.get("numbering", NUMBERED.numbering)
    for kind in (OWN, LOST):
        if stated == (kind.format, kind.numbering):
            return kind
    if stated[0] not in (NUMBERED.format, LOST.format):
        raise InputError(
            f"its format is {quoted(stated[0])}, not the number 1, 2 or 3: "
            "if newer, upgrade midship"
        )
    if stated[1] != NUMBERED.numbering:
        raise InputError(
            f'its "numbering" is not "{NUMBERED.numbering}", so its seeds mean other cards'
        )
    return NUMBERED


def _rules(export: dict[str, Any]) -> Rules | None:
    named = {game_from_json(export[key]) for key in ("game", "rules") if key in export}
    if len(named) > 1:
        raise InputError('its "game" and its "rules" disagree')
    return next(iter(named), None)
