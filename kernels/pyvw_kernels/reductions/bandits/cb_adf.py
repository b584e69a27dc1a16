"""Reduces a bandit with action-dependent features to cost-sensitive learning.

Bietti et al., 2021, compare the ways to do so.
"""

import math

from pyvw_kernels.lang.core import export, f32, inline, onward
from pyvw_kernels.optimizers.losses import ONE, ZERO
from pyvw_kernels.records.bandits import DM, DR, MTR, SM, CbAdfState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.action_scores import sort_pairs
from pyvw_kernels.reductions.bandits.costs import (
    clear_estimates,
    estimate_costs,
    restore_label,
    set_robust_costs,
)
from pyvw_kernels.reductions.bandits.exploration import chosen_action

_MAX_SM_TARGET, _MIN_SM_WEIGHT = 100.0, 1e-15


@export
def predict(cb: CbAdfState, ec: Instance) -> None:
    for action in range(ec.line_count):
        ec.lines[action].label = action
    stack.predict(cb.base, ec, 0)
    ec.score = 0


@export
def learn(cb: CbAdfState, ec: Instance) -> None:
    predict(cb, ec)
    update(cb, ec)


@export
def update(cb: CbAdfState, ec: Instance) -> None:
    """Leaves in `ec.score` the cost model's estimate for the prediction's first action."""
    chosen, estimate = chosen_action(ec), ZERO
    cost, probability = ec.lines[chosen].cost, max(ec.lines[chosen].probability, cb.clip_p)
    if cb.cb_type == MTR:
        _regress(cb, ec, chosen, probability)
    elif cb.cb_type == SM:
        _follow_softmax(cb, ec, chosen)
    else:
        if cb.cb_type == DR:
            estimate_costs(cb.model, ec, chosen, True)
            estimate = cb.model.estimates[ec.actions[0]] if ec.count else ZERO
        else:
            clear_estimates(cb.model, ec)
        set_robust_costs(cb.model, ec, chosen, cost, ONE if cb.cb_type == DM else probability)
        stack.learn(cb.base, ec, 0)
    restore_label(ec, chosen, cost)
    ec.score = estimate


@inline
def _regress(cb: CbAdfState, ec: Instance, chosen: int, probability: float) -> None:
    """Importance-weighted regression: the base sees an event of only the chosen line."""
    counts, first, line = cb.counts[ec.offset // cb.step], ec.lines[0], ec.lines[chosen]
    counts.events += 1
    counts.actions += ec.line_count
    index, weight, count = first.index, first.weight, ec.line_count
    factor = ONE / probability * (f32(counts.events) / f32(counts.actions))
    first.index, first.cost, first.weight = line.index, line.cost, line.weight * factor
    ec.line_count = 1
    stack.learn(cb.base, ec, 0)
    first.index, first.weight, ec.line_count = index, weight, count


@inline
def _follow_softmax(cb: CbAdfState, ec: Instance, chosen: int) -> None:
    """A gradient step on the expected cost of a softmax policy."""
    count, lines, ranked, total = ec.line_count, ec.lines, cb.ranked, ZERO
    scores, weights = cb.model.estimates, onward(cb.model.estimates, count)
    ec.initial = 0
    stack.predict_lines(cb.model.scorer, ec)
    for action in range(count):
        scores[action], ranked[action] = lines[action].score, action
    sort_pairs(scores, ranked, count)
    for rank in range(count):
        total += math.exp(scores[0] - scores[rank])
    observed = lines[chosen]
    sign = -ONE if observed.cost < 0 else ONE
    scale = abs(observed.cost) / observed.probability * math.exp(scores[0] - observed.score) / total
    for action in range(count):
        line, chance = lines[action], math.exp(scores[0] - lines[action].score) / total
        weights[action] = line.weight
        line.weight *= scale * (ONE - chance if action == chosen else chance)
        line.weight *= line.weight > _MIN_SM_WEIGHT
        # As in vw, the targets are dealt out in the order of the ranking.
        target = scores[action] + (sign if ranked[action] == chosen else -sign)
        line.cost = min(max(target, f32(-_MAX_SM_TARGET)), f32(_MAX_SM_TARGET))
    stack.learn(cb.base, ec, 0)
    for action in range(count):
        lines[action].weight = weights[action]
