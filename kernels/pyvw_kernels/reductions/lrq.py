"""Low-rank quadratic features: a pair of features weighs the dot product of their factors.

A feature's factors follow its own weight. With one side of a pair held still the model is linear
in the other, so each example is learned twice, once for each side.
"""

from pyvw_kernels.features.expansion import count_interactions
from pyvw_kernels.features.ranges import features_in, features_of, segments
from pyvw_kernels.lang.core import constant_span, export, f32, inline, routine
from pyvw_kernels.lang.lanes import LANES, floats, gather_quads, integers, lane_numbers, places
from pyvw_kernels.lang.vectors import Vector, lane, lane_bits, select, store
from pyvw_kernels.memory import U32
from pyvw_kernels.optimizers.losses import ONE
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.reductions import LrqState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.made import add_features, begin, predict_made
from pyvw_kernels.reductions.rewriter import (
    add_constant,
    append,
    cell_of,
    clear,
    close_namespace,
    copy_namespace,
    expand,
)
from pyvw_kernels.weights.randomness import advanced, uniform
from pyvw_kernels.weights.table import touch_cell

_lanes = constant_span(U32, list(range(LANES)))


@export
def predict(lrq: LrqState, ec: Instance) -> None:
    if lrq.sums_factors:
        _make_summed_example(lrq, ec)
    else:
        _make_example(lrq, ec, 0, False)
    predict_made(lrq.base, lrq.rewriter.made, ec)


@export
def learn(lrq: LrqState, ec: Instance) -> None:
    made = lrq.rewriter.made
    for turn in range(2):
        _make_example(lrq, ec, (lrq.shared.example_counter + ec.source - ec.head + turn) & 1, True)
        stack.learn(lrq.base, made, 0)
        if turn == 0:
            ec.prediction = made.prediction
        if turn == 0 or not lrq.keeps_first_score:
            ec.score = made.score


@export
def measure(lrq: LrqState, lines: Batch) -> int:
    """Returns a bound on the lanes that this layer adds to one of the lines."""
    largest, groups = 0.0, lrq.rewriter.features.groups
    for line in range(lines.count):
        for segment in segments(lines, line):
            groups[lines.segments[segment].namespace].size = len(features_of(lines, segment))
        lanes = 0.0
        for pair in range(0, len(lrq.sides), 2):
            left, right = lrq.sides[pair], lrq.sides[pair + 1]
            count = len(features_in(lines, line, left.namespace))
            count *= len(features_in(lines, line, right.namespace))
            lanes += float(count) * (left.rank + LANES - 1 & -LANES)
            for side in range(2 if lrq.interacts else 0):
                groups[lrq.sides[pair + side].namespace].size += count * left.rank
        interactions = count_interactions(lrq.rewriter.config, lrq.rewriter.features)
        largest = max(largest, lanes + interactions)
        for segment in segments(lines, line):
            groups[lines.segments[segment].namespace].size = 0
    return int(min(largest, 1e18))


@routine
def _make_example(lrq: LrqState, ec: Instance, side: int, learns: bool) -> None:
    """Hold one side of each pair still. Its factors are the values of the other side's.

    In vw the new features join their namespace, and so its interactions.
    """
    rewriter, lines = lrq.rewriter, ec.namespaces
    begin(rewriter.made, ec)
    if lrq.interacts:
        clear(rewriter)
        for segment in segments(lines, ec.source):
            copy_namespace(rewriter, lines, segment)
        add_constant(rewriter)
    else:
        add_features(rewriter.made, ec, ONE)
    for pair in range(0, len(lrq.sides), 2):
        still, moving = lrq.sides[pair + side], lrq.sides[pair + 1 - side]
        others = features_in(lines, ec.source, moving.namespace)
        for feature in features_in(lines, ec.source, still.namespace):
            for done in range(0, still.rank, LANES):
                count = min(still.rank - done, LANES)
                held = _factors(lrq, ec, feature, still.first + done, count, learns)
                if lrq.interacts:
                    _extend_namespace(lrq, lines, others, moving.first + done, count, held)
                else:
                    _add_side(lrq, ec, others, moving.first + done, count, held)
        if lrq.interacts:
            close_namespace(rewriter, moving.namespace)
    if lrq.interacts:
        expand(rewriter, ec)


