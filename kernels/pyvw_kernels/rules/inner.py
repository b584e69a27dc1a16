"""Gradient descent on an example that a learner has made up, whose features are table cells."""

from pyvw_kernels.lang.core import f32, inline, routine
from pyvw_kernels.lessons import Lesson
from pyvw_kernels.records.learning import Learner, Task
from pyvw_kernels.records.table import Table
from pyvw_kernels.rules.gradient import update
from pyvw_kernels.scoring import score


@routine
def descend(learner: Learner, task: Task, lesson: Lesson) -> None:
    """The update as a call, so that its many uses compile once."""
    update(learner, task, lesson)


@inline
def descend_on_cells(
    learner: Learner, task: Task, slot: int, prediction: float, label: float, weight: float
) -> None:
    """Learn from the inner example, under this slot's normaliser."""
    inner = learner.inner[0]
    _swap_normalisers(learner, slot)
    lesson = Lesson(inner.cells[0], inner.example[0], 0, 0, prediction, label, weight)
    descend(learner, task, lesson)
    _swap_normalisers(learner, slot)


@inline
def score_cells(learner: Learner, initial: float) -> float:
    inner = learner.inner[0]
    score(learner, inner.cells[0], inner.example[0], 0, f32(initial))
    return inner.example[0].scores[0]


@inline
def padding_row(table: Table) -> int:
    """A place in the table that no feature has."""
    return 0 if len(table.directory) else table.row_count


@inline
def _swap_normalisers(learner: Learner, slot: int) -> None:
    first, other = learner.normalisers[0], learner.normalisers[slot]
    first.weighted_norm, other.weighted_norm = other.weighted_norm, first.weighted_norm
    first.weight, other.weight = other.weight, first.weight
