"""The export's format. docs/export.schema.json describes it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TextIO

FORMAT = 1
DIFFICULTIES = ("easy", "medium", "hard")
# Fixed, so that a deal's grade does not depend on what else is in the store.
EASY_UP_TO = 4_000
MEDIUM_UP_TO = 10_000


def difficulty_of(positions: int) -> str:
    return DIFFICULTIES[(positions > EASY_UP_TO) + (positions > MEDIUM_UP_TO)]


def header(
    game: str,
    rules: Mapping[str, int | str],
    solver_version: int,
    difficulty: str | None,
    fair_won: Mapping[str, int] | None,
) -> dict[str, Any]:
    filters = {"difficulty": difficulty, "fair_won": fair_won}
    return {
        "format": FORMAT,
        "game": game,
        "rules": rules,
        "numbering": "pysolfc",
        "solver_version": solver_version,
        "difficulty_note": (
            "Difficulty is a proxy: the positions that this solver searched, knowing every card. "
            f"Easy is up to {EASY_UP_TO}, medium up to {MEDIUM_UP_TO}, and hard above that."
        ),
    } | {name: value for name, value in filters.items() if value}


def write(
    stream: TextIO,
    head: Mapping[str, Any],
    seeds: Sequence[int | str],
    deals: Iterable[Mapping[str, Any]] | None,
) -> None:
    """One key, or one deal, a line. Deals are streamed, as they may not fit in memory."""
    fields = {**head, "count": len(seeds), "seeds": seeds}
    stream.write("{\n")
    stream.write(",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in fields.items()))
    if deals is not None:
        stream.write(',\n  "deals": [')
        for index, deal in enumerate(deals):
            stream.write(f"{',' if index else ''}\n    {json.dumps(deal, separators=(',', ':'))}")
        stream.write("\n  ]")
    stream.write("\n}\n")
