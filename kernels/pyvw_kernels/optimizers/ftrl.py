"""Follow the regularised leader, in its proximal form (McMahan et al., 2013).

A slot holds the weight, the summed gradients less the pull toward earlier weights (the paper's
z), and the summed squared gradients (n). The weight is a closed form of the other two.
"""

from pyvw_kernels.lang.core import export, f32, routine
from pyvw_kernels.lang.lanes import gather_quads, scatter_quads, soft_threshold
from pyvw_kernels.lang.vectors import select, sqrt
from pyvw_kernels.optimizers.linear import clipped, fetch_ahead, predict
from pyvw_kernels.optimizers.losses import first_derivative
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
from pyvw_kernels.records.optimizers import FtrlState
from pyvw_kernels.records.stack import Instance, Targets


@export
def learn(ftrl: FtrlState, ec: Instance) -> None:
    if not ec.is_scored:
        predict(ftrl.shared, ec)
    ec.prediction = clipped(ec.score, ec.lowest, ec.highest)
    _update(ftrl, ec.loss, update_of(ec))


@export
def multiupdate(ftrl: FtrlState, ec: Instance, targets: Targets) -> None:
    for at in range(targets.count):
        _update(ftrl, ec.loss, update_toward(ec, targets.items[at]))


@routine
def _update(ftrl: FtrlState, loss: Loss, update: Update) -> None:
    error = first_derivative(loss, update.prediction, update.label) * update.weight
    inverse_alpha, beta, l1, l2 = f32(1) / ftrl.alpha, ftrl.beta, ftrl.l1, ftrl.l2
    slots = slots_of(update)
    for group in groups(update):
        fetch_ahead(update.table, update.block, 6)
        where = group_places(update, group)
        own, z, old_n, unused = gather_quads(slots, where)
        gradient = group_values(update, group) * error
        n = old_n + gradient * gradient
        root = sqrt(n)
        z += gradient - (root - sqrt(old_n)) * inverse_alpha * own
        excess = soft_threshold(0 - z, l1)
        own = select(excess == 0, 0, excess / (l2 + (beta + root) * inverse_alpha))
        scatter_quads(slots, where, (own, z, n, unused))
