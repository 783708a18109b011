"""The network in floating point, and gradient descent on it.

A row is seen rarely, but one value on one of its axes is seen often. So each such value is a
*group* of rows, whose own steps move all its rows together. That learns far sooner.

A position adds up over a hundred rows, so small steps can push a unit below zero for good. Each
unit's mean is therefore held fixed, and what a batch's gradients have in common is taken out.
"""

from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from benchmarks.training.compiling import compiled
from benchmarks.training.self_play import Floats, Samples, chance_of
from solver.kernel.learned import terms
from solver.kernel.learned.network import (
    LANE_FACTORS,
    LANES,
    OUTPUT_SCALE,
    PHASES,
    ROW_SCALE,
    UNITS,
)
from solver.kernel.learned.terms import ROW_NAMES, ROWS
from solver.search.profiles import LAYOUT

BATCH = 512
_OUTPUTS = ROWS * UNITS  # Where the output weights begin.
_FIRST_SPREAD = 0.025  # Enough to tell the units apart, and little for the decay to clear away.
_FIRST_OUTPUT = 0.08
# Adam's usual memories. The floor is high, so that a row that is rarely seen takes small steps.
_MOMENTUM, _SCALE_MEMORY, _SCALE_FLOOR = np.float32(0.9), np.float32(0.995), np.float32(0.03)
_DECAY = np.float32(0.02)
_OUTPUT_PACE = np.float32(8)  # Output weights are few and large, so they can move faster.
# Two units are nearly always on, which gives the network a linear part and an offset.
_MEANS = np.array([4, 4, *np.linspace(0.3, -0.5, UNITS - 2)], np.float32)
_SAFE_SUM = 11  # Sums past this are pushed back, as a lane holds only 16.
_PUSH_BACK = 0.02
# Every position has this many rows from this range, which can therefore serve as the biases.
_BIAS_ROWS = (terms.SUIT.first_row, terms.COMING.first_row)
_BIAS_ROWS_PICKED = 22
_ONE = np.float32(1)
_TINY = np.float32(1e-12)  # Keeps unused rows clear of subnormal numbers, which are slow.
_LARGEST_ROW_WEIGHT = np.float32(127 / ROW_SCALE)
_LARGEST_OUTPUT = np.float32(8)


class Adam(NamedTuple):
    gradient: Floats  # A step leaves here the change to make.
    momentum: Floats
    scale: Floats


class Learner(NamedTuple):
    weights: Floats
    own: Adam
    shared: Adam
    groups: npt.NDArray[np.int32]  # For each row and axis, its group, or 0 for none.
    frequency: Floats  # How often a position has each row, on recent average.
    sums: Floats
    slopes: Floats  # For each sample of the batch and each unit.


def new_learner(parent: bytes | None, generator: np.random.RandomState) -> Learner:
    groups = _groups()
    if parent:
        *outputs, rows = LAYOUT.unpack(parent)
        parts = [np.frombuffer(rows, np.int8) / ROW_SCALE, np.array(outputs) / OUTPUT_SCALE]
    else:
        by_group = generator.uniform(-_FIRST_SPREAD, _FIRST_SPREAD, (groups.max() + 1, UNITS))
        by_group[0] = 0
        parts = [
            by_group[groups].sum(axis=1).ravel(),
            np.tile(np.resize([_FIRST_OUTPUT, -_FIRST_OUTPUT], UNITS), PHASES),
        ]
    weights = np.concatenate(parts).astype(np.float32)
    own, shared = (_new_adam(size) for size in (len(weights), (groups.max() + 1) * UNITS))
    return Learner(
        weights,
        own,
        shared,
        groups,
        *(np.zeros(size, np.float32) for size in (ROWS, UNITS, BATCH * UNITS)),
    )


def _groups() -> npt.NDArray[np.int32]:
    groups, taken = np.zeros((ROWS, 4), np.int32), 1
    for _, axes, (first_row, *sizes) in ROW_NAMES:
        for axis, values in enumerate(np.indices(sizes[: len(axes)])):
            groups[first_row : first_row + values.size, axis] = taken + values.ravel()
            taken += sizes[axis]
    return groups


def _new_adam(size: int) -> Adam:
    return Adam(np.zeros(size, np.float32), np.zeros(size, np.float32), np.ones(size, np.float32))


def to_file(learner: Learner) -> bytes:
    rows = np.rint(learner.weights[:_OUTPUTS] * ROW_SCALE).astype(np.int8)
    outputs = np.rint(learner.weights[_OUTPUTS:] * OUTPUT_SCALE).astype(int)
    return LAYOUT.pack(*outputs.flat, rows.tobytes())


@compiled
def publish(learner: Learner, table: memoryview, outputs: memoryview) -> None:
    """Round the weights into the network that plays."""
    flat = learner.weights
    for word in range(len(table)):
        packed = 0
        for lane in range(LANES):
            packed += int(np.rint(flat[word * LANES + lane] * ROW_SCALE)) * LANE_FACTORS[lane]
        table[word] = packed
    for index in range(len(outputs)):
        outputs[index] = int(np.rint(flat[_OUTPUTS + index] * OUTPUT_SCALE))