@inline
def _make_summed_example(lrq: LrqState, ec: Instance) -> None:
    """The sum over all pairs is a product of two sums, so predicting need not make each pair."""
    lines = ec.namespaces
    begin(lrq.rewriter.made, ec)
    add_features(lrq.rewriter.made, ec, ONE)
    for pair in range(0, len(lrq.sides), 2):
        left, right = lrq.sides[pair], lrq.sides[pair + 1]
        own = features_in(lines, ec.source, left.namespace)
        others = features_in(lines, ec.source, right.namespace)
        for done in range(0, left.rank if len(own) else 0, LANES):
            count, held = min(left.rank - done, LANES), floats(0)
            for feature in own:
                held += _factors(lrq, ec, feature, left.first + done, count, False)
            _add_side(lrq, ec, others, right.first + done, count, held)


@inline
def _factors(
    lrq: LrqState, ec: Instance, feature: int, first: int, count: int, learns: bool
) -> Vector:
    """`count` of a feature's factors, times its value.

    Zero is a saddle point, so learning starts a factor at a number drawn from its index in vw.
    """
    lines, table = ec.namespaces, lrq.rewriter.made.table
    index = (lines.indices[feature] << lrq.rewriter.width_bits) + first
    index += 0 if lrq.holds_first_copy else ec.offset
    cell, is_used = cell_of(lrq.rewriter, index), lane_numbers() < count
    if learns and len(lrq.dropout_state):
        is_used = _draw_survivors(lrq, count)
    where = places(_lanes(), 0, table.slot_size, cell * table.slot_size)
    unset = lane_bits(is_used & (gather_quads(table.weights, where)[0] == 0)) if learns else 0
    if unset:
        touch_cell(table, cell)
        for at in range(count):
            if unset >> at & 1 and (len(lrq.mask) == 0 or lrq.mask[cell + at]):
                start = uniform(advanced((index + at) * lrq.seed_stride)) * lrq.start_scale
                table.weights[(cell + at) * table.slot_size] = start
    value = lines.values[feature] * (f32(0.5) if len(lrq.dropout_state) and not learns else ONE)
    return select(is_used, gather_quads(table.weights, where)[0], 0) * value


@inline
def _draw_survivors(lrq: LrqState, count: int) -> Vector:
    draws = floats(0)
    for at in range(count):
        lrq.dropout_state[0] = advanced(lrq.dropout_state[0])
        draws = select(lane_numbers() == at, uniform(lrq.dropout_state[0]), draws)
    return draws > 0.5


@inline
def _add_side(
    lrq: LrqState, ec: Instance, others: range, first: int, count: int, held: Vector
) -> None:
    """Features of a low rank share a group of lanes, unless they are the same feature."""
    rewriter, lines, in_group = lrq.rewriter, ec.namespaces, integers(-1)
    block, padding = rewriter.made.block, rewriter.made.table.padding
    end, is_real = block.starts[1], lane_numbers() < count
    if len(lrq.dropout_state):
        is_real = held != 0
    for feature in others:
        cell = cell_of(rewriter, lines.hashes[feature] << rewriter.width_bits) + ec.offset + first
        if count > -end % LANES or lane_bits(in_group == cell):
            end, in_group = end + -end % LANES, integers(-1)
        in_group = select(lane_numbers() == end % LANES, cell, in_group)
        store(block.rows, end, select(is_real, lane_numbers() + cell, padding))
        store(block.values, end, held * lines.values[feature])
        end += count
    block.starts[1] = end + -end % LANES


@inline
def _extend_namespace(
    lrq: LrqState, lines: Batch, others: range, first: int, count: int, held: Vector
) -> None:
    for at in range(count):
        if len(lrq.dropout_state) and lane(held, at) == 0:
            continue
        for feature in others:
            index = (lines.hashes[feature] << lrq.rewriter.width_bits) + first + at
            append(lrq.rewriter, index, lane(held, at) * lines.values[feature])
