"""Softmax logistic regression.

The slope of its loss in a class's score is that of the logistic loss at the class's log-odds,
so gradient descent serves as it is.
"""

from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.learning import online_learner
from pyvw_kernels.lessons import Lesson
from pyvw_kernels.records.learning import Learner, Task
from pyvw_kernels.rules.gradient import update as descend
from pyvw_kernels.statistics.softmax import score_softly

_SETTLED = 9.2  # a margin that leaves a slope of 1e-4, as most classes of most examples have


@inline
def _update(learner: Learner, task: Task, lesson: Lesson) -> None:
    if lesson.prediction * lesson.label < _SETTLED:
        descend(learner, task, lesson)


learn = export(online_learner(_update, score_softly))
