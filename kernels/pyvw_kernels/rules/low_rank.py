"""Low-rank quadratic features: a pair of features weighs the dot product of their factors.

After a class's linear weight, a row holds the feature's factors. With one side of a pair held
still the model is linear in the other, so each example is learned twice, once for each side.
"""

from pyvw_kernels.lang.core import constant_span, export, f32, inline, routine
from pyvw_kernels.lang.lanes import (
    LANES,
    floats,
    gather_quads,
    integers,
    lane_numbers,
    load_floats,
    load_integers,
    places,
    shrunk,
)
from pyvw_kernels.lang.vectors import Vector, lane_bits, select, store, total
from pyvw_kernels.learning import online_learner
from pyvw_kernels.lessons import Lesson
from pyvw_kernels.losses import ZERO
from pyvw_kernels.memory import U32
from pyvw_kernels.randomness import advanced, uniform
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.learning import ONE_AGAINST_ALL, Learner, Task
from pyvw_kernels.records.rules import Inner
from pyvw_kernels.records.table import Block, Table
from pyvw_kernels.rules.inner import descend_on_cells, padding_row, score_cells
from pyvw_kernels.scoring import clipped, score

_MOST_WORK = 1 << 24  # lanes between two chances to notice Ctrl-C
_lanes = constant_span(U32, list(range(LANES)))


@export
def score_block(learner: Learner, table: Table, batch: Batch, block: Block) -> None:
    for index in range(block.count):
        _score(learner, table, batch, block, index, batch.examples[block.first + index].initial)


