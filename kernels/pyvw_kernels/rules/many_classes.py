"""Gradient descent for many classes, with eight classes as the lanes of a vector.

A row is laid out in planes: every class's weight, then their summed squared gradients, then their
largest values. So scoring reads a third of the row.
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
from pyvw_kernels.learning import online_learner, with_usual_case
from pyvw_kernels.lessons import Lesson, class_slots, lanes_of
from pyvw_kernels.losses import slope
from pyvw_kernels.records.learning import Learner, Task
from pyvw_kernels.records.table import Block, Table
from pyvw_kernels.rules.descent import choose_step, is_default, moved, observed

_AHEAD = 32  # features between asking for a row's state and using it


@inline
def _note(learner: Learner, task: Task, lesson: Lesson) -> None:
    """Keep the lesson until every class has one."""
    note = learner.notes[lesson.slot]
    note.prediction, note.label = lesson.prediction, lesson.label
    note.gradient = slope(task.loss, lesson.prediction, lesson.label)
    learner.class_lanes[lesson.slot] = lesson.weight * (note.gradient * note.gradient)


@inline
def _learn_notes(
    learner: Learner, task: Task, table: Table, block: Block, index: int, weight: float
) -> None:
    """`class_lanes` holds the squared gradients, then the steps, and is left at zero."""
    for first in range(0, table.width, LANES):
        squares = load_floats(learner.class_lanes, first)
        waiting = lane_bits(squares > 0)
        if waiting:
            eight = Lesson(table, block, index, first, 0.0, 0.0, weight)
            sensitivities, norms = _observe(learner, eight, squares)
            while waiting:
                own = trailing_zeros(waiting)
                slot, note = first + own, learner.notes[first + own]
                lesson = Lesson(table, block, index, slot, note.prediction, note.label, weight)
                learner.class_lanes[slot] = choose_step(
                    learner, task, lesson, note.gradient, lane(sensitivities, own), lane(norms, own)
                )
                waiting &= waiting - 1
            _move(learner, eight, load_floats(learner.class_lanes, first))
        store(learner.class_lanes, first, floats(0))


@inline
def _observe(learner: Learner, eight: Lesson, squares: Vector) -> tuple[Vector, Vector]:
    """Update the state of eight classes from the lesson's on. Gives sensitivities and norms."""
    table, block, weights = eight.table, eight.block, class_slots(eight)
    gradients, scales = onward(weights, table.field_step), onward(weights, 2 * table.field_step)
    sensitivities, norms = floats(0), floats(0)
    for at in lanes_of(eight):
        place, upcoming = block.rows[at] * table.row_size, block.rows[at + _AHEAD] * table.row_size
        prefetch(gradients, upcoming)
        prefetch(scales, upcoming)
        values = select(squares > 0, floats(block.values[at]), 0)
        state = (
            load_floats(weights, place),
            load_floats(gradients, place),
            load_floats(scales, place),
        )
        state, step_size, sensitivity, norm = observed(learner, state, values, squares)
        store(weights, place, state[0])
        store(gradients, place, state[1])
        store(scales, place, state[2])
        store(learner.scratch, LANES * block.lasts[at], step_size)
        sensitivities += sensitivity
        norms += norm
    return sensitivities, norms


@inline
def _move(learner: Learner, eight: Lesson, steps: Vector) -> None:
    """As in vw, a repeated feature's last occurrence sizes all their steps."""
    table, block, weights = eight.table, eight.block, class_slots(eight)
    lead, end = len(lanes_of(eight)) + 2 * _AHEAD, block.starts[block.count]
    for at in lanes_of(eight):
        prefetch(weights, block.rows[min(at + lead, end)] * table.row_size)  # for the next score
        place = block.rows[at] * table.row_size
        reach = load_floats(learner.scratch, LANES * block.lasts[at]) * block.values[at]
        store(weights, place, moved(load_floats(weights, place), reach, steps))


@inline
def _is_usual(learner: Learner, _task: Task, _table: Table) -> bool:
    return is_default(learner)


learn = export(with_usual_case(online_learner(_note, finish=_learn_notes), _is_usual))
