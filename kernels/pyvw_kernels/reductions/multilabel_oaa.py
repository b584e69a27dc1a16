"""Each class learns by itself whether an example has it."""

import math

from pyvw_kernels.lang.core import export, f32
from pyvw_kernels.records.reductions import ClassesState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack


@export
def predict(oaa: ClassesState, ec: Instance) -> None:
    stack.multipredict(oaa.base, ec, oaa.targets)
    ec.count = oaa.targets.problems
    for problem in range(ec.count):
        ec.scores[problem] = oaa.targets.scores[problem]


@export
def learn(oaa: ClassesState, ec: Instance) -> None:
    targets = oaa.targets
    targets.count = 0
    for problem in range(targets.problems):
        stack.add_target(targets, problem, f32(-1))
    for at in range(ec.cost_count):
        targets.items[int(ec.costs[at].label) - oaa.task.first_class].label = 1
    stack.multilearn(oaa.base, ec, targets)
    ec.count = targets.problems
    for problem in range(ec.count):
        target = targets.items[problem]
        ec.scores[problem] = target.score if math.isnan(target.score) else target.prediction
