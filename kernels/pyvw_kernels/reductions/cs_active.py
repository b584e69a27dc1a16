"""Simulates cost-overlapped active learning (Krishnamurthy et al., 2017).

A class's cost is asked for only while its plausible range is wide, and overlaps the best class's.
"""

import math

from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.lang.vectors import sqrt
from pyvw_kernels.records.ensembles import CsActiveState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.members import learn_member, margin_of, score_all
from pyvw_kernels.reductions.reach import reach


@export
def predict(state: CsActiveState, ec: Instance) -> None:
    best, first = -1, state.task.first_class
    score_all(state.base, state.classes, ec)
    for at in range(ec.cost_count or state.task.classes):
        problem = int(ec.costs[at].label) - first if ec.cost_count else at
        if 0 <= problem < state.task.classes:
            best = _keep_score(state, ec, problem, best)
    if best < 0:
        _keep_score(state, ec, 0, best)


@export
def learn(state: CsActiveState, ec: Instance) -> None:
    history, bounds, first = state.history, state.bounds, state.task.first_class
    history.rounds, ec.weight, ec.initial = history.rounds + 1, 1, 0
    span = bounds.highest - bounds.lowest
    slack = state.mellowness * math.log(f32(state.task.classes * max(history.rounds - 1, 1)))
    ceiling = f32(math.inf)
    score_all(state.base, state.classes, ec)
    for at in range(ec.cost_count):
        _find_range(state, ec, at, slack * span * span)
        ceiling = min(ceiling, state.ranges[at].highest)
    contenders, best = 0, -1
    for at in range(ec.cost_count):
        contenders += state.ranges[at].lowest <= ceiling
    narrow = state.range_factor * span / sqrt(f32(history.rounds))
    for at in range(ec.cost_count):
        own, problem = state.ranges[at], int(ec.costs[at].label) - first
        is_wide = own.highest - own.lowest > narrow or math.isinf(own.highest)
        matters = not state.uses_domination or (contenders > 1 and own.lowest <= ceiling)
        ec.label = ec.costs[at].cost
        if is_wide and matters and not math.isnan(ec.label):
            history.queries += 1
            learn_member(state.base, state.classes, ec, problem, ec.weight)
        best = _keep_score(state, ec, problem, best)


@inline
def _keep_score(state: CsActiveState, ec: Instance, problem: int, best: int) -> int:
    """Returns the cheaper of the two."""
    for other in range(state.task.classes if best < 0 else 0):
        ec.scores[other] = 0
    ec.scores[problem] = ec.score = state.classes.targets.scores[problem]
    if best < 0 or ec.score < ec.scores[best] or (ec.score == ec.scores[best] and problem < best):
        best = problem
    ec.count, ec.prediction = state.task.classes, best + state.task.first_class
    return best


@inline
def _find_range(state: CsActiveState, ec: Instance, at: int, slack: float) -> None:
    """The costs that models nearly as good would predict. Without a bound, its top is infinite."""
    own, bounds = state.ranges[at], state.bounds
    problem, ec.label = int(ec.costs[at].label) - state.task.first_class, 0
    cost = ec.prediction = margin_of(state.classes, ec, problem)
    sensitivity = stack.sensitivity(state.base, ec, problem)
    own.lowest, own.highest = bounds.lowest, math.inf
    if state.history.rounds > 1 and math.isfinite(sensitivity):
        rise = reach(bounds.highest - cost, sensitivity, slack)
        fall = reach(cost - bounds.lowest, sensitivity, slack)
        own.lowest, own.highest = max(cost - fall, bounds.lowest), min(cost + rise, bounds.highest)
