"""A small neural network in whole numbers: add up rows, keep what is positive, and weigh it.

A row holds one weight for each unit. Five weights share a word, so one addition serves five units.
"""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

from solver.kernel.support import inlined

WORDS = 8  # One cache line a row. `add_rows` spells out each of them.
LANES = 5
UNITS = WORDS * LANES
PHASES = 8  # The output has weights of its own for each stage of the game.
ROW_SCALE = 128  # A row's weights are bytes, and so lie between -1 and 1.
OUTPUT_SCALE = 256
VALUE_SCALE = 1024  # An evaluation is the log-odds of a win, times this.

# Sums between -16 and 16 fit a lane. Beyond that they spill, alike in both engines: a poor guess.
_LANE_BITS = 12
_LANE = (1 << _LANE_BITS) - 1
_SIGN = _LANE_BITS - 1
_TO_VALUE = (ROW_SCALE * OUTPUT_SCALE // VALUE_SCALE).bit_length() - 1
LANE_FACTORS = tuple(1 << _LANE_BITS * lane for lane in range(LANES))
_EACH_LANE = sum(LANE_FACTORS)


class Network(NamedTuple):
    table: memoryview  # WORDS for each row of terms.py.
    outputs: memoryview  # By phase and unit.


def pack_rows(weights: Sequence[int]) -> memoryview:
    """The table for weights that are listed by row and unit."""
    one, two, three, four, five = LANE_FACTORS
    lanes = zip(*(weights[lane::LANES] for lane in range(LANES)), strict=True)
    words = [a * one + b * two + c * three + d * four + e * five for a, b, c, d, e in lanes]
    return memoryview(array("q", words))


@inlined
def add_rows(
    table: memoryview, rows: memoryview, start: int, sums: memoryview, base: int, into: int
) -> None:
    """Set row `into` of `sums` to row `base` plus the rows of `table` listed from `start` on."""
    # The words are in variables, so that the compiler can add them as vectors.
    at = (base & 0xFFFF) * WORDS
    a, b, c, d = sums[at], sums[at + 1], sums[at + 2], sums[at + 3]
    e, f, g, h = sums[at + 4], sums[at + 5], sums[at + 6], sums[at + 7]
    for index in range(start & 511, rows[0] & 511):
        at = (rows[index] & 0xFFFF) * WORDS
        a, b, c, d = a + table[at], b + table[at + 1], c + table[at + 2], d + table[at + 3]
        e, f, g, h = e + table[at + 4], f + table[at + 5], g + table[at + 6], h + table[at + 7]
    at = (into & 0xFFFF) * WORDS
    sums[at], sums[at + 1], sums[at + 2], sums[at + 3] = a, b, c, d
    sums[at + 4], sums[at + 5], sums[at + 6], sums[at + 7] = e, f, g, h


@inlined
def output(network: Network, sums: memoryview, row: int, phase: int) -> int:
    total = 0
    for word in range(WORDS):
        # The offset makes every lane positive, and sets its top bit if it was so already.
        lanes = sums[row * WORDS + word] + (_EACH_LANE << _SIGN)
        lanes &= ((lanes >> _SIGN) & _EACH_LANE) * (_LANE >> 1)
        for lane in range(LANES):
            weight = network.outputs[(phase & (PHASES - 1)) * UNITS + word * LANES + lane]
            total += ((lanes >> _LANE_BITS * lane) & _LANE) * weight
    return total >> _TO_VALUE
