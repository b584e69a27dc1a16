"""One against all: each class learns to score +1 on its own examples, and -1 on the rest."""

import math

from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.records.reductions import ClassesState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack


@export
def predict(oaa: ClassesState, ec: Instance) -> None:
    stack.multipredict(oaa.base, ec, oaa.targets)
    choose_class(oaa, ec)


@export
def learn(oaa: ClassesState, ec: Instance) -> None:
    targets, right = oaa.targets, int(ec.label) - oaa.task.first_class
    targets.count = 0
    if oaa.scores_while_learning and ec.weight > 0:
        for problem in range(targets.problems):
            stack.add_target(targets, problem, f32(1 if problem == right else -1))
        stack.multilearn(oaa.base, ec, targets)
        for problem in range(targets.problems):
            targets.scores[problem] = targets.items[problem].score
        choose_class(oaa, ec)
        return
    predict(oaa, ec)
    for problem in range(targets.problems):
        target = stack.add_target(targets, problem, f32(1 if problem == right else -1))
        target.prediction = stack.in_range(ec, targets.scores[problem])
    update_classes(oaa, ec)


@inline
def choose_class(oaa: ClassesState, ec: Instance) -> None:
    best, best_score, ec.count = 0, f32(-math.inf), oaa.targets.problems
    for problem in range(ec.count):
        ec.scores[problem] = oaa.targets.scores[problem]
        score = stack.in_range(ec, ec.scores[problem])
        best, best_score = problem if score > best_score else best, max(score, best_score)
    ec.prediction = best + oaa.task.first_class


@inline
def update_classes(oaa: ClassesState, ec: Instance) -> None:
    """Update toward the targets, and leave the prediction as it was made."""
    made = ec.prediction, ec.lowest, ec.highest
    if ec.weight > 0:
        stack.multiupdate(oaa.base, ec, oaa.targets)
    ec.prediction, ec.lowest, ec.highest = made
    ec.count = oaa.targets.problems
