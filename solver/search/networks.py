"""The trained networks, kept as data in weights/. `make train` writes them.

A file is little-endian: a 16-bit output weight for each phase and unit, and then a signed byte for
each row of terms.py and unit.
"""

import functools
import struct
from array import array
from importlib import resources

from solver.kernel.learned.network import PHASES, UNITS, Network, pack_rows
from solver.kernel.learned.terms import ROWS

LAYOUT = struct.Struct(f"<{PHASES * UNITS}h{ROWS * UNITS}s")
FAIR_PREFIX = "fair-"


@functools.cache
def load_network(name: str) -> Network:
    data = (resources.files("solver.search") / "weights" / f"{name}.network").read_bytes()
    *outputs, rows = LAYOUT.unpack(data)
    table = pack_rows(array("b", rows))
    return Network(table, memoryview(array("i", outputs)))
