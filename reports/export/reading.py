"""Reading an export, however it has been indented or its keys ordered."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from reports.export.deals import Entry
from reports.export.json_stream import JsonStream
from reports.export.writing import FORMAT, NUMBERING
from solver import InputError, Rules
from solver.boards.json_formats import game_from_json
from solver.errors import quoted
from solver.game.deals import parse_seed


class Export(NamedTuple):
    """All but the deals themselves, which may not fit in memory."""

    rules: Rules | None
    seeds: list[int]
    stated_count: object
    deal_seeds: list[object] | None  # As written, and None without `deals`.
    deals_are_objects: bool

    def check_consistent(self) -> None:
        """Its parts must agree before it is verified, though not for its seeds to be used."""
        seeds = set(self.seeds)
        if not self.stated_count == len(self.seeds) == len(seeds):
            raise InputError(
                f'its "count" or a repeated seed disagrees with its {len(seeds):,} seeds'
            )
        if not self.deals_are_objects:
            raise InputError('"deals" must be a list of objects')
        if self.deal_seeds is not None:
            detailed = set(map(_seed_from_json, self.deal_seeds))
            if unmatched := detailed ^ seeds:
                raise InputError(f'seed {min(unmatched)} is in only one of "seeds" and "deals"')
            if len(detailed) < len(self.deal_seeds):
                raise InputError('"deals" repeats a seed')


def read_export(chunks: Iterable[str], on_entry: Callable[[Entry], object] | None = None) -> Export:
    """Each of `deals` goes to `on_entry` as it is met, which may be before its game is known."""
    stream = JsonStream(chunks)
    fields: dict[str, Any] = {}
    deal_seeds: list[object] | None = None
    deals_are_objects = True
    for key in stream.keys():  # noqa: SIM118
        if key == "deals" and stream.peek() == "[":
            deal_seeds = deal_seeds or []
            for entry in stream.items():
                if not isinstance(entry, dict):
                    deals_are_objects = False
                    continue
                deal_seeds.append(entry.get("seed"))
                if on_entry:
                    on_entry(entry)
        else:
            fields[key] = stream.value()
    stream.expect_end()
    rules, seeds = _rules(fields), seeds_from_json(fields.get("seeds"))
    count = fields.get("count", len(seeds))
    return Export(rules, seeds, count, deal_seeds, deals_are_objects and "deals" not in fields)


def seed_of(entry: Entry) -> int:
    return _seed_from_json(entry.get("seed"))


def seeds_from_json(values: object) -> list[int]:
    if not isinstance(values, list):
        raise InputError('it is JSON, but has no "seeds" list')
    seeds = []
    for number, value in enumerate(values, 1):
        try:
            seeds.append(_seed_from_json(value))
        except InputError as error:
            raise InputError(f"entry {number} of the seeds: {error}") from None
    return seeds


def _seed_from_json(value: object) -> int:
    if isinstance(value, float):
        raise InputError(f"{value!r} is not a whole number, and may have been rounded")
    if isinstance(value, bool) or not isinstance(value, int | str):
        raise InputError("a seed must be a number, or a string of digits")
    return parse_seed(str(value))


def _rules(export: dict[str, Any]) -> Rules | None:
    if (version := export.get("format", FORMAT)) != FORMAT:
        raise InputError(
            f"its format is {quoted(version)}, not {FORMAT}: if newer, upgrade midship"
        )
    if export.get("numbering", NUMBERING) != NUMBERING:
        raise InputError(f'its "numbering" is not "{NUMBERING}", so its seeds mean other cards')
    named = {game_from_json(export[key]) for key in ("game", "rules") if key in export}
    if len(named) > 1:
        raise InputError('its "game" and its "rules" disagree')
    return next(iter(named), None)
