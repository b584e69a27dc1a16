"""PiSTOL: parameter-free stochastic learning, feature by feature (Orabona, 2014).

A slot holds the weight, the summed negative gradients (theta), their summed sizes, and the
feature's largest value. As in vw, the weight is made afresh before each step and not after it.
"""

from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.lang.lanes import (
    LANES,
    LN2,
    exp2,
    floats,
    gather_quads,
    larger,
    load_floats,
    places,
    scatter_quads,
)
from pyvw_kernels.lang.vectors import magnitude, select, sqrt, total
from pyvw_kernels.learning import online_learner, rescored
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
    _prediction: float,
    label: float,
    weight: float,
) -> None:
    start, stop = block.starts[index], block.starts[index + 1]
    row_size, offset = table.row_size, slot * table.slot_size
    alpha, beta, sums = learner.alpha, learner.beta, floats(0)
    for at in range(start, stop, LANES):
        where, values = places(block.rows, at, row_size, offset), load_floats(block.values, at)
        _, theta, sizes, scale = gather_quads(table.weights, where)
        scale = larger(magnitude(values), scale)
        caution = 1 / (alpha * scale * (sizes + scale))
        own = sqrt(sizes) * beta * theta * exp2(theta * theta * caution * (0.5 / LN2)) * caution
        own = select(sizes > 0, own, 0)
        scatter_quads(table.weights, where, (own, theta, sizes, scale))
        sums += own * values

    error = (
        slope(task.loss, rescored(learner, task, block, index, slot, total(sums)), label) * weight
    )
    for at in range(start, stop if error else start, LANES):
        where = places(block.rows, at, row_size, offset)
        own, theta, sizes, scale = gather_quads(table.weights, where)
        gradient = load_floats(block.values, at) * error
        scatter_quads(
            table.weights, where, (own, theta - gradient, sizes + magnitude(gradient), scale)
        )


learn = export(online_learner(_update))
