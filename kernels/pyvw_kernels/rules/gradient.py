"""Gradient descent, in any mix of vw's three refinements.

Adaptive (Duchi et al., 2011): a feature's step shrinks with its summed squared gradients.
Normalized (Ross et al., 2013): it is measured in the feature's largest value so far.
Invariant: see `losses`.

A slot holds the weight, the summed squared gradients and the largest value. Its last float sums
the feature's values within one example, and is zero between examples.
"""

import math

from pyvw_kernels.lang.core import export, f32, f64, inline
from pyvw_kernels.lang.lanes import (
    LANES,
    exp2,
    floats,
    gather_quads,
    larger,
    load_quads,
    log2,
    scatter_quads,
    store_quads,
)
from pyvw_kernels.lang.vectors import (
    Vector,
    lane_bits,
    magnitude,
    select,
    sqrt,
    total,
)
from pyvw_kernels.learning import online_learner
from pyvw_kernels.lessons import Lesson, class_slots, group_places, group_values, groups
from pyvw_kernels.losses import invariant_step, slope
from pyvw_kernels.records.learning import Learner, Task
from pyvw_kernels.scoring import fetch_ahead

_SMALLEST_VALUE = 1.084202e-19  # whose square is still a normal float
_KEPT = 4  # floats of scratch for each feature


@inline
def update(learner: Learner, task: Task, lesson: Lesson) -> None:
    prediction, label, weight = lesson.prediction, lesson.label, lesson.weight
    gradient = slope(task.loss, prediction, label)
    squared_gradient = weight * (gradient * gradient)
    if squared_gradient == 0:
        return
    sensitivity, norm = _observe(learner, lesson, squared_gradient)
    multiplier = _normalise(learner, lesson.slot, weight, norm) if learner.is_normalized else f32(1)

    rate = learner.rate * weight
    if not learner.is_adaptive:
        rate *= f32(learner.time + weight) ** -learner.power_t
    step = -gradient * rate
    if learner.is_invariant:
        step = invariant_step(
            task.loss, prediction, label, gradient, rate, sensitivity * multiplier
        )
    if (learner.l1 > 0 or learner.l2 > 0) and abs(step) > 1e-8:
        step = _penalise(learner, step, gradient)
    _move(learner, lesson, step * multiplier)


@inline
def _observe(learner: Learner, lesson: Lesson, squared_gradient: float) -> tuple[float, float]:
    """Update the features' statistics, and note how far a unit step moves each weight.

    Gives how far it moves the prediction, and the example's normalised squared length.
    """
    slots, kept = class_slots(lesson), 0
    is_default = learner.is_adaptive != 0 and learner.is_normalized != 0 and learner.power_t == 0.5
    sensitivity, norm = floats(0), floats(0)
    for group in groups(lesson):
        fetch_ahead(lesson.table, lesson.block, 4)
        where, values = group_places(lesson, group), group_values(lesson, group)
        is_real = values != 0
        size = larger(magnitude(values), floats(_SMALLEST_VALUE))
        square = select(is_real, size, 0) * size
        weight, gradients, old_scale, summed = gather_quads(slots, where)
        gradients += square * squared_gradient
        summed += values
        scale = larger(size, old_scale)
        has_grown = (size > old_scale) & (old_scale > 0)
        if lane_bits(has_grown) and learner.is_normalized:
            weight = select(has_grown, weight * _scale_factor(learner, old_scale / scale), weight)
        scatter_quads(slots, where, (weight, gradients, scale, summed))

        inverse_scale = 1 / scale
        if is_default:
            step_size = inverse_scale / sqrt(gradients)
        else:
            step_size = _step_size(learner, gradients, select(is_real, inverse_scale, 1))
        step_size = select(is_real, step_size, 0)
        store_quads(learner.scratch, kept, (weight, gradients, scale, summed * step_size))
        kept += _KEPT * LANES
        sensitivity += square * step_size
        norm += square * inverse_scale * inverse_scale
    return total(sensitivity), total(norm)


@inline
def _move(learner: Learner, lesson: Lesson, step: float) -> None:
    """A repeated feature's last occurrence is written last. As in vw, it sizes all their steps."""
    slots, kept = class_slots(lesson), 0
    moves = floats(step if math.isfinite(step) else f32(0)) != 0
    for group in groups(lesson):
        fetch_ahead(lesson.table, lesson.block, 2)
        weight, gradients, scale, reach = load_quads(learner.scratch, kept)
        weight += select(moves, reach * step, 0)
        scatter_quads(slots, group_places(lesson, group), (weight, gradients, scale, floats(0)))
        kept += _KEPT * LANES


@inline
def _scale_power(learner: Learner) -> float:
    """How steps and weights depend on a feature's scale."""
    if learner.power_t == 0.5:
        return f32(1 if learner.is_adaptive else 2)
    return f32(2) * (f32(1) - learner.power_t)


@inline
def _scale_factor(learner: Learner, ratio: Vector) -> Vector:
    power = _scale_power(learner)
    if power == 1 or lane_bits(ratio != 1) == 0:  # words, of value 1, are the usual case
        return ratio
    return ratio * ratio if power == 2 else exp2(log2(ratio) * power)


@inline
def _step_size(learner: Learner, gradients: Vector, inverse_scale: Vector) -> Vector:
    size = _scale_factor(learner, inverse_scale) if learner.is_normalized else floats(1)
    if not learner.is_adaptive:
        return size
    if learner.power_t == 0.5:
        return size / sqrt(gradients)
    return size * exp2(log2(gradients) * -learner.power_t)


@inline
def _normalise(learner: Learner, slot: int, weight: float, norm: float) -> float:
    """The factor that makes steps independent of how many features examples tend to have."""
    normaliser = learner.normalisers[slot]
    normaliser.weighted_norm += f64(weight) * norm
    normaliser.weight += weight
    ratio, power = f32(normaliser.weight) / f32(normaliser.weighted_norm), _scale_power(learner)
    return sqrt(ratio) if power == 1 else ratio ** (power / f32(2))


@inline
def _penalise(learner: Learner, step: float, gradient: float) -> float:
    """Charge both penalties at the rate that this step amounts to."""
    if abs(gradient) > 1e-8:
        rate = -f64(step) / gradient
        learner.contraction *= 1 - learner.l2 * rate
        learner.gravity += learner.l1 * rate
    return step / f32(learner.contraction)


learn = export(online_learner(update))
