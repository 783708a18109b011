"""The `midship` command: one module a command, the batch driver and the store."""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from midship_cli.store.frames import Frames


def load(path: str | os.PathLike[str] = "midship.db") -> "Frames":
    """A store as DataFrames: `games`, `results`, `fair_games`, `own_results`, `own_fair_games`.

    The store is not changed. Raises InputError if it cannot be read.
    """
    from midship_cli.store.frames import load_frames

    return load_frames(path)
