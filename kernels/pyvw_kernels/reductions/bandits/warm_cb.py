"""Warm-starting a simulated bandit from supervised examples (Zhang et al., 2019).

Each policy weighs the two sources in its own way, and the best so far chooses the actions.
"""

import math

from pyvw_kernels.lang.core import export, f32, inline, routine
from pyvw_kernels.memory import F32, Span
from pyvw_kernels.optimizers.losses import ONE
from pyvw_kernels.records.actions import CIRCULAR_CORRUPTION, UNIFORM_CORRUPTION, WarmCbState
from pyvw_kernels.records.batch import UNLABELLED
from pyvw_kernels.records.stack import Instance, Link
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.bandits.action_lines import make_event, uncount_interactions
from pyvw_kernels.reductions.bandits.simulator import draw_place, predict_class, price_actions
from pyvw_kernels.weights.randomness import draw


@export
def predict(warm: WarmCbState, ec: Instance) -> None:
    _play(warm, ec, False)


@export
def learn(warm: WarmCbState, ec: Instance) -> None:
    _play(warm, ec, True)


@routine
def _play(warm: WarmCbState, ec: Instance, learns: bool) -> None:
    """Only the examples of the interaction phase count toward the loss."""
    allowed, event, progress = warm.copies.allowed, warm.copies.event, warm.progress
    example = ec.batch.examples[ec.block.first + ec.head]
    is_labelled = example.role != UNLABELLED
    is_warm = is_labelled and progress.warm_count < warm.warm_start
    is_over = is_labelled and not is_warm and progress.interaction_count == warm.interaction
    if is_warm and not warm.simulator.has_costs:
        ec.label = _corrupted(warm, ec.label)
    price_actions(warm.simulator, allowed, ec)
    make_event(warm.copies, ec)
    uncount_interactions(warm.copies, ec)
    stack.predict(warm.base, event, _best_policy(warm))
    is_supervised = is_warm and not warm.sim_bandit
    place = 0 if is_supervised or is_over else draw_place(warm.simulator, event)
    chosen, probability = event.actions[place], event.scores[place]
    predict_class(warm.simulator, allowed, event, 0 if is_over else chosen, ec)
    for at in range(allowed.count):
        is_seen = is_supervised or at == chosen
        event.lines[at].cost = allowed.costs[allowed.actions[at]] if is_seen else f32(math.nan)
        event.lines[at].probability = probability
    if is_warm:
        if learns:
            _learn_policies(
                warm.supervised if is_supervised else warm.base, event, warm.warm_weights
            )
        progress.warm_count += 1
    elif is_labelled and not is_over:
        _interact(warm, ec, chosen, learns)
    if is_warm or is_over:
        example.weight = 0


@inline
def _interact(warm: WarmCbState, ec: Instance, chosen: int, learns: bool) -> None:
    event, progress = warm.copies.event, warm.progress
    for policy in range(len(progress.costs)):
        stack.predict(warm.base, event, policy)
        if event.actions[0] == chosen:
            progress.costs[policy] += event.lines[chosen].cost / event.lines[chosen].probability
    if learns:
        _learn_policies(warm.base, event, warm.interaction_weights)
    stack.predict(warm.base, event, _best_policy(warm))
    progress.variance_sum += ONE / ec.scores[warm.copies.allowed.actions[event.actions[0]]]
    progress.interaction_count += 1


@routine
def _learn_policies(learner: Link, event: Instance, weights: Span[F32]) -> None:
    weight = event.lines[0].weight
    for policy in range(len(weights)):
        for at in range(event.line_count):
            event.lines[at].weight = weight * weights[policy]
        stack.update(learner, event, policy)
    for at in range(event.line_count):
        event.lines[at].weight = weight


@inline
def _best_policy(warm: WarmCbState) -> int:
    costs, best = warm.progress.costs, 0
    for policy in range(len(costs)):
        best = policy if costs[policy] < costs[best] else best
    return best


@inline
def _corrupted(warm: WarmCbState, label: float) -> float:
    count, first = warm.copies.allowed.total, warm.simulator.task.first_class
    if not draw(warm.shared) < warm.corruption_chance:
        return label
    if warm.corruption == UNIFORM_CORRUPTION:
        return f32(max(math.ceil(draw(warm.shared) * f32(count)) - 1, 0) + first)
    if warm.corruption == CIRCULAR_CORRUPTION:
        return f32((int(label) - first + 1) % count + first)
    return f32(warm.overwrite_label)
