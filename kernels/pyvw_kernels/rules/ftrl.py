"""Follow the regularised leader, in its proximal form (McMahan et al., 2013).

A slot holds the weight, the summed gradients less the pull toward earlier weights (the paper's
z), and the summed squared gradients (n). The weight is a closed form of the other two.
"""

from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.lang.lanes import LANES, gather_quads, load_floats, places, scatter_quads, shrunk
from pyvw_kernels.lang.vectors import select, sqrt
from pyvw_kernels.learning import online_learner
from pyvw_kernels.losses import slope
from pyvw_kernels.records.learning import Learner, Task
from pyvw_kernels.records.table import Block, Table


@inline
def _update(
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
    error = slope(task.loss, prediction, label) * weight
    inverse_alpha, beta, l1, l2 = f32(1) / learner.alpha, learner.beta, learner.l1, learner.l2
    row_size, offset = table.row_size, slot * table.slot_size
    for at in range(block.starts[index], block.starts[index + 1], LANES):
        where = places(block.rows, at, row_size, offset)
        own, z, old_n, unused = gather_quads(table.weights, where)
        gradient = load_floats(block.values, at) * error
        n = old_n + gradient * gradient
        root = sqrt(n)
        z += gradient - (root - sqrt(old_n)) * inverse_alpha * own
        excess = shrunk(0 - z, l1)
        own = select(excess == 0, 0, excess / (l2 + (beta + root) * inverse_alpha))
        scatter_quads(table.weights, where, (own, z, n, unused))


learn = export(online_learner(_update))
