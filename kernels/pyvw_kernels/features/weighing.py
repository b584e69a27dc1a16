"""Turns an example's list of features into a bag: each row once, with a weight."""

from pyvw_kernels.lang.core import export, f32, f64, inline
from pyvw_kernels.lang.lanes import (
    LANES,
    LN2,
    floats,
    lane_numbers,
    larger,
    load_floats,
    load_integers,
    log2,
)
from pyvw_kernels.lang.vectors import magnitude, prefetch, select, sqrt, store
from pyvw_kernels.memory import U32, Span
from pyvw_kernels.records.features import CONSTANT_HASH, Features
from pyvw_kernels.records.statistics import Weighing
from pyvw_kernels.records.table import Block
from pyvw_kernels.weights.repeats import find_lasts

_AHEAD = 32


@export
def merge(
    weighing: Weighing, source: Features, target: Features, scratch: Block, origins: Span[U32]
) -> None:
    """Sum the values of the features that share a row. The target may be the source.

    The constant gets a row to itself: a feature that falls there moves to the next one.
    `origins`, if not empty, is kept in step.
    """
    rows, sums, mask, constant = (
        scratch.rows,
        scratch.values,
        weighing.row_mask,
        weighing.constant_row,
    )
    target.first, target.count = source.first, source.count
    start = end = 0
    for index in range(source.count):
        count = source.starts[index + 1] - start
        for at in range(0, count, LANES):
            hashes = load_integers(source.hashes, start + at)
            is_in_the_way = (hashes & mask == constant) & (hashes != CONSTANT_HASH)
            store(rows, at, select(is_in_the_way, hashes ^ 1, hashes) & mask)
            store(sums, at, floats(0))
        find_lasts(scratch, 0, count)
        for at in range(count):
            # Whether a row comes again is a coin toss to the processor, so nothing branches on it.
            last = scratch.lasts[at]
            sums[last] = total = sums[last] + source.values[start + at]
            target.hashes[end] = rows[at]
            target.values[end] = f32(total != 0) if weighing.is_presence else total
            if len(origins):
                origins[end] = origins[start + at]
            end += last == at
        start, target.starts[index + 1] = start + count, end


@export
def weigh(weighing: Weighing, features: Features, origins: Span[U32]) -> None:
    """Weigh merged features, and drop those that come to nothing. The constant stays 1."""
    hashes, values, factors = features.hashes, features.values, weighing.factors
    if weighing.is_sublinear:
        _take_logarithms(features)
    start = end = 0
    for index in range(features.count):
        first, stop, constant_at, squares = end, features.starts[index + 1], -1, 0.0
        for at in range(start, stop):
            row, value = hashes[at], values[at]
            if row == weighing.constant_row:
                constant_at, value = end, f32(1)
            else:
                if len(factors):
                    prefetch(factors, hashes[at + _AHEAD])
                    value *= factors[row]
                squares += f64(value) * value
            hashes[end], values[end] = row, value
            if len(origins):
                origins[end] = origins[at]
            end += value != 0
        if weighing.has_unit_length and squares > 0:
            scale = 1 / sqrt(squares)
            for at in range(first, end):
                values[at] *= scale
            if constant_at >= 0:
                values[constant_at] = 1
        start, features.starts[index + 1] = stop, end


@inline
def _take_logarithms(features: Features) -> None:
    """A count above 1 becomes 1 + ln(count). Smaller values stay, and so do signs."""
    values, end = features.values, features.starts[features.count]
    for at in range(0, end, LANES):
        value = select(lane_numbers() < end - at, load_floats(values, at), 0)
        size = larger(magnitude(value), floats(1))
        store(values, at, (value / size) * (1 + log2(size) * LN2))
