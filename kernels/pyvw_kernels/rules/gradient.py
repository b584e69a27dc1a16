"""Gradient descent for one class, with eight features as the lanes of a vector.

A slot holds the weight, the summed squared gradients and the largest value. Its last float sums
the feature's values within one example, and is zero between examples.
"""

from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.lang.lanes import (
    LANES,
    floats,
    gather_quads,
    load_quads,
    scatter_quads,
    store_quads,
)
from pyvw_kernels.lang.vectors import total
from pyvw_kernels.learning import online_learner, with_usual_case
from pyvw_kernels.lessons import Lesson, class_slots, group_places, group_values, groups
from pyvw_kernels.losses import slope
from pyvw_kernels.records.learning import BINARY, Learner, Task
from pyvw_kernels.records.table import Table
from pyvw_kernels.rules.descent import choose_step, is_default, moved, observed
from pyvw_kernels.scoring import fetch_ahead

_KEPT = 4 * LANES  # floats of scratch for each group


@inline
def update(learner: Learner, task: Task, lesson: Lesson) -> None:
    gradient = slope(task.loss, lesson.prediction, lesson.label)
    squared_gradient = lesson.weight * (gradient * gradient)
    if squared_gradient != 0:
        sensitivity, norm = _observe(learner, lesson, squared_gradient)
        _move(learner, lesson, choose_step(learner, task, lesson, gradient, sensitivity, norm))


@inline
def _observe(learner: Learner, lesson: Lesson, squared_gradient: float) -> tuple[float, float]:
    """Update the slots' state, and keep a copy for `_move`. Gives the sensitivity and the norm."""
    slots, kept, sensitivities, norms = class_slots(lesson), 0, floats(0), floats(0)
    for group in groups(lesson):
        fetch_ahead(lesson.table, lesson.block, 4)
        where, values = group_places(lesson, group), group_values(lesson, group)
        weight, gradients, scale, summed = gather_quads(slots, where)
        (weight, gradients, scale), step_size, sensitivity, norm = observed(
            learner, (weight, gradients, scale), values, floats(squared_gradient)
        )
        summed += values
        scatter_quads(slots, where, (weight, gradients, scale, summed))
        store_quads(learner.scratch, kept, (weight, gradients, scale, summed * step_size))
        kept += _KEPT
        sensitivities += sensitivity
        norms += norm
    return total(sensitivities), total(norms)


@inline
def _move(learner: Learner, lesson: Lesson, step: float) -> None:
    """A repeated feature's last occurrence is written last. As in vw, it sizes all their steps."""
    slots, kept = class_slots(lesson), 0
    for group in groups(lesson):
        fetch_ahead(lesson.table, lesson.block, 2)
        weight, gradients, scale, reach = load_quads(learner.scratch, kept)
        weight = moved(weight, reach, floats(step))
        scatter_quads(slots, group_places(lesson, group), (weight, gradients, scale, floats(0)))
        kept += _KEPT


@inline
def _is_usual(learner: Learner, task: Task, table: Table) -> bool:
    return table.width == 1 and table.row_size == 4 and task.kind <= BINARY and is_default(learner)


learn = export(with_usual_case(online_learner(update), _is_usual))
