"""The arithmetic of gradient descent, in any mix of vw's three refinements.

Adaptive (Duchi et al., 2011): a feature's step shrinks with its summed squared gradients.
Normalized (Ross et al., 2013): it is measured in the feature's largest value so far.
Invariant: see `losses`.

An update observes every feature, chooses one step for the example, and moves the weights.
`gd` runs that with features as lanes, and `many_classes` with classes as lanes.
"""

import math

from pyvw_kernels.lang.core import f32, f64, inline
from pyvw_kernels.lang.lanes import exp2, larger, log2
from pyvw_kernels.lang.vectors import Vector, lane_bits, magnitude, select, splat_like, sqrt
from pyvw_kernels.optimizers.losses import invariant_step
from pyvw_kernels.optimizers.updates import Update
from pyvw_kernels.records.learning import Loss
from pyvw_kernels.records.optimizers import Descent

State = tuple[Vector, Vector, Vector]  # the weight, summed squared gradients and largest value

_SMALLEST_VALUE = 1.084202e-19  # whose square is still a normal float


@inline
def is_default(gd: Descent) -> bool:
    return gd.is_adaptive == 1 and gd.is_normalized == 1 and gd.power_t == 0.5


@inline
def observed(
    gd: Descent, state: State, values: Vector, squared_gradient: Vector
) -> tuple[State, Vector, Vector, Vector]:
    """Returns the new state, the step size, and the lanes' shares of the sensitivity and the norm.

    The sensitivity is how far a unit step moves the prediction. The norm is the example's squared
    length, in each feature's own scale. A lane whose value is 0 is left as it was.
    """
    weight, gradients, old_scale = state
    is_real = values != 0
    any_size = larger(magnitude(values), f32(_SMALLEST_VALUE))
    size = select(is_real, any_size, 0)
    square = size * size
    gradients += square * squared_gradient
    inverse_scale = 1 / larger(any_size, old_scale)
    has_grown = (size > old_scale) & (old_scale > 0)
    if lane_bits(has_grown) and gd.is_normalized:
        weight = select(has_grown, weight * _scale_factor(gd, old_scale / any_size), weight)

    if is_default(gd):
        step_size = inverse_scale / sqrt(gradients)
    else:
        step_size = step_sizes(gd, gradients, select(is_real, inverse_scale, 1))
    step_size = select(is_real, step_size, 0)
    state = weight, gradients, larger(size, old_scale)
    return state, step_size, square * step_size, square * inverse_scale * inverse_scale


@inline
def choose_step(
    gd: Descent, loss: Loss, update: Update, gradient: float, sensitivity: float, norm: float
) -> float:
    weight = update.weight
    multiplier = normalize(gd, update.offset, weight, norm) if gd.is_normalized else f32(1)
    rate = gd.rate * weight
    if not gd.is_adaptive:
        rate *= f32(gd.shared.time + weight) ** -gd.power_t
    step = -gradient * rate
    if gd.is_invariant:
        step = invariant_step(
            loss, update.prediction, update.label, gradient, rate, sensitivity * multiplier
        )
    if (gd.l1 > 0 or gd.l2 > 0) and abs(step) > 1e-8:
        step = _penalize(gd, step, gradient)
    step *= multiplier
    return step if math.isfinite(step) else f32(0)


@inline
def moved(weight: Vector, reach: Vector, step: Vector) -> Vector:
    """`reach` is how far a unit step moves the weight. Where there is no step, it may be NaN."""
    return weight + select(step != 0, reach * step, 0)


@inline
def _scale_power(gd: Descent) -> float:
    """How steps and weights depend on a feature's scale."""
    if gd.power_t == 0.5:
        return f32(1 if gd.is_adaptive else 2)
    return f32(2) * (f32(1) - gd.power_t)


@inline
def _scale_factor(gd: Descent, ratio: Vector) -> Vector:
    power = _scale_power(gd)
    if power == 1 or lane_bits(ratio != 1) == 0:  # words, of value 1, are the usual case
        return ratio
    return ratio * ratio if power == 2 else exp2(log2(ratio) * power)


@inline
def step_sizes(gd: Descent, gradients: Vector, inverse_scale: Vector) -> Vector:
    size = _scale_factor(gd, inverse_scale) if gd.is_normalized else splat_like(gradients, 1)
    if not gd.is_adaptive:
        return size
    if gd.power_t == 0.5:
        return size / sqrt(gradients)
    return size * exp2(log2(gradients) * -gd.power_t)


@inline
def normalize(gd: Descent, offset: int, weight: float, norm: float) -> float:
    """The factor that makes steps independent of how many features examples tend to have."""
    normalizer = gd.normalizers[offset]
    normalizer.weighted_norm += f64(weight) * norm
    normalizer.weight += weight
    return normalizing_factor(gd, normalizer.weight, normalizer.weighted_norm)


@inline
def normalizing_factor(gd: Descent, weight: float, weighted_norm: float) -> float:
    ratio, power = f32(weight) / f32(weighted_norm), _scale_power(gd)
    return sqrt(ratio) if power == 1 else ratio ** (power / f32(2))


@inline
def _penalize(gd: Descent, step: float, gradient: float) -> float:
    """Charge both penalties at the rate that this step amounts to."""
    if abs(gradient) > 1e-8:
        rate = -f64(step) / gradient
        gd.shared.contraction *= 1 - gd.l2 * rate
        gd.shared.gravity += gd.l1 * rate
    return step / f32(gd.shared.contraction)
