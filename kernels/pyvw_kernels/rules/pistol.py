"""PiSTOL: parameter-free stochastic learning, feature by feature (Orabona, 2014).

A slot holds the weight, the summed negative gradients (theta), their summed sizes, and the
feature's largest value. As in vw, the weight is made afresh before each step and not after it.
"""

from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.lang.lanes import (
    LN2,
    exp2,
    floats,
    gather_quads,
    larger,
    scatter_quads,
)
from pyvw_kernels.lang.vectors import magnitude, select, sqrt, total
from pyvw_kernels.learning import online_learner, rescored
from pyvw_kernels.lessons import Lesson, class_slots, group_places, group_values, groups
from pyvw_kernels.losses import slope
from pyvw_kernels.records.learning import Learner, Task
from pyvw_kernels.scoring import fetch_ahead


@inline
def _update(learner: Learner, task: Task, lesson: Lesson) -> None:
    slots, alpha, beta, sums = class_slots(lesson), learner.alpha, learner.beta, floats(0)
    for group in groups(lesson):
        fetch_ahead(lesson.table, lesson.block, 4)
        where, values = group_places(lesson, group), group_values(lesson, group)
        _, theta, sizes, scale = gather_quads(slots, where)
        scale = larger(magnitude(values), scale)
        caution = 1 / (alpha * scale * (sizes + scale))
        own = sqrt(sizes) * beta * theta * exp2(theta * theta * caution * (0.5 / LN2)) * caution
        own = select(sizes > 0, own, 0)
        scatter_quads(slots, where, (own, theta, sizes, scale))
        sums += own * values

    prediction = rescored(learner, task, lesson, total(sums))
    error = slope(task.loss, prediction, lesson.label) * lesson.weight
    if error == 0:
        return
    for group in groups(lesson):
        fetch_ahead(lesson.table, lesson.block, 2)
        where, gradient = group_places(lesson, group), group_values(lesson, group) * error
        own, theta, sizes, scale = gather_quads(slots, where)
        scatter_quads(slots, where, (own, theta - gradient, sizes + magnitude(gradient), scale))


learn = export(online_learner(_update))
