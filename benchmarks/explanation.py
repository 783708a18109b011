"""A position's evaluation, term by term. `python -m benchmarks.explain` prints it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from solver.game.position import Position
from solver.kernel.board import Board, load, new_board, reset_keys
from solver.kernel.evaluation import Evaluator, Mix, evaluate, new_evaluator, prepare
from solver.kernel.learned import network
from solver.kernel.learned.evaluation import phase_of
from solver.kernel.learned.terms import ROW_NAMES
from solver.search.profiles import SEARCH_TERMS, Profile


class Part(NamedTuple):
    name: str
    detail: str
    value: float


def explain(position: Position, profile: Profile) -> tuple[int, list[Part]]:
    """The evaluation, and parts that add up to it but for rounding. It runs in the interpreter."""
    board = new_board(1)
    load(board, position)
    reset_keys(board)
    total, evaluator = _evaluated(board, profile.mix)
    parts = list(_linear_parts(board, profile))
    if profile.network_share:
        parts += _learned_parts(board, evaluator)
    return total, parts


def _evaluated(board: Board, mix: Mix) -> tuple[int, Evaluator]:
    evaluator = new_evaluator(mix)
    prepare(board, evaluator)
    return evaluate(board, evaluator), evaluator


def _linear_parts(board: Board, profile: Profile) -> Iterator[Part]:
    """The evaluation is linear in its weights, so each can be tried alone."""
    for name, both in profile.terms.items():
        if name not in SEARCH_TERMS:
            count, value = (
                _evaluated(board, replace(profile, terms={name: weight}, network_share=0).mix)[0]
                for weight in ((1, 1), both)
            )
            if count:
                yield Part(name, f"count {count}", value)


def _learned_parts(board: Board, evaluator: Evaluator) -> Iterator[Part]:
    """So is the network in its rows, once it is known which units are above zero."""
    mix, listed = evaluator.mix, evaluator.learned.rows
    rows = [(row, unpack_row(mix.network.table, row)) for row in listed[1 : listed[0]]]
    sums = map(sum, zip(*(weights for _, weights in rows), strict=True))
    outputs = mix.network.outputs[phase_of(board) * network.UNITS :]
    slopes = [output * (total > 0) for total, output in zip(sums, outputs, strict=False)]
    scale = mix.network_share / (network.ROW_SCALE * network.OUTPUT_SCALE)
    for row, weights in rows:
        value = sum(weight * slope for weight, slope in zip(weights, slopes, strict=True))
        name, detail = describe_row(row)
        yield Part(f"network: {name}", detail, value * scale)


def describe_row(row: int) -> tuple[str, str]:
    """Its term's name, and where it lies on each axis."""
    name, axes, (first_row, *sizes) = next(e for e in reversed(ROW_NAMES) if e[2].first_row <= row)
    places = next(islice(product(*map(range, sizes)), row - first_row, None))
    return name, ", ".join(f"{axis} {place}" for axis, place in zip(axes, places, strict=False))


def unpack_row(table: memoryview, row: int) -> list[int]:
    """The inverse of `network.pack_rows`."""
    lane = network.LANE_FACTORS[1]
    offset = sum(network.LANE_FACTORS) * lane // 2  # It makes every lane positive.
    words = (word + offset for word in table[row * network.WORDS : (row + 1) * network.WORDS])
    return [word // factor % lane - lane // 2 for word in words for factor in network.LANE_FACTORS]
