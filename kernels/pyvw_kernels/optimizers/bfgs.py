"""The passes of a batch optimizer: they sum the loss and its derivatives, and move no weight.

A slot holds the weight, the summed first derivatives, the search direction and the summed
second derivatives.
"""

from pyvw_kernels.lang.core import export, f64, routine
from pyvw_kernels.lang.lanes import LANES, floats, gather_quads, scatter_quads
from pyvw_kernels.lang.vectors import total
from pyvw_kernels.optimizers.linear import clipped, predict
from pyvw_kernels.optimizers.losses import first_derivative, second_derivative, value
from pyvw_kernels.optimizers.updates import (
    Update,
    group_places,
    group_values,
    groups,
    slots_of,
    update_of,
    update_toward,
)
from pyvw_kernels.records.learning import Loss
from pyvw_kernels.records.optimizers import (
    CURVATURE,
    DIRECTION,
    FIRST_DERIVATIVES,
    FIRST_GRADIENT,
    Objective,
)
from pyvw_kernels.records.stack import Instance, Targets


@export
def learn(objective: Objective, ec: Instance) -> None:
    if not ec.is_scored:
        predict(objective.shared, ec)
    ec.prediction = clipped(ec.score, ec.lowest, ec.highest)
    _add_example(objective, ec.loss, update_of(ec))


@export
def multiupdate(objective: Objective, ec: Instance, targets: Targets) -> None:
    for at in range(targets.count):
        _add_example(objective, ec.loss, update_toward(ec, targets.items[at]))


@routine
def _add_example(objective: Objective, loss: Loss, update: Update) -> None:
    slots = slots_of(update)
    prediction, label, weight = update.prediction, update.label, update.weight
    if objective.phase == CURVATURE:
        sums = floats(0)
        for group in groups(update):
            direction = gather_quads(slots, group_places(update, group))[DIRECTION]
            sums += direction * group_values(update, group)
        along = f64(total(sums))
        objective.curvature += along * along * second_derivative(loss, prediction, label) * weight
        return

    objective.loss += value(loss, prediction, label) * weight
    error = first_derivative(loss, prediction, label) * weight
    if objective.phase == FIRST_GRADIENT:
        objective.weight += weight
        curve = second_derivative(loss, prediction, label) * weight
        for group in groups(update):
            where, values = group_places(update, group), group_values(update, group)
            own, firsts, _, seconds = gather_quads(slots, where)
            firsts, seconds = firsts + values * error, seconds + values * curve * values
            scatter_quads(slots, where, (own, firsts, floats(1), seconds))  # 1 marks it as in use
    elif error:
        for group in groups(update):
            where = group_places(update, group)
            for lane in range(LANES):
                slots[where[lane] + FIRST_DERIVATIVES] += error * update.block.values[group + lane]
