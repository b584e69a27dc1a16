"""Reduces a bandit with K actions to --csoaa. It leaves the estimated loss in `ec.score`."""

from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.records.actions import CbAlgsState
from pyvw_kernels.records.bandits import DM, IPS
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.bandits.logged import (
    estimate_costs,
    list_allowed,
    put_label_back,
    robust_cost,
    take_label,
)


@export
def predict(cb: CbAlgsState, ec: Instance) -> None:
    logged, label = cb.logged, ec.label
    take_label(logged, ec)
    if cb.cb_type == DM or (cb.cb_type != IPS and logged.action >= 0):
        estimate_costs(cb.model, logged, ec, False)
    if cb.evaluates or cb.cb_type == DM:
        best = _list_estimates(cb, ec)
        ec.prediction = label if cb.evaluates else best + 1
    else:
        list_allowed(logged, ec)
        stack.predict(cb.base, ec, 0)
        put_label_back(logged, ec)
    ec.score = robust_cost(cb.model, logged, int(ec.prediction) - 1)


@inline
def _list_estimates(cb: CbAlgsState, ec: Instance) -> int:
    """Returns the action with the lowest."""
    allowed, estimates = cb.logged.allowed, cb.model.estimates
    ec.count, best = allowed.total, allowed.actions[0]
    for action in range(allowed.total):
        ec.scores[action] = 0
    for at in range(allowed.count):
        action = allowed.actions[at]
        ec.scores[action] = estimates[action]
        best = action if estimates[action] < estimates[best] else best
    return best


@export
def learn(cb: CbAlgsState, ec: Instance) -> None:
    predict(cb, ec)
    prediction = ec.prediction
    update(cb, ec)
    ec.prediction, ec.score = prediction, robust_cost(cb.model, cb.logged, int(prediction) - 1)


@export
def update(cb: CbAlgsState, ec: Instance) -> None:
    logged = cb.logged
    take_label(logged, ec)
    if cb.cb_type != IPS:
        estimate_costs(cb.model, logged, ec, True)
    if cb.cb_type != DM and not cb.evaluates:
        list_allowed(logged, ec)
        for at in range(ec.cost_count):
            ec.costs[at].cost = robust_cost(cb.model, logged, logged.allowed.actions[at])
        weight = ec.weight
        stack.learn(cb.base, ec, 0)
        put_label_back(logged, ec)
        ec.weight = weight
