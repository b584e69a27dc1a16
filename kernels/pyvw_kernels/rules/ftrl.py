"""Follow the regularised leader, in its proximal form (McMahan et al., 2013).

A slot holds the weight, the summed gradients less the pull toward earlier weights (the paper's
z), and the summed squared gradients (n). The weight is a closed form of the other two.
"""

from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.lang.lanes import gather_quads, scatter_quads, shrunk
from pyvw_kernels.lang.vectors import select, sqrt
from pyvw_kernels.learning import online_learner
from pyvw_kernels.lessons import Lesson, class_slots, group_places, group_values, groups
from pyvw_kernels.losses import slope
from pyvw_kernels.records.learning import Learner, Task
from pyvw_kernels.scoring import fetch_ahead


@inline
def _update(learner: Learner, task: Task, lesson: Lesson) -> None:
    error = slope(task.loss, lesson.prediction, lesson.label) * lesson.weight
    inverse_alpha, beta, l1, l2 = f32(1) / learner.alpha, learner.beta, learner.l1, learner.l2
    slots = class_slots(lesson)
    for group in groups(lesson):
        fetch_ahead(lesson.table, lesson.block, 6)
        where = group_places(lesson, group)
        own, z, old_n, unused = gather_quads(slots, where)
        gradient = group_values(lesson, group) * error
        n = old_n + gradient * gradient
        root = sqrt(n)
        z += gradient - (root - sqrt(old_n)) * inverse_alpha * own
        excess = shrunk(0 - z, l1)
        own = select(excess == 0, 0, excess / (l2 + (beta + root) * inverse_alpha))
        scatter_quads(slots, where, (own, z, n, unused))


learn = export(online_learner(_update))
