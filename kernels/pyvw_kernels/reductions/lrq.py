"""Low-rank quadratic features: a pair of features weighs the dot product of their factors.

A feature's factors follow its own weight. With one side of a pair held still the model is linear
in the other, so each example is learned twice, once for each side.
"""

from pyvw_kernels.features.expansion import count_interactions, expand_examples
from pyvw_kernels.lang.core import constant_span, export, inline, routine
from pyvw_kernels.lang.lanes import (
    LANES,
    gather_quads,
    integers,
    lane_numbers,
    places,
)
from pyvw_kernels.lang.vectors import Vector, lane, lane_bits, select, store
from pyvw_kernels.memory import U32
from pyvw_kernels.optimizers.losses import ONE
from pyvw_kernels.records.batch import CONSTANT_NAMESPACE, Batch
from pyvw_kernels.records.features import CONSTANT_HASH
from pyvw_kernels.records.reductions import LrqState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.made import add_features, begin
from pyvw_kernels.weights.randomness import advanced, uniform
from pyvw_kernels.weights.table import group, touch_cell

_lanes = constant_span(U32, list(range(LANES)))


@export
def predict(lrq: LrqState, ec: Instance) -> None:
    _make_example(lrq, ec, 0, False)
    stack.predict(lrq.base, lrq.made, 0)
    ec.score, ec.prediction = lrq.made.score, lrq.made.prediction


@export
def learn(lrq: LrqState, ec: Instance) -> None:
    for turn in range(2):
        _make_example(lrq, ec, (lrq.shared.example_counter + ec.source - ec.head + turn) & 1, True)
        stack.learn(lrq.base, lrq.made, 0)
        if turn == 0:
            ec.prediction = lrq.made.prediction
        if turn == 0 or not lrq.keeps_first_score:
            ec.score = lrq.made.score


@export
def measure(lrq: LrqState, lines: Batch) -> int:
    """Returns a bound on the lanes that this layer adds to one of the lines."""
    largest, groups = 0.0, lrq.features.groups
    for line in range(lines.count):
        for segment in _segments(lines, line):
            groups[lines.segments[segment].namespace].size = len(_members(lines, segment))
        lanes = 0.0
        for pair in range(0, len(lrq.pairs), 3):
            left, right = (
                _side(lines, line, lrq.pairs[pair]),
                _side(lines, line, lrq.pairs[pair + 1]),
            )
            lanes += float(len(left)) * len(right) * (lrq.pairs[pair + 2] + LANES - 1 & -LANES)
            for side in range(2 if lrq.interacts else 0):
                groups[lrq.pairs[pair + side]].size += len(left) * len(right) * lrq.pairs[pair + 2]
        largest = max(largest, lanes + count_interactions(lrq.config, lrq.features))
        for segment in _segments(lines, line):
            groups[lines.segments[segment].namespace].size = 0
    return int(min(largest, 1e18))


@inline
def _segments(lines: Batch, line: int) -> range:
    return range(lines.examples[line].first_segment, lines.examples[line + 1].first_segment)


@inline
def _members(lines: Batch, segment: int) -> range:
    return range(lines.segments[segment].first_feature, lines.segments[segment + 1].first_feature)


@inline
def _side(lines: Batch, line: int, namespace: int) -> range:
    """The line's features in this namespace."""
    for segment in _segments(lines, line):
        if lines.segments[segment].namespace == namespace:
            return _members(lines, segment)
    return range(0, 0)


@inline
def _cell(lrq: LrqState, index: int) -> int:
    return index & (lrq.made.table.row_count - 1)


@routine
def _make_example(lrq: LrqState, ec: Instance, side: int, learns: bool) -> None:
    """Hold one side of each pair still. Its factors are the values of the other side's."""
    made, lines = lrq.made, ec.namespaces
    begin(made, ec)
    if lrq.interacts:
        _copy_namespaces(lrq, ec)
    else:
        add_features(made, ec, ONE)
    for pair in range(0, len(lrq.pairs), 3):
        rank, namespace = lrq.pairs[pair + 2], lrq.pairs[pair + 1 - side]
        others = _side(lines, ec.source, namespace)
        for feature in _side(lines, ec.source, lrq.pairs[pair + side]):
            index = (lines.indices[feature] << lrq.width_bits) + ec.offset
            for first in range(1, rank + 1, LANES):
                count = min(rank + 1 - first, LANES)
                held = _factors(lrq, index + first, count, learns) * lines.values[feature]
                if lrq.interacts:
                    _extend_namespace(lrq, lines, others, first, count, held)
                else:
                    _add_side(lrq, ec, others, first, count, held)
        if lrq.interacts:
            _close_namespace(lrq.line, namespace)
    if lrq.interacts:
        _expand(lrq, ec)


