"""The arithmetic of gradient descent, in any mix of vw's three refinements.

Adaptive (Duchi et al., 2011): a feature's step shrinks with its summed squared gradients.
Normalized (Ross et al., 2013): it is measured in the feature's largest value so far.
Invariant: see `losses`.

An update observes every feature, chooses one step for the example, and moves the weights.
`gradient` runs that with features as lanes, and `many_classes` with classes as lanes.
"""

import math

from pyvw_kernels.lang.core import f32, f64, inline
from pyvw_kernels.lang.lanes import exp2, floats, larger, log2
from pyvw_kernels.lang.vectors import Vector, lane_bits, magnitude, select, sqrt
from pyvw_kernels.lessons import Lesson
from pyvw_kernels.losses import invariant_step
from pyvw_kernels.records.learning import Learner, Task

State = tuple[Vector, Vector, Vector]  # the weight, summed squared gradients and largest value

_SMALLEST_VALUE = 1.084202e-19  # whose square is still a normal float


@inline
def is_default(learner: Learner) -> bool:
    return learner.is_adaptive == 1 and learner.is_normalized == 1 and learner.power_t == 0.5


@inline
def observed(
    learner: Learner, state: State, values: Vector, squared_gradient: Vector
) -> tuple[State, Vector, Vector, Vector]:
    """Gives the new state, the step size, and the lanes' shares of the sensitivity and the norm.

    The sensitivity is how far a unit step moves the prediction. The norm is the example's squared
    length, in each feature's own scale. A lane whose value is 0 is left as it was.
    """
    weight, gradients, old_scale = state
    is_real = values != 0
    any_size = larger(magnitude(values), floats(_SMALLEST_VALUE))
    size = select(is_real, any_size, 0)
    square = size * size
    gradients += square * squared_gradient
    inverse_scale = 1 / larger(any_size, old_scale)
    has_grown = (size > old_scale) & (old_scale > 0)
    if lane_bits(has_grown) and learner.is_normalized:
        weight = select(has_grown, weight * _scale_factor(learner, old_scale / any_size), weight)

    if is_default(learner):
        step_size = inverse_scale / sqrt(gradients)
    else:
        step_size = _step_size(learner, gradients, select(is_real, inverse_scale, 1))
    step_size = select(is_real, step_size, 0)
    state = weight, gradients, larger(size, old_scale)
    return state, step_size, square * step_size, square * inverse_scale * inverse_scale


@inline
def choose_step(
    learner: Learner, task: Task, lesson: Lesson, gradient: float, sensitivity: float, norm: float
) -> float:
    weight = lesson.weight
    multiplier = _normalise(learner, lesson.slot, weight, norm) if learner.is_normalized else f32(1)
    rate = learner.rate * weight
    if not learner.is_adaptive:
        rate *= f32(learner.time + weight) ** -learner.power_t
    step = -gradient * rate
    if learner.is_invariant:
        step = invariant_step(
            task.loss, lesson.prediction, lesson.label, gradient, rate, sensitivity * multiplier
        )
    if (learner.l1 > 0 or learner.l2 > 0) and abs(step) > 1e-8:
        step = _penalise(learner, step, gradient)
    step *= multiplier
    return step if math.isfinite(step) else f32(0)


@inline
def moved(weight: Vector, reach: Vector, step: Vector) -> Vector:
    """`reach` is how far a unit step moves the weight. Where there is no step, it may be NaN."""
    return weight + select(step != 0, reach * step, 0)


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
