"""How far learning from an example would move its prediction, for each unit of weight."""

from pyvw_kernels.lang.core import export, f32
from pyvw_kernels.lang.lanes import floats, gather_quads
from pyvw_kernels.lang.vectors import select, sqrt, total
from pyvw_kernels.optimizers.descent import normalizing_factor, observed
from pyvw_kernels.optimizers.losses import first_derivative
from pyvw_kernels.optimizers.updates import group_places, group_values, groups, slots_of, update_of
from pyvw_kernels.records.optimizers import Descent, FtrlState
from pyvw_kernels.records.stack import Instance


@export
def of_descent(gd: Descent, ec: Instance) -> None:
    """Under -t, vw takes that of plain gradient descent."""
    update, sensitivities, norms = update_of(ec), floats(0), floats(0)
    is_plain = ec.table.is_frozen != 0
    gradient = first_derivative(ec.loss, ec.prediction, ec.label)
    squared_gradient = floats(ec.weight * gradient * gradient)
    for group in groups(update):
        values = group_values(update, group)
        if is_plain:
            sensitivities += values * values
            continue
        weight, gradients, scale, _ = gather_quads(slots_of(update), group_places(update, group))
        _, _, sensitivity, norm = observed(gd, (weight, gradients, scale), values, squared_gradient)
        sensitivities, norms = sensitivities + sensitivity, norms + norm
    ec.sensitivity = gd.rate * total(sensitivities)
    if is_plain or not gd.is_adaptive:
        ec.sensitivity *= f32(gd.shared.time + 1) ** -gd.power_t
    if gd.is_normalized and not is_plain:
        own = gd.normalizers[ec.offset]
        weighted_norm = own.weighted_norm + ec.weight * total(norms)
        ec.sensitivity *= normalizing_factor(gd, own.weight + ec.weight, weighted_norm)


@export
def of_ftrl(ftrl: FtrlState, ec: Instance) -> None:
    """The features' step sizes, each with its value's sign. vw takes it for the whole family."""
    update, sums = update_of(ec), floats(0)
    for group in groups(update):
        values = group_values(update, group)
        gradients = gather_quads(slots_of(update), group_places(update, group))[2]
        step_size = 1 / ((ftrl.beta + sqrt(gradients)) / ftrl.alpha + ftrl.l2)
        sums += select(values == 0, 0, select(values > 0, step_size, 0 - step_size))
    ec.sensitivity = total(sums)
