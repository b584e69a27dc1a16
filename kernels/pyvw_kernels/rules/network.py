"""A network with one hidden layer of tanh units, as vw trains it.

Each hidden unit is a linear model in a slot of its own, which learns by squared loss toward the
value that would have made the output better. The output's weights lie at fixed places in the table.
"""

from pyvw_kernels.lang.core import export, f32, inline, routine
from pyvw_kernels.lang.lanes import LANES, LN2, as_floats, floats, integers, shrunk
from pyvw_kernels.lang.vectors import lane, sqrt, store
from pyvw_kernels.learning import online_learner, rescored
from pyvw_kernels.lessons import Lesson
from pyvw_kernels.losses import ONE, ZERO, slope
from pyvw_kernels.randomness import advanced, uniform
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.learning import SQUARED, Learner, Task
from pyvw_kernels.records.table import Block, Table
from pyvw_kernels.rules.inner import descend, descend_on_cells, padding_row
from pyvw_kernels.scoring import clipped, score

_LIMIT = f32(3)  # of a hidden unit, before tanh
_HALF = f32(0.5)


@export
def score_block(learner: Learner, table: Table, batch: Batch, block: Block) -> None:
    for index in range(block.count):
        _forward(learner, table, block, index, batch.examples[block.first + index].initial)


@routine
def _forward(learner: Learner, table: Table, block: Block, index: int, initial: float) -> None:
    """Score every slot, then put each class's output in the place of its score."""
    inner, start = learner.inner[0], f32(initial * f32(learner.contraction))
    units, classes = inner.depth, len(inner.outputs) // (inner.depth + 1)
    score(learner, table, block, index, ZERO)
    for slot in range(classes):
        first = slot * (units + 1)
        output = start + _weight(learner, table, inner.outputs[first + units])
        for unit in range(first, first + units):
            hidden = clipped(start + block.scores[index * table.width + unit], -_LIMIT, _LIMIT)
            output += _tanh(hidden) * _weight(learner, table, inner.outputs[unit])
            if not table.is_frozen:
                inner.hidden[unit] = hidden
        block.scores[index * classes + slot] = output


@inline
def _tanh(hidden: float) -> float:
    """By Mineiro's fast power of two. A model's weights have learned its errors of about 1e-4."""
    power = f32(-2 / LN2) * hidden
    fraction = power - f32(int(power)) + f32(power < 0)
    exponent = power + f32(121.2740575) + f32(27.7280233) / (f32(4.84252568) - fraction)
    exponent -= f32(1.49012907) * fraction
    return f32(2) / (ONE + lane(as_floats(integers(int(exponent * f32(1 << 23)))), 0)) - ONE


@inline
def _weight(learner: Learner, table: Table, cell: int) -> float:
    stored = floats(table.weights[cell * table.slot_size])
    return lane(shrunk(stored, f32(learner.gravity)), 0) * f32(learner.contraction)


@inline
def _update(learner: Learner, task: Task, lesson: Lesson) -> None:
    table, block, index, slot, _, label, weight = lesson
    inner, loss = learner.inner[0], task.loss.kind
    units, example = inner.depth, inner.example[0]
    first, last = slot * (units + 1), slot * (units + 1) + units
    task.loss.kind = SQUARED
    _seed(learner, task, table, first, last)

    task.loss.kind, output = loss, ZERO
    _clear_example(learner, table, units + 1)
    for unit in range(first, last + 1):
        activation = _tanh(inner.hidden[unit]) if unit < last else ONE
        example.rows[unit - first], example.values[unit - first] = inner.outputs[unit], activation
        output += activation * _weight(learner, table, inner.outputs[unit])
    prediction = rescored(learner, task, lesson, output)
    descend_on_cells(learner, task, last, prediction, label, weight)

    error = slope(task.loss, prediction, label)
    task.loss.kind = SQUARED
    for unit in range(first, last if error else first):
        hidden, activation = inner.hidden[unit], example.values[unit - first]
        onward = clipped(_weight(learner, table, inner.outputs[unit]), -_LIMIT, _LIMIT)
        target = hidden - _HALF * onward * error * (ONE - activation * activation)
        target = clipped(target, -_LIMIT, _LIMIT)
        descend(learner, task, Lesson(table, block, index, unit, hidden, target, weight))
    task.loss.kind = loss


@inline
def _seed(learner: Learner, task: Task, table: Table, first: int, last: int) -> None:
    """Step each output weight that is zero toward a random value, so that the units differ.

    vw first does so for the hidden biases, at places that no example reads. That draws random
    numbers and moves the normalisers, so its results depend on it.
    """
    inner = learner.inner[0]
    for unit in range(first, last):
        if not len(inner.spares):  # without a constant feature, vw tries again for each example
            _step_at_random(learner, task, table, -1, unit, ONE)
        elif _weight(learner, table, inner.spares[unit]) == 0:
            _step_at_random(learner, task, table, inner.spares[unit], unit, ONE)
    for unit in range(first, last):
        if _weight(learner, table, inner.outputs[unit]) == 0:
            _step_at_random(learner, task, table, inner.outputs[unit], last, sqrt(f32(inner.depth)))


@routine
def _step_at_random(
    learner: Learner, task: Task, table: Table, cell: int, slot: int, divisor: float
) -> None:
    inner = learner.inner[0]
    _clear_example(learner, table, 1)
    if cell >= 0:
        inner.example[0].rows[0], inner.example[0].values[0] = cell, 1
    inner.random_state = advanced(inner.random_state)
    target = (uniform(inner.random_state) - _HALF) / divisor
    descend_on_cells(learner, task, slot, ZERO, target, ONE)


@inline
def _clear_example(learner: Learner, table: Table, size: int) -> None:
    """Make the inner example this long, with its last group all padding."""
    example, last_group = learner.inner[0].example[0], (size - 1) & -LANES
    store(example.rows, last_group, integers(padding_row(table) * table.width))
    store(example.values, last_group, floats(0))
    example.starts[1] = last_group + LANES


learn = export(online_learner(_update, _forward))
