"""Turns the one known cost into a cost for every action of an event."""

import math

from pyvw_kernels.labels.evaluation import linked
from pyvw_kernels.lang.core import f32, inline, routine
from pyvw_kernels.records.bandits import CostModel
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack

_COST_MODEL = 1  # its copy of the weights


@routine
def estimate_costs(model: CostModel, ec: Instance, chosen: int, learns: bool) -> None:
    """As in vw, the actions after the chosen one are estimated after learning from it."""
    ec.initial = 0
    for action in range(ec.line_count):
        line = ec.lines[action]
        stack.select(ec, line)
        if learns and action == chosen:
            ec.label, ec.weight = line.cost, line.weight / line.probability
            stack.learn(model.scorer, ec, _COST_MODEL)
        else:
            stack.predict(model.scorer, ec, _COST_MODEL)
        model.estimates[action] = linked(model.task, ec.prediction)


@inline
def clear_estimates(model: CostModel, ec: Instance) -> None:
    """Doubly robust costs are then those of inverse propensity scoring."""
    for action in range(ec.line_count):
        model.estimates[action] = 0


@inline
def set_robust_costs(
    model: CostModel, ec: Instance, chosen: int, cost: float, probability: float
) -> None:
    """Dudík et al., 2011."""
    for action in range(ec.line_count):
        ec.lines[action].cost = model.estimates[action]
    ec.lines[chosen].cost += (cost - model.estimates[chosen]) / probability


@inline
def restore_label(ec: Instance, chosen: int, cost: float) -> None:
    for action in range(ec.line_count):
        ec.lines[action].cost = cost if action == chosen else f32(math.nan)
