"""Bounds on each action's cost, from the regressors that fit the log nearly as well as the best.

Foster et al., 2018. An online learner's sensitivity stands in for fitting them.
"""

import math

from pyvw_kernels.lang.core import f32, inline, routine
from pyvw_kernels.optimizers.losses import ONE
from pyvw_kernels.records.batch import UNLABELLED
from pyvw_kernels.records.exploration import ConfidenceState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.bandits.exploration import chosen_action
from pyvw_kernels.reductions.reach import reach


@routine
def bound_costs(state: ConfidenceState, ec: Instance, needs_upper: bool) -> float:
    """Set `lower_bounds` from the ranking. Returns the lowest upper bound, if that is needed."""
    low, high, lowest_upper = state.min_cost, state.max_cost, state.max_cost
    slack = state.mellowness * math.log(f32(ec.count * state.counter[0])) * (high - low) ** 2
    for at in range(ec.count):
        action, score = ec.actions[at], ec.scores[at]
        stack.select(ec, ec.lines[action])
        ec.weight, ec.prediction = ec.lines[action].weight, score
        lower = low if score < low else score - _reach(state, ec, low - ONE, slack)
        state.lower_bounds[action] = min(lower, high) if lower > low else low
        if needs_upper and score <= high:
            upper = score + _reach(state, ec, high + ONE, slack)
            lowest_upper = max(upper, low) if upper < lowest_upper else lowest_upper
    example = ec.batch.examples[ec.block.first + ec.head]
    if state.is_testing and example.role != UNLABELLED:  # vw's clock runs under -t too
        state.shared.time += example.weight
    return lowest_upper


@inline
def _reach(state: ConfidenceState, ec: Instance, label: float, slack: float) -> float:
    """How far the prediction can move toward the label, at a price of `slack` in loss."""
    ec.label, gap = label, abs(ec.prediction - label)
    rate = stack.sensitivity(state.base, ec, 0)
    return reach(gap, rate, slack) if math.isfinite(rate) else f32(math.inf)


@inline
def regress(state: ConfidenceState, ec: Instance) -> None:
    """Learn without an importance weight, except, as in vw, from the last action."""
    chosen = chosen_action(ec)
    line = ec.lines[chosen]
    probability = line.probability
    line.probability = ONE if chosen < ec.line_count - 1 else probability
    stack.update(state.base, ec, 0)
    line.probability = probability
    state.counter[0] += 1
