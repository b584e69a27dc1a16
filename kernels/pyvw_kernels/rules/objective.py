"""The passes of a batch optimiser: they sum the loss and its derivatives, and move no weight.

A slot holds the weight, the summed slopes, the search direction and the summed second derivatives.
"""

from pyvw_kernels.lang.core import export, f64, inline
from pyvw_kernels.lang.lanes import LANES, floats, gather_quads, scatter_quads
from pyvw_kernels.lang.vectors import total
from pyvw_kernels.learning import online_learner
from pyvw_kernels.lessons import Lesson, class_slots, group_places, group_values, groups
from pyvw_kernels.losses import bend, slope, value
from pyvw_kernels.records.learning import Learner, Task
from pyvw_kernels.records.rules import CURVATURE, DIRECTION, FIRST_GRADIENT, SLOPE


@inline
def _add_example(learner: Learner, task: Task, lesson: Lesson) -> None:
    objective, slots = learner.objective, class_slots(lesson)
    prediction, label, weight = lesson.prediction, lesson.label, lesson.weight
    if objective.phase == CURVATURE:
        sums = floats(0)
        for group in groups(lesson):
            direction = gather_quads(slots, group_places(lesson, group))[DIRECTION]
            sums += direction * group_values(lesson, group)
        along = f64(total(sums))
        objective.curvature += along * along * bend(task.loss, prediction, label) * weight
        return

    objective.loss += value(task.loss, prediction, label) * weight
    error = slope(task.loss, prediction, label) * weight
    if objective.phase == FIRST_GRADIENT:
        objective.weight += weight
        curve = bend(task.loss, prediction, label) * weight
        for group in groups(lesson):
            where, values = group_places(lesson, group), group_values(lesson, group)
            own, slopes, _, bends = gather_quads(slots, where)
            slopes, bends = slopes + values * error, bends + values * curve * values
            scatter_quads(slots, where, (own, slopes, floats(1), bends))  # 1 marks it as in use
    elif error:
        for group in groups(lesson):
            where = group_places(lesson, group)
            for lane in range(LANES):
                slots[where[lane] + SLOPE] += error * lesson.block.values[group + lane]


learn = export(online_learner(_add_example))
