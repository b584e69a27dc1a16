"""Gradient descent on only the weights that a mask allows."""

from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.learning import online_learner
from pyvw_kernels.lessons import Lesson
from pyvw_kernels.records.learning import Learner, Task
from pyvw_kernels.rules.inner import descend, padding_row


@inline
def _update(learner: Learner, task: Task, lesson: Lesson) -> None:
    mask, allowed = learner.inner[0].mask, learner.inner[0].example[0]
    table, block, index, slot, prediction, label, weight = lesson
    start, stop = block.starts[index], block.starts[index + 1]
    padding = padding_row(table)
    for at in range(start, stop):
        is_allowed = mask[block.rows[at] * table.width + slot]
        allowed.rows[at - start] = block.rows[at] if is_allowed else padding
        allowed.values[at - start] = block.values[at] * is_allowed
    allowed.starts[1] = stop - start
    descend(learner, task, Lesson(table, allowed, 0, slot, prediction, label, weight))


learn = export(online_learner(_update))
