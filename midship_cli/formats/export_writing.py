"""Writing an export."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import IO, Any, NamedTuple

from midship_cli.formats.export_entries import Entry
from solver import Rules


class Kind(NamedTuple):
    """Each has its own format, so that no reader takes ids, or lost seeds, for winnable seeds."""

    format: int
    numbering: str
    key: str
    entries: str = "deals"

    def heading(self, rules: Rules) -> dict[str, object]:
        game = {"game": rules.name, "rules": rules.as_dict()}
        return {"format": self.format, **game, "numbering": self.numbering}


NUMBERED, OWN = Kind(1, "pysolfc", "seed"), Kind(2, "own", "id")
LOST = Kind(3, "pysolfc", "seed", "losses")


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
    fields = {**head, "count": len(names)}
    if kind is not LOST:  # A careless reader would take "seeds" for winnable ones.
        fields[f"{kind.key}s"] = names
    stream.write("{\n")
    stream.write(",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in fields.items()))
    if deals is not None:
        stream.write(f',\n  "{kind.entries}": [')
        for index, (name, deal) in enumerate(zip(names, deals, strict=True)):
            entry = json.dumps({kind.key: name} | deal, separators=(",", ":"))
            stream.write(f"{',' if index else ''}\n    {entry}")
        stream.write("\n  ]")
    stream.write("\n}\n")
