"""Gradient descent, in any mix of vw's three refinements.

Adaptive (Duchi et al., 2011): a feature's step shrinks with its summed squared gradients.
Normalized (Ross et al., 2013): it is measured in the feature's largest value so far.
Invariant: see `losses`.

A slot holds the weight, the summed squared gradients, the largest value and, as scratch, where
the feature last stood in its example.
"""

import math

from pyvw_kernels.lang.core import export, f32, f64, inline, onward
from pyvw_kernels.lang.lanes import (
    LANES,
    as_floats,
    exp2,
    floats,
    gather_quads,
    lane_numbers,
    larger,
    load_floats,
    log2,
    places,
    scatter_quads,
)
from pyvw_kernels.lang.vectors import (
    Vector,
    lane_bits,
    loader,
    magnitude,
    select,
    sqrt,
    store,
    total,
)
from pyvw_kernels.learning import online_learner
from pyvw_kernels.losses import invariant_step, slope
from pyvw_kernels.memory import U32
from pyvw_kernels.records.learning import Learner, Task
from pyvw_kernels.records.table import Block, Table
from pyvw_kernels.scoring import prefetch_half

_SLOT_SIZE = 4
_SMALLEST_VALUE = 1.084202e-19  # whose square is still a normal float
_POSITION_BIAS = 0x3F800000  # a small integer, read as a float, would be a slow denormal
_load_position = loader(U32, 1)


@inline
def update(
    learner: Learner,
    task: Task,
    table: Table,
    block: Block,
    index: int,
    slot: int,
    prediction: float,
    label: float,
    weight: float,
) -> None:
    gradient = slope(task.loss, prediction, label)
    squared_gradient = weight * (gradient * gradient)
    if squared_gradient == 0:
        return
    start, stop, offset = block.starts[index], block.starts[index + 1], slot * _SLOT_SIZE
    sensitivity, norm = _observe(learner, table, block, start, stop, offset, squared_gradient)
    multiplier = _normalise(learner, slot, weight, norm) if learner.is_normalized else f32(1)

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
    step *= multiplier
    if step == 0 or not math.isfinite(step):
        return

    # A feature that occurs twice takes both steps at the size that its last occurrence left.
    weights, sizes, row_size = onward(table.weights, offset), learner.step_sizes, table.row_size
    for group in range(start, stop, LANES):
        where = places(block.rows, group, row_size, 0)
        if table.width == 1:
            prefetch_half(table, block, group + LANES // 2 + stop - start)
        for lane in range(LANES):
            size = sizes[_load_position(weights, where[lane] + 3) - _POSITION_BIAS]
            weights[where[lane]] += step * (block.values[group + lane] * size)


@inline
def _observe(
    learner: Learner,
    table: Table,
    block: Block,
    start: int,
    stop: int,
    offset: int,
    squared_gradient: float,
) -> tuple[float, float]:
    """Update the features' statistics and set their step sizes.

    Gives how far a unit step moves the prediction, and the example's normalised squared length.
    """
    weights, rows, row_size = onward(table.weights, offset), block.rows, table.row_size
    is_default = learner.is_adaptive != 0 and learner.is_normalized != 0 and learner.power_t == 0.5
    sensitivity, norm = floats(0), floats(0)
    for at in range(start, stop, LANES):
        size = magnitude(load_floats(block.values, at))
        is_real = size > 0
        size = larger(size, floats(_SMALLEST_VALUE))
        square = select(is_real, size, 0) * size
        where = places(rows, at, row_size, 0)
        if table.width == 1:
            prefetch_half(table, block, at + stop - start)
        weight, gradients, old_scale, _ = gather_quads(weights, where)
        gradients += square * squared_gradient
        scale = larger(size, old_scale)
        has_grown = (size > old_scale) & (old_scale > 0)
        if lane_bits(has_grown) and learner.is_normalized:
            weight = select(has_grown, weight * _scale_factor(learner, old_scale / scale), weight)
        position = as_floats(lane_numbers() + (at - start + _POSITION_BIAS))
        scatter_quads(weights, where, (weight, gradients, scale, position))

        inverse_scale = 1 / scale
        if is_default:
            step_size = inverse_scale / sqrt(gradients)
        else:
            step_size = _step_size(learner, gradients, select(is_real, inverse_scale, 1))
        step_size = select(is_real, step_size, 0)
        store(learner.step_sizes, at - start, step_size)
        sensitivity += square * step_size
        norm += square * inverse_scale * inverse_scale
    return total(sensitivity), total(norm)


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
