"""Gradient descent under --adax or --sparse_l2, apart so that the usual loops test for neither."""

import math

from pyvw_kernels.lang.core import export, f32, inline, routine
from pyvw_kernels.lang.lanes import floats, gather_quads, scatter_quads
from pyvw_kernels.lang.vectors import select
from pyvw_kernels.optimizers.descent import choose_step, normalize, step_sizes
from pyvw_kernels.optimizers.gd import move, observe
from pyvw_kernels.optimizers.linear import predict
from pyvw_kernels.optimizers.losses import ONE, ZERO, first_derivative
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


@export
def learn(gd: Descent, ec: Instance) -> None:
    predict(gd.shared, ec)
    _descend(gd, ec.loss, update_of(ec))


@export
def update(gd: Descent, ec: Instance) -> None:
    _descend(gd, ec.loss, update_of(ec))


@routine
def _descend(gd: Descent, loss: Loss, update: Update) -> None:
    gradient = first_derivative(loss, update.prediction, update.label)
    pull = -gd.sparse_l2 * update.prediction
    if update.weight * (gradient * gradient) != 0:
        squared_gradient = update.weight * (ONE if gd.is_adax else gradient * gradient)
        sensitivity, norm = observe(gd, update, squared_gradient)
        step = choose_step(gd, loss, update, gradient, sensitivity, norm)
        multiplier = normalize(gd, update.offset, ZERO, ZERO) if gd.is_normalized else ONE
        gd.last_multiplier = multiplier if math.isfinite(multiplier) else ZERO
        move(gd, update, step + pull * gd.last_multiplier)
    elif pull != 0:
        _move_unobserved(gd, update, pull * (gd.last_multiplier if gd.is_normalized else ONE))


@inline
def _move_unobserved(gd: Descent, update: Update, step: float) -> None:
    """As in vw, an example without loss leaves each feature the step size that it last had."""
    slots, is_plain = slots_of(update), f32(not gd.is_adaptive and not gd.is_normalized)
    for group in groups(update):
        where = group_places(update, group)
        weight, gradients, scale, spare = gather_quads(slots, where)
        sizes = step_sizes(gd, gradients, select(scale > 0, 1 / scale, 1))
        weight += select(scale > 0, sizes, floats(is_plain)) * group_values(update, group) * step
        scatter_quads(slots, where, (weight, gradients, scale, spare))