@compiled
def learn(
    learner: Learner,
    samples: Samples,
    chosen: npt.NDArray[np.int64],
    rate: float,
    shared_rate: float,
) -> None:
    """One step of Adam on the cross-entropy for each BATCH of the chosen samples."""
    for first in range(0, len(chosen), BATCH):
        for index in range(BATCH):
            _find_slopes(learner, samples, chosen[first + index], learner.slopes[index * UNITS :])
        _spread_slopes(learner, samples, chosen[first : first + BATCH])
        _step(learner, np.float32(rate), np.float32(shared_rate))
        _hold_means(learner)


@compiled
def _find_slopes(learner: Learner, samples: Samples, sample: int, slopes: Floats) -> None:
    """How one sample's loss changes with each unit's sum, and with the output weights."""
    weights, sums = learner.weights, learner.sums
    rows, outputs = samples.rows[sample], _OUTPUTS + samples.phases[sample] * UNITS
    sums[:] = 0
    for index in range(1, rows[0]):
        _add(sums, weights[(rows[index] & 0x7FFF) * UNITS :], len(sums))
    log_odds = 0.0
    for unit in range(UNITS):
        log_odds += max(sums[unit], 0) * weights[outputs + unit]
    error = chance_of(log_odds) - samples.targets[sample]
    for unit in range(UNITS):
        learner.own.gradient[outputs + unit] += error * max(sums[unit], 0)
        excess = sums[unit] - min(_SAFE_SUM, max(-_SAFE_SUM, sums[unit]))
        slopes[unit] = error * weights[outputs + unit] * (sums[unit] > 0) + _PUSH_BACK * excess


@compiled
def _spread_slopes(learner: Learner, samples: Samples, batch: npt.NDArray[np.int64]) -> None:
    slopes, frequency = learner.slopes, learner.frequency
    for unit in range(UNITS):
        mean = slopes[unit::UNITS].sum() / BATCH
        for index in range(BATCH):
            slopes[index * UNITS + unit] -= mean
    share = 0.02 if frequency.sum() else 1.0
    for row in range(ROWS):
        frequency[row] = frequency[row] * (1 - share) + _TINY
    for index in range(BATCH):
        rows = samples.rows[batch[index]]
        for place in range(1, rows[0]):
            row = rows[place] & 0x7FFF
            _add(learner.own.gradient[row * UNITS :], slopes[index * UNITS :], len(learner.sums))
            frequency[row] += share / BATCH


@compiled
def _hold_means(learner: Learner) -> None:
    weights, shift = learner.weights, learner.sums
    for unit in range(UNITS):
        shift[unit] = _MEANS[unit] / _BIAS_ROWS_PICKED
    for row in range(ROWS):
        share, line = np.float32(learner.frequency[row] / _BIAS_ROWS_PICKED), weights[row * UNITS :]
        for unit in range(len(shift)):
            shift[unit] -= share * line[unit]
    for row in range(_BIAS_ROWS[0], _BIAS_ROWS[1]):
        line = weights[row * UNITS :]
        for unit in range(len(shift)):
            line[unit] = min(
                _LARGEST_ROW_WEIGHT, max(-_LARGEST_ROW_WEIGHT, line[unit] + shift[unit])
            )


@compiled
def _step(learner: Learner, rate: np.float32, shared_rate: np.float32) -> None:
    weights, own, shared = learner.weights, learner.own.gradient, learner.shared.gradient
    for row in range(ROWS):
        for group in learner.groups[row]:
            if group:
                _add(shared[group * UNITS :], own[row * UNITS :], len(learner.sums))
    _turn_into_change(learner.own, rate)
    _turn_into_change(learner.shared, shared_rate)
    for row in range(ROWS):
        for group in learner.groups[row]:
            if group:
                _add(own[row * UNITS :], shared[group * UNITS :], len(learner.sums))
    for index in range(_OUTPUTS, len(weights)):
        own[index] *= _OUTPUT_PACE
    kept = _ONE - rate * _DECAY
    for index in range(len(weights)):
        largest = _LARGEST_ROW_WEIGHT if index < _OUTPUTS else _LARGEST_OUTPUT
        weights[index] = min(largest, max(-largest, weights[index] * kept - own[index]))
        own[index] = 0
    shared[:] = 0


@compiled
def _add(into: Floats, amounts: Floats, count: int) -> None:
    for index in range(count):
        into[index] += amounts[index]


@compiled
def _turn_into_change(adam: Adam, rate: np.float32) -> None:
    gradient, momentum, scale = adam
    for index in range(len(gradient)):
        slope = gradient[index] + _TINY
        momentum[index] = _MOMENTUM * momentum[index] + (_ONE - _MOMENTUM) * slope
        scale[index] = _SCALE_MEMORY * scale[index] + (_ONE - _SCALE_MEMORY) * slope * slope
        gradient[index] = rate * momentum[index] / (np.sqrt(scale[index]) + _SCALE_FLOOR)
