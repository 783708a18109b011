"""Writing an export."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import IO, Any, NamedTuple

from midship_cli.export.deals import Entry
from midship_cli.export.difficulty import difficulty_note, win_chance_note
from solver import Rules


class Kind(NamedTuple):
    """Own deals have a format of their own, so that no reader takes their ids for seeds."""

    format: int
    numbering: str
    key: str

    @property
    def list_key(self) -> str:
        return f"{self.key}s"


NUMBERED, OWN = Kind(1, "pysolfc", "seed"), Kind(2, "own", "id")


def header(
    kind: Kind,
    rules: Rules,
    solver_versions: Collection[int],
    graded: bool,
    difficulty: str | None,
    fair_won: Mapping[str, object] | None,
) -> dict[str, Any]:
    chosen = {
        "difficulty": difficulty,
        "fair_won": fair_won,
        "difficulty_by": graded * "win_chance",
    }
    return {
        "format": kind.format,
        "game": rules.name,
        "rules": rules.as_dict(),
        "numbering": kind.numbering,
        "solver_version": max(solver_versions),
        "difficulty_note": win_chance_note(rules) if graded else difficulty_note(solver_versions),
    } | {name: value for name, value in chosen.items() if value}


def write(
    stream: IO[str],
    kind: Kind,
    head: Mapping[str, Any],
    names: Sequence[object],
    deals: Iterable[Entry] | None,
) -> None:
    """One key, or one deal, a line. Deals are streamed, as they may not fit in memory.

    `names` are the seeds or ids, and `deals` has an entry for each in turn.
    """
    fields = {**head, "count": len(names), kind.list_key: names}
    stream.write("{\n")
    stream.write(",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in fields.items()))
    if deals is not None:
        stream.write(',\n  "deals": [')
        for index, (name, deal) in enumerate(zip(names, deals, strict=True)):
            entry = json.dumps({kind.key: name} | deal, separators=(",", ":"))
            stream.write(f"{',' if index else ''}\n    {entry}")
        stream.write("\n  ]")
    stream.write("\n}\n")
