"""A small neural network in whole numbers: add up rows, keep what is positive, and weigh it.

A row holds one weight for each unit. Five weights share a word, so one addition serves five units.
"""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

from solver.kernel.support import inlined

WORDS = 8  # One cache line a row.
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
_EACH_LANE = sum(1 << _LANE_BITS * lane for lane in range(LANES))
_TO_VALUE = (ROW_SCALE * OUTPUT_SCALE // VALUE_SCALE).bit_length() - 1
LANE_FACTORS = tuple(1 << _LANE_BITS * lane for lane in range(LANES))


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
    # Four words at a time, in variables, which the compiler can keep in registers.
    for word in range(0, WORDS, 4):
        at = (base & 0xFFFF) * WORDS + word
        one, two, three, four = sums[at], sums[at + 1], sums[at + 2], sums[at + 3]
        for index in range(start & 511, rows[0] & 511):
            at = (rows[index] & 0xFFFF) * WORDS + word
            one += table[at]
            two += table[at + 1]
            three += table[at + 2]
            four += table[at + 3]
        at = (into & 0xFFFF) * WORDS + word
        sums[at], sums[at + 1], sums[at + 2], sums[at + 3] = one, two, three, four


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
