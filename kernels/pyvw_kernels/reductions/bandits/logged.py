"""What the layers of --cb_force_legacy do with a single line's label."""

import math

from pyvw_kernels.labels.evaluation import linked
from pyvw_kernels.lang.core import f32, inline, routine
from pyvw_kernels.records.actions import LegacyModel, Logged
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.bandits.allowed import allow_logged, find_logged


@routine
def take_label(logged: Logged, ec: Instance) -> None:
    allow_logged(logged.allowed, ec)
    logged.action, logged.count = -1, ec.cost_count
    for at in range(ec.cost_count):
        logged.items[at] = ec.costs[at]
    if find_logged(ec) >= 0:
        own = ec.costs[find_logged(ec)]
        logged.action = int(own.label) - 1
        logged.cost, logged.probability = own.cost, own.probability


@inline
def put_label_back(logged: Logged, ec: Instance) -> None:
    ec.cost_count = logged.count
    for at in range(logged.count):
        ec.costs[at] = logged.items[at]


@inline
def list_allowed(logged: Logged, ec: Instance) -> None:
    """Make the label one for --csoaa, with no costs yet."""
    ec.cost_count = logged.allowed.count
    for at in range(ec.cost_count):
        ec.costs[at].label, ec.costs[at].cost = logged.allowed.actions[at] + 1, f32(math.nan)


@routine
def estimate_costs(model: LegacyModel, logged: Logged, ec: Instance, learns: bool) -> None:
    weight, ec.initial = ec.weight, 0
    for at in range(logged.allowed.count):
        action = logged.allowed.actions[at]
        if learns and action == logged.action:
            ec.label, ec.weight = logged.cost, weight / logged.probability
            stack.learn(model.scorer, ec, model.first + action)
        else:
            stack.predict(model.scorer, ec, model.first + action)
        model.estimates[action] = linked(model.task, ec.prediction)
    ec.weight = weight


@inline
def robust_cost(model: LegacyModel, logged: Logged, action: int) -> float:
    """With estimates of 0, this is inverse propensity scoring."""
    estimate = model.estimates[action]
    if action != logged.action:
        return estimate
    return estimate + (logged.cost - estimate) / logged.probability
