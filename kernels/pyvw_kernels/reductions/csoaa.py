"""Cost-sensitive one against all: each class regresses on its cost, and the cheapest wins."""

import math

from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.records.reductions import ClassesState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack


@export
def predict(csoaa: ClassesState, ec: Instance) -> None:
    _clear_scores(csoaa, ec)
    _list_targets(csoaa, ec, False, True)
    if csoaa.targets.count == 0:
        for problem in range(csoaa.targets.problems):
            stack.add_target(csoaa.targets, problem, f32(0))
    stack.predict_targets(csoaa.base, ec, csoaa.targets)
    _choose_class(csoaa, ec, -1)


@export
def learn(csoaa: ClassesState, ec: Instance) -> None:
    """A class that is listed without a cost is only scored."""
    ec.weight = 1
    _clear_scores(csoaa, ec)
    _list_targets(csoaa, ec, False, False)
    best = -1
    if csoaa.targets.count:
        stack.predict_targets(csoaa.base, ec, csoaa.targets)
        best = _choose_class(csoaa, ec, best)
    _list_targets(csoaa, ec, True, False)
    stack.multilearn(csoaa.base, ec, csoaa.targets)
    _choose_class(csoaa, ec, best)


@inline
def _clear_scores(csoaa: ClassesState, ec: Instance) -> None:
    for problem in range(csoaa.targets.problems):
        ec.scores[problem] = 0


@inline
def _list_targets(csoaa: ClassesState, ec: Instance, have_costs: bool, takes_all: bool) -> None:
    targets = csoaa.targets
    targets.count, ec.initial = 0, 0
    for at in range(ec.cost_count):
        problem, cost = int(ec.costs[at].label) - csoaa.task.first_class, ec.costs[at].cost
        if 0 <= problem < targets.problems and (takes_all or have_costs != math.isnan(cost)):
            stack.add_target(targets, problem, cost)


@inline
def _choose_class(csoaa: ClassesState, ec: Instance, best: int) -> int:
    """Keep the targets' scores, and return the cheapest of them and `best`."""
    for at in range(csoaa.targets.count):
        problem, score = csoaa.targets.items[at].problem, csoaa.targets.items[at].score
        ec.scores[problem] = score
        if best < 0 or score < ec.scores[best] or (score == ec.scores[best] and problem < best):
            best = problem
    ec.count, ec.prediction = csoaa.targets.problems, max(best, 0) + csoaa.task.first_class
    ec.score = ec.scores[max(best, 0)]
    return best
