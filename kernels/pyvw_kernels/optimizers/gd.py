"""Gradient descent for one copy of the weights, with eight features as the lanes of a vector.

A slot holds the weight, the summed squared gradients and the largest value. Its last float sums
the feature's values within one example, and is zero between examples.
"""

from pyvw_kernels.lang.core import export, inline, routine
from pyvw_kernels.lang.lanes import (
    LANES,
    floats,
    gather_quads,
    load_quads,
    scatter_quads,
    store_quads,
)
from pyvw_kernels.lang.vectors import total
from pyvw_kernels.optimizers.descent import choose_step, is_default, moved, observed
from pyvw_kernels.optimizers.linear import clipped, fetch_ahead, is_usual, predict, score_line
from pyvw_kernels.optimizers.losses import first_derivative
from pyvw_kernels.optimizers.updates import (
    Update,
    group_places,
    group_values,
    groups,
    slots_of,
    update_of,
)
from pyvw_kernels.records.learning import Loss
from pyvw_kernels.records.optimizers import Descent
from pyvw_kernels.records.stack import Instance

_KEPT = 4 * LANES  # floats of scratch for each group


@export
def learn(gd: Descent, ec: Instance) -> None:
    if is_default(gd) and is_usual(gd.shared, ec.table):
        ec.score = score_line(
            gd.shared, ec.table, ec.block, ec.line, ec.offset - ec.origin, ec.initial
        )
        ec.prediction = clipped(ec.score, ec.lowest, ec.highest)
        descend(gd, ec.loss, update_of(ec))
    else:
        predict(gd.shared, ec)
        _descend_apart(gd, ec.loss, update_of(ec))


@export
def update(gd: Descent, ec: Instance) -> None:
    _descend_apart(gd, ec.loss, update_of(ec))


@routine
def _descend_apart(gd: Descent, loss: Loss, update: Update) -> None:
    if is_default(gd):  # a copy of the loops, in which the compiler knows the settings
        descend(gd, loss, update)
    else:
        descend(gd, loss, update)


@inline
def descend(gd: Descent, loss: Loss, update: Update) -> None:
    gradient = first_derivative(loss, update.prediction, update.label)
    squared_gradient = update.weight * (gradient * gradient)
    if squared_gradient != 0:
        sensitivity, norm = observe(gd, update, squared_gradient)
        move(gd, update, choose_step(gd, loss, update, gradient, sensitivity, norm))


@inline
def observe(gd: Descent, update: Update, squared_gradient: float) -> tuple[float, float]:
    """Update the slots' state, and keep a copy for `move`. Returns the sensitivity and norm."""
    slots, kept, sensitivities, norms = slots_of(update), 0, floats(0), floats(0)
    for group in groups(update):
        fetch_ahead(update.table, update.block, 4)
        where, values = group_places(update, group), group_values(update, group)
        weight, gradients, scale, summed = gather_quads(slots, where)
        (weight, gradients, scale), step_size, sensitivity, norm = observed(
            gd, (weight, gradients, scale), values, floats(squared_gradient)
        )
        if gd.is_hogwild:  # another thread would count this example's values as its own
            scatter_quads(slots, where, (weight, gradients, scale, summed))
            summed = values
        else:
            summed += values
            scatter_quads(slots, where, (weight, gradients, scale, summed))
        store_quads(gd.scratch, kept, (weight, gradients, scale, summed * step_size))
        kept += _KEPT
        sensitivities += sensitivity
        norms += norm
    return total(sensitivities), total(norms)


@inline
def move(gd: Descent, update: Update, step: float) -> None:
    """A repeated feature's last occurrence is written last. As in vw, it sizes all their steps."""
    slots, kept = slots_of(update), 0
    for group in groups(update):
        fetch_ahead(update.table, update.block, 2)
        weight, gradients, scale, reach = load_quads(gd.scratch, kept)
        if gd.is_hogwild:  # keep what other threads have learned since
            weight, gradients, scale, _ = gather_quads(slots, group_places(update, group))
        weight = moved(weight, reach, floats(step))
        scatter_quads(slots, group_places(update, group), (weight, gradients, scale, floats(0)))
        kept += _KEPT
