"""Gradient descent for many classes, with eight classes as the lanes of a vector.

A row is laid out in planes: every class's weight, then their summed squared gradients, their
largest values and, as scratch, their step sizes. So scoring reads a quarter of the row.
"""

from pyvw_kernels.lang.core import export, inline, onward
from pyvw_kernels.lang.lanes import LANES, floats, load_floats
from pyvw_kernels.lang.vectors import (
    Vector,
    lane,
    lane_bits,
    prefetch,
    select,
    store,
    trailing_zeros,
)
from pyvw_kernels.learning import online_learner
from pyvw_kernels.lessons import Lesson
from pyvw_kernels.losses import slope
from pyvw_kernels.memory import F32, Span
from pyvw_kernels.records.learning import Learner, Task
from pyvw_kernels.records.table import Block, Table
from pyvw_kernels.rules.descent import choose_step, moved, observed

_AHEAD = 16  # features between asking for a row's state and using it


@inline
def _note(learner: Learner, task: Task, lesson: Lesson) -> None:
    """Keep the lesson until every class has one. Scratch holds each class's squared gradient."""
    note = learner.notes[lesson.slot]
    note.prediction, note.label = lesson.prediction, lesson.label
    note.gradient = slope(task.loss, lesson.prediction, lesson.label)
    learner.scratch[lesson.slot] = lesson.weight * (note.gradient * note.gradient)


@inline
def _learn_notes(
    learner: Learner, task: Task, table: Table, block: Block, index: int, weight: float
) -> None:
    scratch, features = learner.scratch, range(block.starts[index], block.starts[index + 1])
    for first in range(0, table.width, LANES):
        squares = load_floats(scratch, first)
        waiting = lane_bits(squares > 0)
        if waiting:
            slots = onward(table.weights, first)
            sensitivities, norms = _observe(learner, table, block, features, slots, squares)
            while waiting:
                own = trailing_zeros(waiting)
                slot, note = first + own, learner.notes[first + own]
                lesson = Lesson(table, block, index, slot, note.prediction, note.label, weight)
                scratch[slot] = choose_step(
                    learner, task, lesson, note.gradient, lane(sensitivities, own), lane(norms, own)
                )
                waiting &= waiting - 1
            _move(table, block, features, slots, load_floats(scratch, first))
        store(scratch, first, floats(0))


@inline
def _observe(
    learner: Learner,
    table: Table,
    block: Block,
    features: range,
    slots: Span[F32],
    squared_gradients: Vector,
) -> tuple[Vector, Vector]:
    plane, sensitivities, norms = table.field_step, floats(0), floats(0)
    for at in features:
        upcoming = block.rows[at + _AHEAD] * table.row_size
        for field in range(1, 4):
            prefetch(slots, upcoming + field * plane)
        place = block.rows[at] * table.row_size
        values = select(squared_gradients > 0, floats(block.values[at]), 0)
        state = (
            load_floats(slots, place),
            load_floats(slots, place + plane),
            load_floats(slots, place + 2 * plane),
        )
        state, step_size, sensitivity, norm = observed(learner, state, values, squared_gradients)
        store(slots, place, state[0])
        store(slots, place + plane, state[1])
        store(slots, place + 2 * plane, state[2])
        store(slots, place + 3 * plane, step_size)
        sensitivities += sensitivity
        norms += norm
    return sensitivities, norms


@inline
def _move(table: Table, block: Block, features: range, slots: Span[F32], steps: Vector) -> None:
    sizes = onward(slots, 3 * table.field_step)
    for at in features:
        place = block.rows[at] * table.row_size
        reach = load_floats(sizes, place) * block.values[at]
        store(slots, place, moved(load_floats(slots, place), reach, steps))


learn = export(online_learner(_note, finish=_learn_notes))
