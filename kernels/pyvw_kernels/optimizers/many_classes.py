"""Gradient descent for many classes, with classes as the lanes of a vector.

A row is laid out in planes: every class's weight, then their summed squared gradients, then their
largest values. So scoring reads a third of the row.
"""

from collections.abc import Callable

from pyvw_kernels.lang.core import export, f32, inline, onward
from pyvw_kernels.lang.lanes import LANES
from pyvw_kernels.lang.vectors import (
    Vector,
    lane,
    lane_bits,
    loader,
    magnitude,
    prefetch,
    select,
    splatter,
    sqrt,
    store,
    trailing_zeros,
)
from pyvw_kernels.lang.wide import WIDE
from pyvw_kernels.memory import F32
from pyvw_kernels.optimizers.descent import choose_step, is_default, moved, observed
from pyvw_kernels.optimizers.losses import first_derivative
from pyvw_kernels.optimizers.updates import (
    Update,
    group_values,
    groups,
    lanes_of,
    slots_of,
    update_of,
    update_toward,
)
from pyvw_kernels.records.optimizers import Descent
from pyvw_kernels.records.stack import Instance, Targets

_WEIGHTS_AHEAD, _STATE_AHEAD = 192, 48  # features between asking for a row and using it
_LONG_ROW = 256  # classes; beyond this, a row's own next classes are asked for


@inline
def _ask_ahead(lanes: Update, at: int, count: int, planes: int) -> None:
    """Ask for weights to score next, and this many planes of state to observe next."""
    table, block, weights = lanes.table, lanes.block, slots_of(lanes)
    prefetch(weights, block.rows[at + _WEIGHTS_AHEAD] * table.row_size)
    lead, shift = (0, count) if table.field_step > _LONG_ROW else (_STATE_AHEAD, 0)
    for plane in range(1, planes + 1):
        prefetch(weights, block.rows[at + lead] * table.row_size + plane * table.field_step + shift)


def _updater(count: int) -> Callable[[Descent, Instance, Targets, int], None]:
    """Make the update of `count` classes, from a given one on."""
    load, splat = loader(F32, count), splatter(F32, count)

    @inline
    def observe(gd: Descent, lanes: Update, squares: Vector) -> tuple[Vector, Vector]:
        """Update the classes' state. Returns their sensitivities and norms."""
        table, block, weights = lanes.table, lanes.block, slots_of(lanes)
        gradients, scales = onward(weights, table.field_step), onward(weights, 2 * table.field_step)
        sensitivities, norms = splat(0), splat(0)
        for at in lanes_of(lanes):
            place = block.rows[at] * table.row_size
            _ask_ahead(lanes, at, count, 2)
            values = select(squares > 0, splat(block.values[at]), 0)
            state = load(weights, place), load(gradients, place), load(scales, place)
            state, step_size, sensitivity, norm = observed(gd, state, values, squares)
            store(weights, place, state[0])
            store(gradients, place, state[1])
            store(scales, place, state[2])
            store(gd.scratch, count * block.lasts[at], step_size)
            sensitivities += sensitivity
            norms += norm
        return sensitivities, norms

    @inline
    def observe_words(gd: Descent, lanes: Update, squares: Vector) -> tuple[Vector, Vector]:
        """As `observe`, with the default settings, while every largest value is 0 or 1."""
        table, block, weights = lanes.table, lanes.block, slots_of(lanes)
        gradients, scales = onward(weights, table.field_step), onward(weights, 2 * table.field_step)
        sensitivities, norm, scratch, lasts = splat(0), f32(0), gd.scratch, block.lasts
        for at in lanes_of(lanes):
            place, size = block.rows[at] * table.row_size, abs(block.values[at])
            _ask_ahead(lanes, at, count, 1)
            old = load(gradients, place)
            new = old + squares * size
            store(gradients, place, new)
            if lane_bits((old == 0) & (new > 0)):
                store(scales, place, select(new > 0, splat(1), 0))
            step_size = select(new > 0, 1 / sqrt(new), 0)
            store(scratch, count * lasts[at], step_size)
            sensitivities += step_size * size
            norm += size
        return sensitivities, splat(norm)

    @inline
    def move(gd: Descent, lanes: Update, steps: Vector) -> None:
        """As in vw, a repeated feature's last occurrence sizes all their steps."""
        table, block, weights = lanes.table, lanes.block, slots_of(lanes)
        for at in lanes_of(lanes):
            place = block.rows[at] * table.row_size
            reach = load(gd.scratch, count * block.lasts[at]) * block.values[at]
            store(weights, place, moved(load(weights, place), reach, steps))

    @inline
    def update(gd: Descent, ec: Instance, targets: Targets, first: int) -> None:
        steps, squares = gd.class_lanes, load(gd.class_lanes, first)
        waiting = lane_bits(squares > 0)
        if waiting:
            lanes = Update(ec.table, ec.block, ec.line, first, first, 0.0, 0.0, ec.weight)
            if gd.has_unit_scales and is_default(gd):
                sensitivities, norms = observe_words(gd, lanes, squares)
            else:
                sensitivities, norms = observe(gd, lanes, squares)
            while waiting:
                own = trailing_zeros(waiting)
                steps[first + own] = _step(
                    gd, ec, targets, first + own, lane(sensitivities, own), lane(norms, own)
                )
                waiting &= waiting - 1
            move(gd, lanes, load(steps, first))
        store(steps, first, splat(0))

    return update


_update_eight, _update_sixteen = _updater(LANES), _updater(WIDE)


@export
def multiupdate(gd: Descent, ec: Instance, targets: Targets) -> None:
    """`class_lanes` holds planes of steps, gradients and targets. Steps are zero between calls.

    A step is first its squared gradient.
    """
    steps, size = gd.class_lanes, ec.table.field_step
    for at in range(targets.count):
        target = targets.items[at]
        gradient = first_derivative(ec.loss, target.prediction, target.label)
        steps[size + target.problem], steps[2 * size + target.problem] = gradient, at
        steps[target.problem] = ec.weight * (gradient * gradient)
    if gd.has_unit_scales:
        gd.has_unit_scales = _has_unit_values(update_of(ec))
    if not is_default(gd):  # so in the other copies of the loops, the compiler knows the settings
        for first in range(0, size, LANES):
            _update_eight(gd, ec, targets, first)
    elif size == LANES:
        _update_eight(gd, ec, targets, 0)
    else:
        for first in range(0, size, WIDE):
            _update_sixteen(gd, ec, targets, first)


@inline
def _has_unit_values(update: Update) -> bool:
    others = 0
    for group in groups(update):
        values = group_values(update, group)
        others |= lane_bits((values != 0) & (magnitude(values) != 1))
    return not others


@inline
def _step(
    gd: Descent, ec: Instance, targets: Targets, slot: int, sensitivity: float, norm: float
) -> float:
    planes, size = gd.class_lanes, ec.table.field_step
    update = update_toward(ec, targets.items[int(planes[2 * size + slot])])
    return choose_step(gd, ec.loss, update, planes[size + slot], sensitivity, norm)