@export
def measure(inner: Inner, table: Table, batch: Batch, block: Block, first: int, stop: int) -> int:
    """Gives where a short run of examples ends, and notes the size of its largest."""
    work = inner.largest = 0
    for index in range(first, stop):
        lanes = block.starts[index + 1] - block.starts[index]
        for pair in range(0, len(inner.pairs), 3):
            left = _count(batch, block.first + index, inner.pairs[pair])
            right = _count(batch, block.first + index, inner.pairs[pair + 1])
            lanes += left * right * ((inner.pairs[pair + 2] + LANES - 1) & -LANES)
        if work and work + lanes > _MOST_WORK:
            return index
        work += lanes * (table.width // (inner.depth + 1))
        inner.largest = max(inner.largest, lanes)
    return stop


@inline
def _segments(batch: Batch, example: int) -> range:
    return range(batch.examples[example].first_segment, batch.examples[example + 1].first_segment)


@inline
def _members(batch: Batch, segment: int, namespace: int) -> range:
    """The segment's features, if it is of this namespace."""
    start, stop = batch.segments[segment].first_feature, batch.segments[segment + 1].first_feature
    return range(start, stop if batch.segments[segment].namespace == namespace else start)


@inline
def _count(batch: Batch, example: int, namespace: int) -> int:
    count = 0
    for segment in _segments(batch, example):
        count += len(_members(batch, segment, namespace))
    return count


@inline
def _value(batch: Batch, segment: int, feature: int) -> float:
    own = batch.segments[segment]
    if batch.segments[segment + 1].first_value == own.first_value:
        return f32(1)
    return batch.values[own.first_value + feature - own.first_feature]


@inline
def _first_cell(table: Table, feature_hash: int) -> int:
    row = feature_hash & (table.row_count - 1)
    return (table.directory[row] if len(table.directory) else row) * table.width


@inline
def _factors(table: Table, cell: int) -> Vector:
    """The weights of eight cells in a row."""
    where = places(_lanes(), 0, table.slot_size, cell * table.slot_size)
    return gather_quads(table.weights, where)[0]


@inline
def _sum_side(
    table: Table, batch: Batch, example: int, namespace: int, slot: int, gravity: float
) -> Vector:
    sums = floats(0)
    for segment in _segments(batch, example):
        for feature in _members(batch, segment, namespace):
            factors = _factors(table, _first_cell(table, batch.hashes[feature]) + slot)
            sums += shrunk(factors, gravity) * _value(batch, segment, feature)
    return sums


@routine
def _score(
    learner: Learner, table: Table, batch: Batch, block: Block, index: int, initial: float
) -> None:
    """Score every slot, then put each class's whole score in the place of its linear one."""
    inner, example, gravity = learner.inner[0], block.first + index, f32(learner.gravity)
    pairs, classes = inner.pairs, table.width // (inner.depth + 1)
    score(learner, table, block, index, ZERO)
    for slot in range(classes):
        linear, sums = slot * (inner.depth + 1), floats(0)
        for pair in range(0, len(pairs), 3):
            for done in range(0, pairs[pair + 2], LANES):
                left = _sum_side(table, batch, example, pairs[pair], linear + 1 + done, ZERO)
                right = _sum_side(
                    table, batch, example, pairs[pair + 1], linear + 1 + done, gravity
                )
                sums += select(lane_numbers() < pairs[pair + 2] - done, left * right, 0)
        rest = (initial + total(sums)) * f32(learner.contraction)
        block.scores[index * classes + slot] = block.scores[index * table.width + linear] + rest


@inline
def _score_in_turn(
    learner: Learner, table: Table, block: Block, index: int, initial: float
) -> None:
    _score(learner, table, learner.inner[0].batch[0], block, index, initial)


@inline
def _update(learner: Learner, task: Task, lesson: Lesson) -> None:
    table, block, index, slot, _, label, weight = lesson
    inner = learner.inner[0]
    example, linear = inner.example[0], slot * (inner.depth + 1)
    start, size = block.starts[index], block.starts[index + 1] - block.starts[index]
    for at in range(0, size, LANES):
        store(example.rows, at, load_integers(block.rows, start + at) * table.width + linear)
        store(example.values, at, load_floats(block.values, start + at))
    for turn in range(2):
        example.starts[1], side = size, (inner.turn + index + turn) & 1
        for pair in range(0, len(inner.pairs), 3):
            _add_pair(inner, table, block.first + index, pair, side, linear + 1)
        margin = score_cells(learner, block.outcomes[index].initial)
        if turn == 0 and task.kind != ONE_AGAINST_ALL:
            block.scores[index] = margin
        prediction = clipped(margin, learner.lowest, learner.highest)
        descend_on_cells(learner, task, linear, prediction, label, weight)


@inline
def _add_pair(inner: Inner, table: Table, example: int, pair: int, side: int, slot: int) -> None:
    """Hold one side still. Each of its factors is the value of a feature on the other side."""
    batch, rank = inner.batch[0], inner.pairs[pair + 2]
    for segment in _segments(batch, example):
        for feature in _members(batch, segment, inner.pairs[pair + side]):
            feature_hash, value = batch.hashes[feature], _value(batch, segment, feature)
            cell = _first_cell(table, feature_hash)
            for first in range(slot, slot + rank, LANES):
                count = min(slot + rank - first, LANES)
                if lane_bits(_factors(table, cell + first) == 0) & ((1 << count) - 1):
                    _seed(inner, table, feature_hash, first, count)
                held = select(lane_numbers() < count, _factors(table, cell + first) * value, 0)
                _add_side(inner, table, example, inner.pairs[pair + 1 - side], first, count, held)


@inline
def _add_side(
    inner: Inner, table: Table, example: int, namespace: int, slot: int, count: int, held: Vector
) -> None:
    """Features of a low rank share a group of lanes, unless they are the same feature."""
    batch, made, in_group = inner.batch[0], inner.example[0], integers(-1)
    end, padding = made.starts[1], padding_row(table) * table.width
    for segment in _segments(batch, example):
        for feature in _members(batch, segment, namespace):
            cell = _first_cell(table, batch.hashes[feature]) + slot
            if count > -end % LANES or lane_bits(in_group == cell):
                end, in_group = end + -end % LANES, integers(-1)
            in_group = select(lane_numbers() == end % LANES, cell, in_group)
            store(made.rows, end, select(lane_numbers() < count, lane_numbers() + cell, padding))
            store(made.values, end, held * _value(batch, segment, feature))
            end += count
    made.starts[1] = end + -end % LANES


@routine
def _seed(inner: Inner, table: Table, feature_hash: int, first: int, count: int) -> None:
    """Zero is a saddle point, so a factor starts at a number drawn from its index in vw."""
    index = (feature_hash & inner.hash_mask) << table.width_bits
    for slot in range(first, first + count):
        place = (_first_cell(table, feature_hash) + slot) * table.slot_size
        if table.weights[place] == 0:
            table.weights[place] = uniform(advanced((index + slot) * inner.seed_stride))


learn = export(online_learner(_update, _score_in_turn))
