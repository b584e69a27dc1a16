"""Plays the world for a bandit: a supervised label tells what the action drawn costs."""

import math

from pyvw_kernels.lang.core import f32, inline, routine
from pyvw_kernels.records.actions import Allowed, Simulator
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions.bandits.allowed import allow_all, allow_listed
from pyvw_kernels.reductions.bandits.distributions import sample


@routine
def price_actions(simulator: Simulator, allowed: Allowed, ec: Instance) -> None:
    """A class that is listed without a cost is taken to be as bad as the worst."""
    first = simulator.task.first_class
    if not simulator.has_costs:
        allow_all(allowed)
        for action in range(allowed.total):
            allowed.costs[action] = (
                simulator.loss0 if action + first == ec.label else simulator.loss1
            )
        return
    allow_listed(allowed, ec, first)
    worst = f32(-math.inf)
    for at in range(ec.cost_count):
        worst = ec.costs[at].cost if ec.costs[at].cost > worst else worst
    for action in range(allowed.total):
        cost = allowed.costs[action]
        allowed.costs[action] = scaled(simulator, worst if math.isnan(cost) else cost)


@inline
def scaled(simulator: Simulator, cost: float) -> float:
    return simulator.loss0 + (simulator.loss1 - simulator.loss0) * cost


@inline
def draw_place(simulator: Simulator, ec: Instance) -> int:
    simulator.seed[0] += 1
    return sample(ec, simulator.seed[0] - 1)


@inline
def predict_class(
    simulator: Simulator, allowed: Allowed, event: Instance, line: int, ec: Instance
) -> None:
    """The class of the event's line. Each class's score is its probability."""
    ec.count, ec.prediction = allowed.total, allowed.actions[line] + simulator.task.first_class
    for action in range(allowed.total):
        ec.scores[action] = 0
    for at in range(event.count):
        ec.scores[allowed.actions[event.actions[at]]] = event.scores[at]
