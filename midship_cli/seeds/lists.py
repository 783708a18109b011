"""Seed lists: our export, a JSON list, a CSV, or plain text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from midship_cli import files
from midship_cli.seeds.sets import SeedSet
from midship_cli.seeds.text import ranges_in
from reports.export import FORMAT
from solver import InputError, Rules
from solver.boards.json_formats import game_from_json, load_json
from solver.errors import quoted
from solver.game.deals import parse_seed

MAX_BYTES = 256 * files.MEGABYTE


class SeedList(NamedTuple):
    seeds: SeedSet
    rules: Rules | None  # Only an export is of one named game,
    export: dict[str, Any] | None  # and has the rest of its document.
    by_game: Mapping[str, list[range]]  # By the text of a CSV's `game` column, or else "".


def read_seed_list(name: str) -> SeedList:
    text = files.read_text(name, MAX_BYTES)
    with files.blaming(name):
        return parse_seed_list(text)


def parse_seed_list(text: str) -> SeedList:
    rules = export = None
    by_game: defaultdict[str, list[range]] = defaultdict(list)
    if re.match(r"\s*(\{|\[\s*[\"0-9\[\]])", text):
        document = load_json(text)
        if isinstance(document, dict):
            export, rules = document, _export_rules(document)
        by_game[""] = [range(seed, seed + 1) for seed in _json_seeds(document)]
    else:
        for game, span in ranges_in(text.splitlines()):
            by_game[game].append(span)
    if not any(by_game.values()):
        raise InputError("no seeds found")
    seeds = SeedSet((span for spans in by_game.values() for span in spans), listed=True)
    return SeedList(seeds, rules, export, by_game)


def seed_from_json(value: object) -> int:
    if isinstance(value, float):
        raise InputError(f"{value!r} is not a whole number, and may have been rounded")
    if isinstance(value, bool) or not isinstance(value, int | str):
        raise InputError("a seed must be a number, or a string of digits")
    return parse_seed(str(value))


def _export_rules(export: dict[str, Any]) -> Rules | None:
    if (version := export.get("format", FORMAT)) != FORMAT:
        raise InputError(
            f"its format is {quoted(version)}, not {FORMAT}: if newer, upgrade midship"
        )
    if export.get("numbering", "pysolfc") != "pysolfc":
        raise InputError('its "numbering" is not "pysolfc", so its seeds mean other cards')
    named = {game_from_json(export[key]) for key in ("game", "rules") if key in export}
    if len(named) > 1:
        raise InputError('its "game" and its "rules" disagree')
    return next(iter(named), None)


def _json_seeds(document: object) -> Iterator[int]:
    values = document.get("seeds") if isinstance(document, dict) else document
    if not isinstance(values, list):
        raise InputError('it is JSON, but has no "seeds" list')
    for number, value in enumerate(values, 1):
        try:
            yield seed_from_json(value)
        except InputError as error:
            raise InputError(f"entry {number} of the seeds: {error}") from None