@inline
def _factors(lrq: LrqState, index: int, count: int, learns: bool) -> Vector:
    """The weights of `count` cells in a row.

    Zero is a saddle point, so learning starts a factor at a number drawn from its index in vw.
    """
    table, cell = lrq.made.table, _cell(lrq, index)
    where = places(_lanes(), 0, table.slot_size, cell * table.slot_size)
    if learns and lane_bits(gather_quads(table.weights, where)[0] == 0) & ((1 << count) - 1):
        touch_cell(table, cell)
        for at in range(count):
            place = (cell + at) * table.slot_size
            if table.weights[place] == 0:
                table.weights[place] = uniform(advanced((index + at) * lrq.seed_stride))
    return select(lane_numbers() < count, gather_quads(table.weights, where)[0], 0)


@inline
def _add_side(
    lrq: LrqState, ec: Instance, others: range, first: int, count: int, held: Vector
) -> None:
    """Features of a low rank share a group of lanes, unless they are the same feature."""
    lines, block, in_group = ec.namespaces, lrq.made.block, integers(-1)
    end, padding = block.starts[1], lrq.made.table.padding
    for feature in others:
        cell = _cell(lrq, lines.hashes[feature] << lrq.width_bits) + ec.offset + first
        if count > -end % LANES or lane_bits(in_group == cell):
            end, in_group = end + -end % LANES, integers(-1)
        in_group = select(lane_numbers() == end % LANES, cell, in_group)
        store(block.rows, end, select(lane_numbers() < count, lane_numbers() + cell, padding))
        store(block.values, end, held * lines.values[feature])
        end += count
    block.starts[1] = end + -end % LANES


# In vw the new features join their namespace, and so its interactions. That takes a line of our
# own, with vw's indices as its hashes, which is then expanded again.


@inline
def _copy_namespaces(lrq: LrqState, ec: Instance) -> None:
    lines, line = ec.namespaces, lrq.line
    line.examples[1].first_segment = line.segments[1].first_feature = 0
    for segment in _segments(lines, ec.source):
        for feature in _members(lines, segment):
            _append(line, lines.hashes[feature] << lrq.width_bits, lines.values[feature])
        _close_namespace(line, lines.segments[segment].namespace)
    if lrq.has_constant:
        _append(line, CONSTANT_HASH << lrq.width_bits, ONE)
        _close_namespace(line, CONSTANT_NAMESPACE)


@inline
def _extend_namespace(
    lrq: LrqState, lines: Batch, others: range, first: int, count: int, held: Vector
) -> None:
    for at in range(count):
        for feature in others:
            index = (lines.hashes[feature] << lrq.width_bits) + first + at
            _append(lrq.line, index, lane(held, at) * lines.values[feature])


@inline
def _append(line: Batch, index: int, value: float) -> None:
    end = line.segments[line.examples[1].first_segment + 1]
    line.hashes[end.first_feature], line.values[end.first_feature] = index, value
    end.first_feature += 1


@inline
def _close_namespace(line: Batch, namespace: int) -> None:
    count = line.examples[1].first_segment
    own, end = line.segments[count], line.segments[count + 1]
    if end.first_feature > own.first_feature:
        own.namespace, end.first_value = namespace, end.first_feature
        line.segments[count + 2].first_feature = end.first_feature
        line.examples[1].first_segment = count + 1


@routine
def _expand(lrq: LrqState, ec: Instance) -> None:
    features, made = lrq.features, lrq.made
    expand_examples(lrq.config, lrq.line, 0, 1, features, None)
    for at in range(features.starts[features.count]):
        features.hashes[at] = _cell(lrq, features.hashes[at] + ec.offset)
        if not made.table.is_frozen:
            touch_cell(made.table, features.hashes[at])
    group(made.table, features, made.block)
