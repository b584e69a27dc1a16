"""PiSTOL: parameter-free stochastic learning, feature by feature (Orabona, 2014).

A slot holds the weight, the summed negative gradients (theta), their summed sizes, and the
feature's largest value. As in vw, the weight is made afresh before each step and not after it.
"""

from pyvw_kernels.lang.core import export
from pyvw_kernels.lang.lanes import (
    LN2,
    exp2,
    floats,
    gather_quads,
    larger,
    scatter_quads,
)
from pyvw_kernels.lang.vectors import magnitude, select, sqrt, total
from pyvw_kernels.optimizers.linear import fetch_ahead
from pyvw_kernels.optimizers.losses import first_derivative
from pyvw_kernels.optimizers.updates import (
    group_places,
    group_values,
    groups,
    rescore,
    slots_of,
    update_of,
)
from pyvw_kernels.records.optimizers import FtrlState
from pyvw_kernels.records.stack import Instance


@export
def learn(pistol: FtrlState, ec: Instance) -> None:
    update = update_of(ec)
    slots, alpha, beta, sums = slots_of(update), pistol.alpha, pistol.beta, floats(0)
    for group in groups(update):
        fetch_ahead(update.table, update.block, 4)
        where, values = group_places(update, group), group_values(update, group)
        _, theta, sizes, scale = gather_quads(slots, where)
        scale = larger(magnitude(values), scale)
        caution = 1 / (alpha * scale * (sizes + scale))
        own = sqrt(sizes) * beta * theta * exp2(theta * theta * caution * (0.5 / LN2)) * caution
        own = select(sizes > 0, own, 0)
        scatter_quads(slots, where, (own, theta, sizes, scale))
        sums += own * values

    rescore(ec, total(sums))
    error = first_derivative(ec.loss, ec.prediction, update.label) * update.weight
    if error == 0:
        return
    for group in groups(update):
        fetch_ahead(update.table, update.block, 2)
        where, gradient = group_places(update, group), group_values(update, group) * error
        own, theta, sizes, scale = gather_quads(slots, where)
        scatter_quads(slots, where, (own, theta - gradient, sizes + magnitude(gradient), scale))
