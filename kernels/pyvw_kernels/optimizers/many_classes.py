"""Gradient descent for many classes, with eight classes as the lanes of a vector.

A row is laid out in planes: every class's weight, then their summed squared gradients, then their
largest values. So scoring reads a third of the row.
"""

from pyvw_kernels.lang.core import export, inline, onward
from pyvw_kernels.lang.lanes import LANES, floats, load_floats
from pyvw_kernels.lang.vectors import (
    Vector,
    lane,
    lane_bits,
    prefetch,
    select,
    store,
    trailing_zeros,
)
from pyvw_kernels.optimizers.descent import choose_step, is_default, moved, observed
from pyvw_kernels.optimizers.losses import first_derivative
from pyvw_kernels.optimizers.updates import (
    Update,
    lanes_of,
    slots_of,
    update_toward,
)
from pyvw_kernels.records.optimizers import Descent
from pyvw_kernels.records.stack import Instance, Targets

_AHEAD = 32  # features between asking for a row's state and using it


@export
def multiupdate(gd: Descent, ec: Instance, targets: Targets) -> None:
    if is_default(gd):  # a copy of the loops, in which the compiler knows the settings
        _update_classes(gd, ec, targets)
    else:
        _update_classes(gd, ec, targets)


@inline
def _update_classes(gd: Descent, ec: Instance, targets: Targets) -> None:
    """`steps` first holds the squared gradients, and is left at zero."""
    steps, size = gd.class_lanes, ec.table.field_step
    gradients, items = onward(steps, size), onward(steps, 2 * size)
    for at in range(targets.count):
        target = targets.items[at]
        gradient = first_derivative(ec.loss, target.prediction, target.label)
        gradients[target.problem], items[target.problem] = gradient, at
        steps[target.problem] = ec.weight * (gradient * gradient)
    for first in range(0, size, LANES):
        squares = load_floats(steps, first)
        waiting = lane_bits(squares > 0)
        if waiting:
            eight = Update(ec.table, ec.block, ec.line, first, first, 0.0, 0.0, ec.weight)
            sensitivities, norms = _observe(gd, eight, squares)
            while waiting:
                own = trailing_zeros(waiting)
                slot = first + own
                update = update_toward(ec, targets.items[int(items[slot])])
                steps[slot] = choose_step(
                    gd, ec.loss, update, gradients[slot], lane(sensitivities, own), lane(norms, own)
                )
                waiting &= waiting - 1
            _move(gd, eight, load_floats(steps, first))
        store(steps, first, floats(0))


@inline
def _observe(gd: Descent, eight: Update, squares: Vector) -> tuple[Vector, Vector]:
    """Update eight classes' state, from the update's slot on. Returns sensitivities and norms."""
    table, block, weights = eight.table, eight.block, slots_of(eight)
    gradients, scales = onward(weights, table.field_step), onward(weights, 2 * table.field_step)
    sensitivities, norms = floats(0), floats(0)
    for at in lanes_of(eight):
        place, upcoming = block.rows[at] * table.row_size, block.rows[at + _AHEAD] * table.row_size
        prefetch(gradients, upcoming)
        prefetch(scales, upcoming)
        values = select(squares > 0, floats(block.values[at]), 0)
        state = (
            load_floats(weights, place),
            load_floats(gradients, place),
            load_floats(scales, place),
        )
        state, step_size, sensitivity, norm = observed(gd, state, values, squares)
        store(weights, place, state[0])
        store(gradients, place, state[1])
        store(scales, place, state[2])
        store(gd.scratch, LANES * block.lasts[at], step_size)
        sensitivities += sensitivity
        norms += norm
    return sensitivities, norms


@inline
def _move(gd: Descent, eight: Update, steps: Vector) -> None:
    """As in vw, a repeated feature's last occurrence sizes all their steps."""
    table, block, weights = eight.table, eight.block, slots_of(eight)
    lead, end = len(lanes_of(eight)) + 2 * _AHEAD, block.starts[block.count]
    for at in lanes_of(eight):
        prefetch(weights, block.rows[min(at + lead, end)] * table.row_size)  # for the next score
        place = block.rows[at] * table.row_size
        reach = load_floats(gd.scratch, LANES * block.lasts[at]) * block.values[at]
        store(weights, place, moved(load_floats(weights, place), reach, steps))
