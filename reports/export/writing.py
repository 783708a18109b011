"""Writing an export."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import IO, Any

from reports.export.deals import Entry
from reports.export.difficulty import difficulty_note
from solver import Rules
from solver.game.deals import seed_to_json

FORMAT = 1
NUMBERING = "pysolfc"


def header(
    rules: Rules,
    solver_versions: Collection[int],
    difficulty: str | None,
    fair_won: Mapping[str, int] | None,
) -> dict[str, Any]:
    filters = {"difficulty": difficulty, "fair_won": fair_won}
    return {
        "format": FORMAT,
        "game": rules.name,
        "rules": rules.as_dict(),
        "numbering": NUMBERING,
        "solver_version": max(solver_versions),
        "difficulty_note": difficulty_note(solver_versions),
    } | {name: value for name, value in filters.items() if value}


def write(
    stream: IO[str],
    head: Mapping[str, Any],
    seeds: Sequence[int],
    deals: Iterable[Entry] | None,
) -> None:
    """One key, or one deal, a line. Deals are streamed, as they may not fit in memory."""
    fields = {**head, "count": len(seeds), "seeds": list(map(seed_to_json, seeds))}
    stream.write("{\n")
    stream.write(",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in fields.items()))
    if deals is not None:
        stream.write(',\n  "deals": [')
        for index, deal in enumerate(deals):
            stream.write(f"{',' if index else ''}\n    {json.dumps(deal, separators=(',', ':'))}")
        stream.write("\n  ]")
    stream.write("\n}\n")
