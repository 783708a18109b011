"""Writing an export."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import IO, Any, NamedTuple

from midship_cli.export.deals import Entry


class Kind(NamedTuple):
    """Own deals have a format of their own, so that no reader takes their ids for seeds."""

    format: int
    numbering: str
    key: str


NUMBERED, OWN = Kind(1, "pysolfc", "seed"), Kind(2, "own", "id")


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
    fields = {**head, "count": len(names), f"{kind.key}s": names}
    stream.write("{\n")
    stream.write(",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in fields.items()))
    if deals is not None:
        stream.write(',\n  "deals": [')
        for index, (name, deal) in enumerate(zip(names, deals, strict=True)):
            entry = json.dumps({kind.key: name} | deal, separators=(",", ":"))
            stream.write(f"{',' if index else ''}\n    {entry}")
        stream.write("\n  ]")
    stream.write("\n}\n")
